"""A run's challenges, taken together."""

import reprlib
from collections.abc import Callable, Iterable, Mapping, Sequence

from ledgehop.core.battle import BattleKind
from ledgehop.core.dex import Item, ItemKind, Species
from ledgehop.core.errors import BadInput, RuleBroken
from ledgehop.core.game import Readings
from ledgehop.core.maps import Area, Thing
from ledgehop.core.state import Bag, Pokemon
from ledgehop.core.user_classes import YES_OR_NO, Expected, call_checked
from ledgehop.tools.challenges.challenge import Challenge, Record

__all__ = ["Rulebook", "broken", "require_challenge"]


def _is_record(answer: object) -> bool:
    def is_row(row: object) -> bool:
        cells = row.items() if isinstance(row, Mapping) else [(None, None)]
        return all(isinstance(column, str) and isinstance(cell, str | int | None) for column, cell in cells)

    tables = answer.items() if isinstance(answer, Mapping) else [(None, None)]
    return all(
        isinstance(title, str) and isinstance(rows, Sequence) and all(map(is_row, rows)) for title, rows in tables
    )


_LEVEL = Expected("a level or None", lambda answer: answer is None or type(answer) is int)
_ANYTHING = Expected("anything", lambda _: True)
_RECORD = Expected("a dict of tables, each a list of dicts of text, whole numbers and None", _is_record)


def require_challenge(challenge: object) -> None:
    if not isinstance(challenge, Challenge):
        raise BadInput(f"a challenge has to be an instance of ledgehop.tools.Challenge, not {reprlib.repr(challenge)}")


def broken(rule: str, cause: object) -> RuleBroken:
    return RuleBroken(f"the challenge {rule} is lost: {cause}")


class Rulebook:
    """What any challenge forbids is forbidden. Goals and tools ask this, and never which challenge is played.

    Each `rule_against_...` gives the name of a challenge that forbids the thing, for a message, or else None.
    """

    def __init__(self, game: Readings, challenges: Iterable[Challenge] = ()) -> None:
        self.game = game
        by_label: dict[str, Challenge] = {}
        for challenge in challenges:
            require_challenge(challenge)
            by_label.setdefault(challenge.label, challenge)
        self.challenges = tuple(by_label.values())
        """One that is given twice counts once."""
        self.follow_up: Callable[[], bool] | None = None
        """Called with each `watch` until it returns True: it judges a turn that somebody else began."""

    @property
    def labels(self) -> list[str]:
        """In the same order however they were given."""
        return sorted(each.label for each in self.challenges)

    @property
    def rule_against_reloads(self) -> str | None:
        return next((each.name for each in self.challenges if not each.allows_reloads), None)

    @property
    def allows_reloads(self) -> bool:
        return self.rule_against_reloads is None

    @property
    def rule_against_team(self) -> str | None:
        return next((each.name for each in self.challenges if not each.allows_team), None)

    @property
    def rule_against_second_catch(self) -> str | None:
        """In one area."""
        return next((each.name for each in self.challenges if each.one_catch_an_area), None)

    @property
    def needs_nicknames(self) -> bool:
        return any(each.needs_nicknames for each in self.challenges)

    @property
    def faints_are_final(self) -> bool:
        return any(each.faints_are_final for each in self.challenges)

    def rule_against_item(self, item: Item, battle: BattleKind) -> str | None:
        return self._rule_against("allows_item", item, battle)

    def allows_item(self, item: Item, battle: BattleKind = BattleKind.TRAINER) -> bool:
        return self.rule_against_item(item, battle) is None

    def usable(self, bag: Bag, battle: BattleKind = BattleKind.TRAINER) -> Bag:
        """The part of a bag that may be used in a battle of this kind."""
        if not self.challenges:
            return bag
        return {item: count for item, count in bag.items() if self.allows_item(item, battle)}

    def has_use_for(self, item: Item) -> bool:
        """Whether it is worth getting. Other medicine can still be taken between battles."""
        if item.kind is ItemKind.REVIVE:
            return not self.faints_are_final
        return item.kind is not ItemKind.BOOST or self.allows_item(item)

    def rule_against_fighter(self, pokemon: Pokemon) -> str | None:
        return self._rule_against("allows_fighter", self.game, pokemon)

    def allows_fighter(self, pokemon: Pokemon) -> bool:
        return self.rule_against_fighter(pokemon) is None

    def rule_against_member(self, pokemon: Pokemon) -> str | None:
        return self._rule_against("allows_member", self.game, pokemon)

    def allows_member(self, pokemon: Pokemon) -> bool:
        return self.rule_against_member(pokemon) is None

    def barred_slots(self, party: Sequence[Pokemon]) -> frozenset[int]:
        """Those who could fight, and may not."""
        members = enumerate(party if self.challenges else ())
        return frozenset(slot for slot, pokemon in members if pokemon.playable and not self.allows_fighter(pokemon))

    def rule_against_catch(self, species: Species, area: Area) -> str | None:
        return self._rule_against("allows_catch", self.game, species, area)

    def allows_catch(self, species: Species, area: Area) -> bool:
        return self.rule_against_catch(species, area) is None

    def is_only_chance(self, species: Species, area: Area) -> bool:
        facts = self.game, species, area
        return any(call_checked(each, "is_only_chance", YES_OR_NO, *facts) for each in self.challenges)

    def level_cap(self, trainer: Thing) -> int | None:
        return min((cap for cap, _ in self._caps(trainer)), default=None)

    def require_level_cap(self, trainer: Thing) -> None:
        """As the battle against this trainer begins."""
        for cap, rule in self._caps(trainer):
            for pokemon in self.game.party():
                if pokemon.playable and pokemon.level > cap:
                    entry = f"{pokemon.species.name} met {trainer.name} at level {pokemon.level}"
                    raise broken(rule, f"{entry}, and the cap is {cap}")

    def require_reloads(self, going_back: str) -> None:
        """Before the game is taken back in any way, which `going_back` names."""
        if rule := self.rule_against_reloads:
            raise broken(rule, f"only {going_back} would let the run go on")

    def watch(self) -> None:
        """Every challenge sees the game before the first that is lost ends the run, so that all records are whole."""
        if not self.challenges or not self.game.started():
            return
        lost = []
        for each in self.challenges:
            try:
                call_checked(each, "watch", _ANYTHING, self.game)
            except RuleBroken as cause:
                lost.append((each.name, cause))
        if lost:
            raise broken(*lost[0]) from lost[0][1]
        if self.follow_up is not None and self.follow_up():
            self.follow_up = None

    def records(self) -> dict[str, Record]:
        """Each challenge's record under its label, as plain dicts and lists."""
        records = {each.label: call_checked(each, "record", _RECORD) for each in self.challenges}
        return {
            label: {title: [dict(row) for row in rows] for title, rows in record.items()}
            for label, record in records.items()
        }

    def _rule_against(self, question: str, *facts: object) -> str | None:
        refusing = (each.name for each in self.challenges if not call_checked(each, question, YES_OR_NO, *facts))
        return next(refusing, None)

    def _caps(self, trainer: Thing) -> list[tuple[int, str]]:
        caps = ((call_checked(each, "level_cap", _LEVEL, self.game, trainer), each.name) for each in self.challenges)
        return [(cap, rule) for cap, rule in caps if cap is not None]
