"""What the two-class views share."""
