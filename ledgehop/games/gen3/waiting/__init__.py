"""Letting time pass until the game waits for something, and telling what that is."""
