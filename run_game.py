"""`python run_game.py [CARTRIDGE]` is `ledgehop play [CARTRIDGE]`."""

import sys

from ledgehop.cli import main

if __name__ == "__main__":
    main(["play", *sys.argv[1:]])
