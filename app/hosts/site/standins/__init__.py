"""What the site puts in place of the packages that have no wheel for the browser."""
