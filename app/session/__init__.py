"""One visitor’s conversation with Python, on any host."""
