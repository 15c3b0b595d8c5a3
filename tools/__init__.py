"""The deterministic tools that goals are made of."""

from ledgehop import require_full_name
from ledgehop.core.battle import Fight, Lure, Purpose, Run, Switch, Throw, UseItem
from ledgehop.core.dex import ItemKind
from ledgehop.core.errors import NavigationError, RuleBroken
from ledgehop.tools.activities.catching import catch
from ledgehop.tools.activities.shopping import buy, sell
from ledgehop.tools.activities.training import train
from ledgehop.tools.autobattle import Strategy, decide_action
from ledgehop.tools.challenges.challenge import Challenge
from ledgehop.tools.dialogue.context import MissionContext
from ledgehop.tools.dialogue.loop import back_out, run_battle, settle
from ledgehop.tools.dialogue.policy import Policy
from ledgehop.tools.gamedata.locations import Locations
from ledgehop.tools.menus.bag import make_room
from ledgehop.tools.menus.party import swap, teach, use_field_move, use_item
from ledgehop.tools.navigation.chances import chance_against
from ledgehop.tools.navigation.safe_travel import go, heal, talk_to
from ledgehop.tools.navigation.travel import travel
from ledgehop.tools.pathfinding.destinations import Destination

__all__ = [
    "Challenge",
    "Destination",
    "Fight",
    "ItemKind",
    "Locations",
    "Lure",
    "MissionContext",
    "NavigationError",
    "Policy",
    "Purpose",
    "RuleBroken",
    "Run",
    "Strategy",
    "Switch",
    "Throw",
    "UseItem",
    "back_out",
    "buy",
    "catch",
    "chance_against",
    "decide_action",
    "go",
    "heal",
    "make_room",
    "run_battle",
    "sell",
    "settle",
    "swap",
    "talk_to",
    "teach",
    "train",
    "travel",
    "use_field_move",
    "use_item",
]

require_full_name(__name__)
