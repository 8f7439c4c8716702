"""The state of a demo: how it is read from a link, and how a person's actions change it."""
