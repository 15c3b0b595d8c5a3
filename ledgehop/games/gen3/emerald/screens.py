"""Where Emerald waits for the pad away from the story's path: the PC, eggs, trades, and what only a person opens."""

from ledgehop.games.gen3.emerald.memory import RAM
from ledgehop.games.gen3.emerald.symbols import SYMBOLS
from ledgehop.games.gen3.profile import Peek, Reader, Site, Stages
from ledgehop.games.gen3.storage_screens import storage_stages

__all__ = ["SCREENS"]

_TEXT, _SCREEN = Site.TEXT, Site.SCREEN
_TRADE, _BLENDER, _HATCHING, _EASY_CHAT = 0x020322A0, 0x020322A4, 0x03000DE0, 0x0203A118
_SLOT_MACHINE, _MOVE_REMINDER = 0x0203AB34, 0x0203BC34
"""Pointers to each one's data."""
_IF_AGREED = 0x0203A138
"""The routine that yes leads to, in the question that many screens share."""

_READERS = {
    Site.PAGE: [
        "ItemStorage_HandleRemoveItem", "ItemStorage_HandleErrorMessageInput", "Task_DiplomaWaitForKeyPress",
        "ReturnToDecorationItemsAfterInvalidSelection", "CantPlaceDecorationPrompt",
        "ContinuePuttingAwayDecorationsPrompt", "Task_SwitchToFollowupFuncAfterButtonPress",
        "Task_ExecuteFuncAfterButtonPress", "Task_CloseTrainerHillRecordsOnButton", "Task_NotEnoughForMinBet",
        "Task_PrintMinBet", "Task_WaitForNextTask", "TossPokeblock",
        # A round of roulette and a contest have no way out but to play them
        "Task_HandleBetGridInput", "Task_RecordBallHit", "Task_TryShowMoveSelectScreen", "Task_HandleMoveSelectInput",
        "Task_SetSeenWinnerMon",
    ],
    Site.MENU: ["PlayerPCProcessMenuInput", "ItemStorageMenuProcessInput", "Mailbox_MailOptionsProcessInput"],
    Site.LIST: ["ItemStorage_ProcessInput"],
    Site.STORED_QUANTITY: ["ItemStorage_HandleQuantityRolling"],
    Site.ASK_DISCARD: ["Mailbox_HandleConfirmMoveToBag"],
    Site.SCREEN: [
        # Whole screens, which B leaves from any depth
        "CB2_Pokedex", "CB2_TrainerCard", "CB2_FrontierPass", "MCB2_FieldUpdateRegionMap", "CB2_MailRead",
        "CB2_UsePokeblockMenu", "CB2_HoldContestPainting",
        # The summary, the bag and the PC
        "pokemon_summary_screen:Task_HandleInput", "Task_HandleInput_MoveSelect", "Task_HandleInput_MovePositionSwitch",
        "berry_tag_screen:Task_HandleInput", "Task_HandleSwappingItemsInput", "Task_HandlePokeblockMenuInput",
        "Task_HandlePokeblocksSwapInput", "Task_HandlePokeblockActionsInput", "ItemStorage_ProcessItemSwapInput",
        "Mailbox_ProcessInput",
        # Decorations and secret bases
        "HandleDecorationActionsMenuInput", "HandleDecorationCategoriesMenuInput", "HandleDecorationItemsMenuInput",
        "Task_SelectLocation", "HandleRegistryMenuInput", "HandleRegistryMenuActionsInput",
        # People's lists, and the ferry
        "Task_HandleDaycareLevelMenuInput", "Task_HandleGetDecorationMenuInput", "Task_StoryListMenu",
        "Task_HandlePorthole",
    ],
}  # fmt: skip


def _at_shared_question(memory: Peek, _data: int) -> Site:
    """Only yes ends the arranging of decorations."""
    ways_out = (SYMBOLS["CancelDecorating"] | 1, SYMBOLS["StopPuttingAwayDecorations"] | 1)
    return Site.ASK_LEAVE if memory.word(_IF_AGREED) in ways_out else Site.YES_NO


_STAGED: dict[str, Reader] = {
    "Task_Fishing": Stages({7: _TEXT}),  # a bite, which A has to answer within half a second
    "CB2_EggHatch": Stages({10: Site.ASK_HATCHLING_NAME}, _HATCHING, 2),
    "CB2_InGameTrade": Stages({71: _TEXT}, _TRADE, 0x94),
    "CB2_MoveRelearnerMain": Stages(
        {4: _SCREEN, 6: _SCREEN, 9: Site.YES_NO, 13: Site.ASK_LEAVE, 18: Site.ASK_DISCARD, 26: Site.ASK_LEAVE}
        | {33: _TEXT},
        _MOVE_REMINDER,
    ),
    "Task_EasyChatScreen": Stages(
        {**dict.fromkeys((0, 1, 2, 3, 7, 8), _SCREEN), 4: Site.ASK_LEAVE, 5: Site.ASK_DISCARD}
        | dict.fromkeys((6, 10), Site.YES_NO),
        _EASY_CHAT,
        4,
    ),
    "Task_SlotMachine": Stages(
        {5: _SCREEN, 8: _SCREEN, 22: Site.ASK_LEAVE, **dict.fromkeys((7, 12, 24, 26), _TEXT)}, _SLOT_MACHINE
    ),
    "CB2_EndBlenderGame": Stages({5: _TEXT, 6: _TEXT, 10: Site.ASK_DISCARD}, _BLENDER, 0x63),
    "Task_CallYesOrNoCallback": _at_shared_question,
    **storage_stages(RAM.storage_pointer),
    "Task_ReshowPokeStorage": Stages({2: _TEXT}, RAM.storage_pointer),
}

SCREENS: dict[str, Reader] = {
    **{symbol: site for site, readers in _READERS.items() for symbol in readers},
    **_STAGED,
}
"""By the name of the routine."""
