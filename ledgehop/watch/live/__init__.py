"""The servers of a viewer, and what they share with the game's thread."""
