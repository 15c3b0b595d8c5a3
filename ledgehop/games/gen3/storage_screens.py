"""The screens of the PC's boxes, whose code is the same in every game of the generation."""

from ledgehop.games.gen3.profile import Site, Stages

__all__ = ["storage_stages"]

_TEXT, _SCREEN = Site.TEXT, Site.SCREEN
_SITES = {
    "Task_PokeStorageMain": {0: Site.STORAGE, 3: _TEXT, 6: _TEXT},
    "Task_OnSelectedMon": {2: Site.MENU, 6: _TEXT},
    "Task_WithdrawMon": {1: _TEXT},
    "Task_DepositMenu": {1: Site.BOX_PICKER, 4: _TEXT},
    "Task_ReleaseMon": {1: Site.ASK_DISCARD, **dict.fromkeys((4, 5, 9, 10, 12, 13), _TEXT)},
    "Task_ShowMarkMenu": {1: _SCREEN},
    "Task_GiveMovingItemToMon": {3: _TEXT},
    "Task_ItemToBag": {2: _TEXT, 3: _TEXT},
    "Task_SwitchSelectedItem": {3: _TEXT},
    "Task_ShowItemInfo": {4: _TEXT},
    "Task_PrintCantStoreMail": {2: _TEXT},
    "Task_HandleBoxOptions": {2: Site.MENU},
    "Task_HandleWallpapers": {2: Site.MENU, 4: Site.MENU},
    "Task_JumpBox": {1: _SCREEN},
    "Task_CloseBoxWhileHoldingItem": {1: Site.ASK_LEAVE, 2: _TEXT},
    "Task_OnCloseBoxPressed": {1: _TEXT, 2: Site.ASK_LEAVE},
    "Task_OnBPressed": {1: _TEXT, 2: Site.MENU},
}


def storage_stages(storage_pointer: int) -> dict[str, Stages]:
    """By the name of the routine. All but the PC's own menu keep their stage in the data behind that pointer."""
    inside = {name: Stages(sites, storage_pointer) for name, sites in _SITES.items()}
    return {"Task_PCMainMenu": Stages({2: Site.MENU, 3: _TEXT}), **inside}
