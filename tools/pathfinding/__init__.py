"""Finding a way, inside a map and across the world. Nothing here presses a button."""
