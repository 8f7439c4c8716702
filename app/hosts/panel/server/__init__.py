"""The server of `prml-demos serve`, which runs the two Panel apps for a whole room."""
