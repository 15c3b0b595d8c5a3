"""What the player can do, as presses that the game confirms."""
