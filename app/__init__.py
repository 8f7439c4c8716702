"""The two Panel apps, and the links, views and exports behind them."""
