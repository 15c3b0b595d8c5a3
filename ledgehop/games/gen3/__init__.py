"""The Gen 3 adapter."""
