"""Red, Blue, Yellow, and any cartridge that keeps their memory layout and table formats."""
