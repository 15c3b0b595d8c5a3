"""Battle decisions, as pure functions of a `BattleState`."""

from ledgehop.tools.autobattle.forecast import Outlook, outlook, win_chance
from ledgehop.tools.autobattle.strategies import Strategy, choose_replacement, decide_action

__all__ = ["Outlook", "Strategy", "choose_replacement", "decide_action", "outlook", "win_chance"]
