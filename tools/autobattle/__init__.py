"""Battle decisions, as pure functions of a `BattleState`."""

from ledgehop.tools.autobattle.forecast import Outlook, best_lead, contenders, outlook, win_chance
from ledgehop.tools.autobattle.strategies import Strategy, Weighed, choose_replacement, decide_action

__all__ = [
    "Outlook",
    "Strategy",
    "Weighed",
    "best_lead",
    "choose_replacement",
    "contenders",
    "decide_action",
    "outlook",
    "win_chance",
]
