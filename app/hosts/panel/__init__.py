"""The Panel pages, and the server of `prml-demos serve`."""
