"""In the browser, these small modules replace the packages that have no wheel for it."""
