"""The deterministic tools that goals are made of."""

from ledgehop.core.errors import NavigationError
from ledgehop.tools.autobattle import Strategy, decide_action
from ledgehop.tools.bag import make_room
from ledgehop.tools.context import MissionContext
from ledgehop.tools.destinations import Destination
from ledgehop.tools.hunting import catch
from ledgehop.tools.interruptions import back_out, settle
from ledgehop.tools.journeys import chance_against, go, heal, talk_to
from ledgehop.tools.locations import Locations
from ledgehop.tools.navigation import travel
from ledgehop.tools.party import swap, teach, use_field_move, use_item
from ledgehop.tools.policy import Policy
from ledgehop.tools.shopping import buy, sell
from ledgehop.tools.training import train

__all__ = [
    "Destination",
    "Locations",
    "MissionContext",
    "NavigationError",
    "Policy",
    "Strategy",
    "back_out",
    "buy",
    "catch",
    "chance_against",
    "decide_action",
    "go",
    "heal",
    "make_room",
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
