"""Emulators behind the `Emulator` protocol."""
