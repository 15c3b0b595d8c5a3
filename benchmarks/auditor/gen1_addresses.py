"""Where the auditor looks in Red, Blue and Yellow. The names are those of pret/pokered and pret/pokeyellow."""

from types import SimpleNamespace

_IN_RED_AND_IN_YELLOW = {
    "wPlayerMonNumber": (0xCC2F, 0xCC2F),
    "wPlayerSelectedMove": (0xCCDC, 0xCCDC),
    "wPlayerUsedMove": (0xCCF1, 0xCCF1),
    "wCurItem": (0xCF91, 0xCF90),
    "wEnemyMonSpecies2": (0xCFD8, 0xCFD7),
    "wEnemyMonLevel": (0xCFF3, 0xCFF2),
    "wBattleMonSpecies": (0xD014, 0xD013),
    "wTrainerName": (0xD04A, 0xD049),
    "wTrainerClass": (0xD031, 0xD030),
    "wIsInBattle": (0xD057, 0xD056),
    "wBattleType": (0xD05A, 0xD059),
    "wPlayerBattleStatus1": (0xD062, 0xD061),
    "wPartyCount": (0xD163, 0xD162),
    "wPokedexOwned": (0xD2F7, 0xD2F6),
    "wNumBagItems": (0xD31D, 0xD31C),
    "wObtainedBadges": (0xD356, 0xD355),
    "wCurMap": (0xD35E, 0xD35D),
    "wCurMapTileset": (0xD367, 0xD366),
    "wCurrentBoxNum": (0xD5A0, 0xD59F),
    "wNumHoFTeams": (0xD5A2, 0xD5A1),
    "wPlayerStarter": (0xD717, 0xD716),
    "wStatusFlags6": (0xD732, 0xD731),
    "wEnemyPartyCount": (0xD89C, 0xD89B),
    "wEnemyMon1Level": (0xD8C5, 0xD8C4),
    "wDayCareInUse": (0xDA48, 0xDA47),
    "wBoxCount": (0xDA80, 0xDA7F),
    "wBoxDataEnd": (0xDEE2, 0xDEE1),
    "ItemNames": ((0x01, 0x472B), (0x01, 0x45B7)),
    "MonsterNames": ((0x07, 0x421E), (0x3A, 0x4000)),
    "MoveNames": ((0x2C, 0x4000), (0x2F, 0x4000)),
    "TrainerDataPointers": ((0x0E, 0x5D3B), (0x0E, 0x5DD1)),
    "EvosMovesPointerTable": ((0x0E, 0x705C), (0x0E, 0x71E5)),
    "ExternalMapEntries": ((0x1C, 0x5313), (0x1C, 0x539C)),
    "InternalMapEntries": ((0x1C, 0x5382), (0x1C, 0x540B)),
    # Where two calls return to, in UseBagItem and in DisplayPokemonCenterDialogue_.
    "after_use_item": (0x5072, 0x5175),
    "after_healing_machine": (0x702A, 0x6E25),
}

ADDRESSES = {
    title: SimpleNamespace(**{name: pair[column] for name, pair in _IN_RED_AND_IN_YELLOW.items()})
    for title, column in ((b"POKEMON RED\0", 0), (b"POKEMON BLUE", 0), (b"POKEMON YELL", 1))
}
"""By the start of the cartridge's title. A table in the cartridge has a bank and an address."""
