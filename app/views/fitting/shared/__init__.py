"""What the curve-fitting views share."""
