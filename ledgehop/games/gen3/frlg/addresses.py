"""What the tables and routines in `SYMBOLS` mean to the adapter."""

from ledgehop.games.gen3.frlg.memory import OPTIONS_POINTER, RAM
from ledgehop.games.gen3.frlg.symbols import SYMBOLS, Build
from ledgehop.games.gen3.profile import Routines, Site, Stages, Tables
from ledgehop.games.gen3.storage_screens import storage_stages

_TABLES = {
    "species": "gSpeciesInfo",
    "species_names": "gSpeciesNames",
    "experience": "gExperienceTables",
    "dex_numbers": "sSpeciesToNationalPokedexNum",
    "dex_entries": "gPokedexEntries",
    "learnsets": "gLevelUpLearnsets",
    "machine_learnsets": "sTMHMLearnsets",
    "evolutions": "gEvolutionTable",
    "ability_names": "gAbilityNames",
    "moves": "gBattleMoves",
    "move_names": "gMoveNames",
    "machine_moves": "sTMHMMoves",
    "type_chart": "gTypeEffectiveness",
    "items": "gItems",
    "trainers": "gTrainers",
    "trainer_classes": "gTrainerClassNames",
    "map_groups": "gMapGroups",
    "layouts": "gMapLayouts",
    "wild": "gWildMonHeaders",
    "homes": "sHealLocations",
    "respawn_places": "sWhiteoutRespawnHealCenterMapIdxs",
    "town_map": "sRegionMapSections_Kanto",
    "choice_lists": "sMultichoiceLists",
    "keyboard": "sKeyboardChars",
    "trades": "sInGameTrades",
    "rematches": "sRematches",
    "prize_money": "gTrainerMoneyTable",
}
_ROUTINES = {
    "overworld": "CB2_Overworld",
    "battle": "BattleMainCB2",
    "party_screen": "CB2_UpdatePartyMenu",
    "script_waits": "WaitForAorBPress",
    "after_message": "Task_ContinueTaskAfterMessagePrints",
    "ask_and_act": "Task_CallYesOrNoCallback",
    "shop_screen": "CB2_BuyMenu",
    "main_menu": "CB2_MainMenu",
    "save_notice": "Task_SaveErrorStatus_RunPrinterThenWaitButton",
    "list": "ListMenuDummyTask",
    "bag_opening": "Task_AnimateWin0v",
    "computer_opening": "Task_PCScreenEffect_TurnOn",
    "start_menu_input": "StartCB_HandleInput",
    "saving": "StartCB_Save2",
    "ask_save": "SaveDialogCB_AskSaveHandleInput",
    "ask_overwrite": "SaveDialogCB_AskOverwriteOrReplacePreviousFileHandleInput",
    "map_cursor_at_rest": "HandleRegionMapInput",
}
_SITES = {
    Site.TITLE: ["Task_CallIntroCallback", "Task_TitleScreenMain"],
    Site.PAGE: [
        "Task_ControlsGuide_HandleInput", "Task_ReturnToItemListAfterItemPurchase", "Task_WaitAB_RedrawAndReturnToBag",
        "Task_WaitAButtonAndCloseContextMenu", "Task_WaitPressAB_AfterSell", "Task_WaitButtonAfterErrorPrint",
        "Task_AfterSale_ReturnToList", "Task_WaitButtonThenTossBerries",
        "Task_WaitButtonBeforeDialogueWindowDestruction", "Task_SellBerries_WaitButton", "Task_CancelAfterAorBPress",
        "Task_LearnNextMoveOrClosePartyMenu", "Task_DisplayLevelUpStatsPg1", "Task_DisplayLevelUpStatsPg2",
        "Task_TryLearnNewMoves", "Task_ItemPcWaitButtonAndFinishWithdrawMultiple",
        "Task_ItemPcWaitButtonWithdrawMultipleFailed", "gTask_ItemPcWaitButtonAndExitSubmenu",
        "Task_BattleUse_StatBooster_WaitButton_ReturnToBattle", "Task_Hof_ExitOnKeyPressed", "Task_HandleDiplomaInput",
        "Task_WaitButton", "Task_HofPC_ExitOnButtonPress",
    ],
    Site.PROLOGUE: ["Task_PikachuIntro_HandleInput"],
    Site.ITEM_SCENE: ["Task_UseItem_Normal"],
    Site.STONE_SCENE: ["Task_EvoStone_CantEvolve"],
    Site.MACHINE_SCENE: ["Task_UseTM_NoForget", "Task_MachineSet"],
    Site.MAIN_MENU: ["Task_HandleMenuInput"],
    Site.GENDER: ["Task_OakSpeech_HandleGenderInput"],
    Site.PRESET_NAME: ["Task_OakSpeech_HandleRivalNameInput"],
    Site.YES_NO: [
        "Task_OakSpeech_HandleConfirmNameInput", "Task_CallYesOrNoCallback", "Task_HandleStopLearningMoveYesNoInput",
        "Task_HandleFieldMoveExitAreaYesNoInput", "Task_HandleSwitchItemsYesNoInput",
        "Task_HandleSendMailToPCYesNoInput", "Task_HandleSwitchItemsFromBagYesNoInput",
    ],
    Site.ASK_DISCARD: [
        "Task_HandleLoseMailMessageYesNoInput", "Task_MoveToBagYesNoMenuHandleInput", "Task_HandleYesNoMenu",
    ],
    Site.ASK_LEAVE: ["Task_HandleCancelChooseMonYesNoInput"],
    Site.SCRIPT_YES_NO: ["Task_YesNoMenu_HandleInput"],
    Site.SCRIPT_MENU: ["Task_MultichoiceMenu_HandleInput"],
    Site.MENU: [
        "Task_FieldItemContextMenuHandleInput", "Task_ContextMenu_HandleInput", "Task_NormalContextMenu_HandleInput",
        "Task_HandleSelectionMenuInput", "Task_HandleRestoreWhichMoveInput", "player_pc:Task_TopMenuHandleInput",
        "Task_TopMenu_ItemStorageSubmenu_HandleInput", "Task_ItemPcSubmenuRun", "Task_MailSubmenuHandleInput",
    ],
    Site.LIST: [
        "Task_BuyMenu", "Task_HandleListInput", "Task_BerryPouchMain", "Task_ItemPcMain", "Task_ListMenuHandleInput",
    ],
    Site.START_MENU: ["Task_StartMenuHandleInput"],
    Site.BAG: ["Task_BagMenu_HandleInput"],
    Site.PARTY: ["Task_HandleChooseMonInput"],
    Site.SHOP: ["Task_ShopMenu"],
    Site.PURCHASE: ["Task_BuyHowManyDialogueHandleInput"],
    Site.QUANTITY: [
        "Task_SelectQuantityToToss", "Task_SelectQuantityToSell", "Task_SelectQuantityToDeposit",
        "Task_QuantitySelect_HandleInput", "Task_Toss_SelectMultiple", "Task_Sell_SelectMultiple",
        "Task_ItemPcHandleWithdrawMultiple",
    ],
    Site.ASK_LEARN: ["Task_HandleReplaceMoveYesNoInput"],
    Site.EVOLUTION: ["Task_EvolutionScene"],
    Site.SCREEN: [
        "Task_InputHandler_Info", "Task_HandleInput_SelectMove", "Task_PokedexScreen", "Task_DexScreen_NumericalOrder",
        "Task_DexScreen_CharacteristicOrder", "Task_DexScreen_CategorySubmenu", "Task_DexScreen_ShowMonPage",
        "Task_TrainerCard", "Task_RegionMap", "Task_SwitchMapMenu", "Task_DrawDungeonMapPreviewFlavorText",
        "Task_MailboxPcHandleInput", "CB2_RunShowMailCB", "Task_HofPC_HandleInput",
        "fame_checker:Task_TopMenuHandleInput", "Task_FlavorTextDisplayHandleInput", "TeachyTvOptionListController",
        "TeachyTvRenderMsgAndSwitchClusterFuncs", "Task_MoveItemInPocket_HandleInput", "Task_ItemPcMoveItemModeRun",
        "HandleMoveSwitching", "Hask_MultichoiceGridMenu_HandleInput", "Task_HandleDaycareLevelMenuInput",
    ],
    Site.ACTIONS: [
        "battle_controller_player:HandleInputChooseAction", "battle_controller_oak_old_man:HandleInputChooseAction",
        "battle_controller_safari:HandleInputChooseAction",
    ],
    Site.MOVES: ["HandleInputChooseMove", "OakOldManHandleInputChooseMove"],
    Site.TARGET: ["HandleInputChooseTarget"],
}  # fmt: skip
"""The tasks, main callbacks and battle controllers that read the pad."""


