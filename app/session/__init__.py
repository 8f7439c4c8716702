"""Answer the messages from one visitor's browser, in the same way on every host."""
