"""What the tables and routines in `SYMBOLS` mean to the adapter."""

from ledgehop.games.gen3.emerald.memory import FLY_MAP_POINTER, RAM
from ledgehop.games.gen3.emerald.pokenav import in_pokenav, in_script_menu
from ledgehop.games.gen3.emerald.screens import SCREENS
from ledgehop.games.gen3.emerald.symbols import SYMBOLS
from ledgehop.games.gen3.profile import Reader, Routines, Site, Stages, Tables


def _code(symbol: str) -> int:
    """As a pointer holds it: the lowest bit says that it is Thumb code."""
    return SYMBOLS[symbol] | 1


TABLES = Tables(
    species=SYMBOLS["gSpeciesInfo"],
    species_names=SYMBOLS["gSpeciesNames"],
    experience=SYMBOLS["gExperienceTables"],
    dex_numbers=SYMBOLS["sSpeciesToNationalPokedexNum"],
    dex_entries=SYMBOLS["gPokedexEntries"],
    learnsets=SYMBOLS["gLevelUpLearnsets"],
    machine_learnsets=SYMBOLS["gTMHMLearnsets"],
    evolutions=SYMBOLS["gEvolutionTable"],
    ability_names=SYMBOLS["gAbilityNames"],
    moves=SYMBOLS["gBattleMoves"],
    move_names=SYMBOLS["gMoveNames"],
    machine_moves=SYMBOLS["sTMHMMoves"],
    type_chart=SYMBOLS["gTypeEffectiveness"],
    items=SYMBOLS["gItems"],
    trainers=SYMBOLS["gTrainers"],
    trainer_classes=SYMBOLS["gTrainerClassNames"],
    map_groups=SYMBOLS["gMapGroups"],
    layouts=SYMBOLS["gMapLayouts"],
    wild=SYMBOLS["gWildMonHeaders"],
    homes=SYMBOLS["sHealLocations"],
    town_map=SYMBOLS["sRegionMap_MapSectionLayout"],
    choice_lists=SYMBOLS["sMultichoiceLists"],
    keyboard=SYMBOLS["sKeyboardChars"],
    trades=SYMBOLS["sIngameTrades"],
    rematches=SYMBOLS["gRematchTable"],
    prize_money=SYMBOLS["gTrainerMoneyTable"],
    starters=SYMBOLS["sStarterMon"],
)
ROUTINES = Routines(
    overworld=_code("CB2_Overworld"),
    battle=_code("BattleMainCB2"),
    party_screen=_code("CB2_UpdatePartyMenu"),
    script_waits=_code("WaitForAorBPress"),
    after_message=_code("Task_ContinueTaskAfterMessagePrints"),
    ask_and_act=_code("Task_CallYesOrNoCallback"),
    shop_screen=_code("CB2_BuyMenu"),
    main_menu=_code("CB2_MainMenu"),
    save_notice=_code("Task_WaitForSaveFileErrorWindow"),
    list=_code("ListMenuDummyTask"),
    start_menu_input=_code("HandleStartMenuInput"),
    saving=_code("SaveCallback"),
    ask_save=_code("SaveConfirmInputCallback"),
    ask_overwrite=_code("SaveOverwriteInputCallback"),
    map_cursor_at_rest=_code("ProcessRegionMapInput_Full"),
)
_READERS = {
    Site.TITLE: [
        "MainCB2_Intro", "Task_TitleScreenPhase1", "Task_TitleScreenPhase2", "Task_TitleScreenPhase3",
        "Task_CreditsTheEnd6",
    ],
    Site.PAGE: [
        "Task_WaitForBatteryDryErrorWindow", "Task_NewGameBirchSpeech_WaitPressBeforeNameChoice",
        "Task_SetClock_HandleInput", "Task_ViewClock_HandleInput", "Task_RemoveItemFromBag", "HandleErrorMessage",
        "WaitAfterItemSell", "WaitDepositErrorMessage", "Task_ShowTMHMContainedMessage",
        "Task_CloseStatIncreaseMessage", "Task_CancelAfterAorBPress", "Task_LearnNextMoveOrClosePartyMenu",
        "Task_DisplayLevelUpStatsPg1", "Task_DisplayLevelUpStatsPg2", "Task_TryLearnNewMoves",
        "Task_ReturnToItemListAfterItemPurchase", "Task_ReturnToItemListAfterDecorationPurchase",
        "Task_HandleCaughtMonPageInput", "Task_Hof_ExitOnKeyPressed", "Task_HofPC_ExitOnButtonPress",
    ],
    Site.MAIN_MENU: ["Task_HandleMainMenuInput"],
    Site.GENDER: ["Task_NewGameBirchSpeech_ChooseGender"],
    Site.STARTERS: ["Task_HandleStarterChooseInput"],
    Site.YES_NO: [
        "Task_NewGameBirchSpeech_ProcessNameYesNoMenu", "Task_SetClock_HandleConfirmInput",
        "Task_HandleConfirmStarterInput", "Task_HandleStopLearningMoveYesNoInput",
        "Task_HandleFieldMoveExitAreaYesNoInput", "Task_HandleSwitchItemsYesNoInput",
        "Task_HandleSendMailToPCYesNoInput", "Task_HandleSwitchItemsFromBagYesNoInput",
    ],
    Site.ASK_DISCARD: ["Task_HandleLoseMailMessageYesNoInput", "Task_HandleTossHeldItemYesNoInput"],
    Site.ASK_LEAVE: ["Task_HandleCancelChooseMonYesNoInput", "Task_HandleCancelParticipationYesNoInput"],
    Site.SCRIPT_YES_NO: ["Task_HandleYesNoInput"],
    Site.MENU: ["Task_ItemContext_SingleRow", "Task_HandleSelectionMenuInput", "Task_HandleWhichMoveInput"],
    Site.GRID: ["Task_ItemContext_MultipleRows"],
    Site.LIST: ["Task_BuyMenu", "ScrollableMultichoice_ProcessInput"],
    Site.START_MENU: ["Task_ShowStartMenu"],
    Site.OPTIONS: ["Task_OptionMenuProcessInput"],
    Site.BAG: ["Task_BagMenu_HandleInput"],
    Site.PARTY: ["Task_HandleChooseMonInput"],
    Site.SHOP: ["Task_ShopMenu"],
    Site.PURCHASE: ["Task_BuyHowManyDialogueHandleInput"],
    Site.QUANTITY: ["item_menu:Task_ChooseHowManyToToss", "Task_ChooseHowManyToSell", "Task_ChooseHowManyToDeposit"],
    Site.ASK_LEARN: ["Task_HandleReplaceMoveYesNoInput"],
    Site.FORGET_MOVE: ["Task_HandleReplaceMoveInput", "Task_HandleInputCantForgetHMsMoves"],
    Site.EVOLUTION: ["Task_EvolutionScene"],
    Site.SCREEN: ["Task_HandleMultichoiceGridInput", "HandleMoveSwitching", "Task_HofPC_HandleInput"],
    Site.ACTIONS: [
        "battle_controller_player:HandleInputChooseAction", "battle_controller_safari:HandleInputChooseAction",
    ],
    Site.MOVES: ["HandleInputChooseMove"],
    Site.TARGET: ["HandleInputChooseTarget"],
}  # fmt: skip
"""The tasks, main callbacks and battle controllers that read the pad."""
_STAGED: dict[str, Reader] = {
    "Task_HandleMultichoiceInput": in_script_menu,
    "Task_Pokenav": in_pokenav,
    "Task_NamingScreen": Stages({2: Site.KEYBOARD, 7: Site.TEXT}, RAM.keyboard_pointer, 0x1E10),
    "ExecuteMatchCall": Stages({5: Site.TEXT}),
    "CB2_FlyMap": Stages({_code("CB_HandleFlyMapInput"): Site.FLY}, FLY_MAP_POINTER, size=4),
}
"""Those that read it only at some of their stages."""

SITES: dict[int, Reader] = {
    **{_code(symbol): site for symbol, site in SCREENS.items()},
    **{_code(symbol): site for site, readers in _READERS.items() for symbol in readers},
    **{_code(symbol): stages for symbol, stages in _STAGED.items()},
}
