"""Rules that players set themselves. They say what is allowed, and press nothing."""
