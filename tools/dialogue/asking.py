"""Asking a user's policy. A slip in it is reported as the policy's, with the method's name."""

import reprlib
from collections.abc import Sequence
from typing import Any, get_args

from ledgehop.core.battle import Fight, Lure, Run, Switch, Throw, UseItem
from ledgehop.core.dex import Item
from ledgehop.core.errors import BadInput
from ledgehop.core.user_classes import YES_OR_NO, Expected, call_checked
from ledgehop.tools.autobattle import Strategy
from ledgehop.tools.dialogue.policy import Policy

__all__ = ["ask", "require_run_policy"]


def _is_order(answer: object) -> bool:
    match answer:
        case Fight(int(), int()) | Switch(int()) | UseItem(Item(), int() | None, int() | None) | Run() | Throw(Lure()):
            return True
    return False


def _is_slot(answer: object) -> bool:
    return type(answer) is int


_SLOT = Expected("a slot", _is_slot)
_ANSWERS = {
    "order": Expected("Fight(slot), Switch(slot), UseItem(an item of state.bag, slot) or Run()", _is_order),
    "send_out": _SLOT,
    "fighters": Expected("a list of slots", lambda answer: isinstance(answer, Sequence) and all(map(_is_slot, answer))),
    "lead": _SLOT,
    "move_to_forget": Expected("a slot or None", lambda answer: answer is None or _is_slot(answer)),
    "lets_evolve": YES_OR_NO,
    "nickname": Expected("text or None", lambda answer: isinstance(answer, str | None)),
    "medicine": Expected("an item of the bag or None", lambda answer: isinstance(answer, Item | None)),
}


def ask(policy: Policy, decision: str, *facts: object) -> Any:
    if not policy.overrides(decision):
        return getattr(policy, decision)(*facts)
    return call_checked(policy, decision, _ANSWERS[decision], *facts)


def require_run_policy(policy: object) -> None:
    if not isinstance(policy, Policy):
        raise BadInput(f"a run's policy has to be an instance of ledgehop.tools.Policy, not {reprlib.repr(policy)}")
    if type(policy) is Policy and (policy.answers or policy.names):
        raise BadInput("answers and names belong to one conversation, not to a run's policy; give them to talk_to")
    for strategy in (policy.wild, policy.trainer):
        if strategy not in get_args(Strategy):
            raise BadInput(f"there is no strategy {strategy!r}; choose from {', '.join(get_args(Strategy))}")
