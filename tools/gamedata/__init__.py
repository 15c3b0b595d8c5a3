"""What is known of a game before play: the location files, the catalog of names, and drawings of its maps."""
