"""What carries a session and its page to a person."""
