"""Memory as values. Nothing here lets time pass."""
