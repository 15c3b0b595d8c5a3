"""Turns `content/` into Gen 1's tables, and links them with `src/` into the practice cartridge."""
