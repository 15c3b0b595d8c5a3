"""Emerald's battery saves."""

from ledgehop.games.gen3.saves import Family, SaveFile, save_format

SAVE_FILE = SaveFile(Family.EMERALD, section_bytes=(0xF2C, 0xF80, 0xF80, 0xF80, 0xF08, *[0xF80] * 8, 0x7D0))
SAVE_FORMAT = save_format(SAVE_FILE)
