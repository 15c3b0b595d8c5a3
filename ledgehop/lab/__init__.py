"""Instruments that attach to a run from outside. Nothing beneath the command line imports them."""