_TEXT, _SCREEN = Site.TEXT, Site.SCREEN
_POKEDEX, _SUMMARY, _FLY_MAP, _HATCHING = 0x0203ACF0, 0x0203B140, 0x020399FC, 0x03000E74
_TRADE, _MOVE_REMINDER, _EASY_CHAT = 0x02031DAC, 0x0203AAB4, 0x0203ACE8
"""The pointers to those screens' data."""
_STAGED = {
    "Task_DexScreen_RegisterMonToPokedex": Stages({11: _TEXT}, _POKEDEX, 1),
    "Task_NamingScreen": Stages({2: Site.KEYBOARD, 7: _TEXT}, RAM.keyboard_pointer, 0x1E10),
    "Task_OptionMenu": Stages({2: Site.OPTIONS}, OPTIONS_POINTER, 0x10),
    "Task_InputHandler_SelectOrForgetMove": Stages({2: Site.FORGET_MOVE}, _SUMMARY, 0x3288),
    "Task_FlyMap": Stages({4: Site.FLY}, _FLY_MAP),
    "CB2_EggHatch_1": Stages({10: Site.ASK_HATCHLING_NAME}, _HATCHING, 2),
    "CB2_InGameTrade": Stages({71: _TEXT}, _TRADE, 0x94),
    "CB2_MoveRelearner": Stages(
        {4: _SCREEN, 9: Site.YES_NO, 13: Site.ASK_LEAVE, 18: Site.ASK_DISCARD, 26: Site.ASK_LEAVE, 33: _TEXT},
        _MOVE_REMINDER,
    ),
    "Task_RunEasyChat": Stages(
        {**dict.fromkeys(range(4), _SCREEN), 4: Site.ASK_LEAVE, 5: Site.ASK_DISCARD, 6: Site.YES_NO},
        _EASY_CHAT,
        4,
    ),
    # A slot machine
    "MainTask_SlotsGameLoop": Stages({0: _SCREEN, 3: _TEXT}),
    "MainTask_NoCoinsGameOver": Stages({2: _TEXT}),
    "MainTask_ShowHelp": Stages({2: Site.PAYOUTS}),
    "MainTask_ConfirmExitGame": Stages({2: Site.ASK_LEAVE}),
    **storage_stages(RAM.storage_pointer),
}
"""Those that read it only at some of their stages."""


def tables(build: Build) -> Tables:
    return Tables(**{name: SYMBOLS[symbol][build] for name, symbol in _TABLES.items()})


def routines(build: Build) -> Routines:
    return Routines(**{name: _code(symbol, build) for name, symbol in _ROUTINES.items()})


def sites(build: Build) -> dict[int, Site | Stages]:
    plain = {symbol: site for site, readers in _SITES.items() for symbol in readers}
    return {_code(symbol, build): site for symbol, site in (plain | _STAGED).items()}


def _code(symbol: str, build: Build) -> int:
    """As a pointer holds it: the lowest bit says that it is Thumb code."""
    return SYMBOLS[symbol][build] | 1
