"""Telling what the game waits for, and letting time pass until it does."""
