"""What a mission is written in: goals and conditions."""

from ledgehop import require_full_name
from ledgehop.core.conditions import (
    BadgeCondition,
    Condition,
    EventCondition,
    FieldMoveCondition,
    ItemCondition,
    MoneyCondition,
)
from ledgehop.core.errors import GoalFailed
from ledgehop.core.filters import Ability, Filter, MinIVs, MinLevel, Nature, Shiny
from ledgehop.goals.base import Goal, PlannerGoal
from ledgehop.goals.battles import BeatTrainerGoal, EliteFourGoal, GymGoal
from ledgehop.goals.catchers import CatcherGoal
from ledgehop.goals.catching import CatchGoal, CatchStandingGoal, FishGoal
from ledgehop.goals.chains import ChainGoal
from ledgehop.goals.conditions import FullPartyHPCondition, MinLevelCondition, ReadyCondition, SpeciesCondition
from ledgehop.goals.items import BuyGoal, GiftGoal, PickUpGoal, SellGoal, StoreGoal, SuppliesGoal
from ledgehop.goals.league import LeagueGoal
from ledgehop.goals.money import EarnGoal
from ledgehop.goals.moves import BestMovesGoal, CarrierGoal, TeachGoal
from ledgehop.goals.objective import Objective
from ledgehop.goals.offers import CoinsGoal, PrizeGoal, ReceiveGoal, ReviveGoal, TradeGoal
from ledgehop.goals.party import DepositGoal, EvolveGoal, HealGoal, ReorderGoal, WithdrawGoal
from ledgehop.goals.places import InteractGoal, NavigateGoal
from ledgehop.goals.pokedex import ObtainGoal, PokedexGoal
from ledgehop.goals.story import DeliverParcelGoal, FetchParcelGoal, NewGameGoal, StarterGoal
from ledgehop.goals.team import TeamGoal
from ledgehop.goals.training import CandyGoal, RaiseGoal, TrainGoal
from ledgehop.tools.dialogue.context import MissionContext

__all__ = [
    "Ability",
    "BadgeCondition",
    "BeatTrainerGoal",
    "BestMovesGoal",
    "BuyGoal",
    "CandyGoal",
    "CarrierGoal",
    "CatchGoal",
    "CatchStandingGoal",
    "CatcherGoal",
    "ChainGoal",
    "CoinsGoal",
    "Condition",
    "DeliverParcelGoal",
    "DepositGoal",
    "EarnGoal",
    "EliteFourGoal",
    "EventCondition",
    "EvolveGoal",
    "FetchParcelGoal",
    "FieldMoveCondition",
    "Filter",
    "FishGoal",
    "FullPartyHPCondition",
    "GiftGoal",
    "Goal",
    "GoalFailed",
    "GymGoal",
    "HealGoal",
    "InteractGoal",
    "ItemCondition",
    "LeagueGoal",
    "MinIVs",
    "MinLevel",
    "MinLevelCondition",
    "MissionContext",
    "MoneyCondition",
    "Nature",
    "NavigateGoal",
    "NewGameGoal",
    "Objective",
    "ObtainGoal",
    "PickUpGoal",
    "PlannerGoal",
    "PokedexGoal",
    "PrizeGoal",
    "RaiseGoal",
    "ReadyCondition",
    "ReceiveGoal",
    "ReorderGoal",
    "ReviveGoal",
    "SellGoal",
    "Shiny",
    "SpeciesCondition",
    "StarterGoal",
    "StoreGoal",
    "SuppliesGoal",
    "TeachGoal",
    "TeamGoal",
    "TradeGoal",
    "TrainGoal",
    "WithdrawGoal",
]

require_full_name(__name__)
