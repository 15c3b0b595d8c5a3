"""Holds to a run's challenges whoever presses the buttons one by one: a person, or a model."""

from contextlib import suppress

from ledgehop.core.battle import BattleKind, BattleState
from ledgehop.core.errors import RuleBroken, Stuck
from ledgehop.core.maps import Role
from ledgehop.core.names import title
from ledgehop.core.prompts import BattleTurn, Busy, Choice, Free, Prompt, SendOut, Title
from ledgehop.core.state import Pokemon
from ledgehop.tools import MissionContext
from ledgehop.tools.challenges.rulebook import broken
from ledgehop.tools.dialogue.battle import trainers_faced

__all__ = ["Umpire"]

_LOOK_FRAMES = 30
_Who = tuple[int, str]


class Umpire:
    """The bot asks the rulebook before it acts. These players do not, so they are judged by what has happened."""

    def __init__(self, ctx: MissionContext) -> None:
        self._ctx, self._game = ctx, ctx.game
        self._prompt: Prompt = Busy()
        self._steady_frames = 0
        self._battle: BattleState | None = None
        """As it was at its last turn."""
        self._barred: dict[_Who, str | None] = {}
        """The rule that forbids each member to fight in that turn."""
        self._uncatchable: RuleBroken | None = None
        self._owned: list[Pokemon] | None = None
        self._wins: int | None = None
        self._map = ""
        """Where the player was last free."""
        if ctx.rulebook.challenges and self._game.started():
            with suppress(Stuck, LookupError, ValueError):  # in the middle of a scene, memory can hold anything
                self._owned, self._wins = self._all_owned(), self._game.league_wins()
                under_way = ctx.progress.foe is not None or isinstance(self._game.prompt(), Choice | SendOut)
                if under_way and (battle := self._game.battle()) is not None:
                    self._begin_battle(battle)
                    self._note_turn(battle)

    def after_frame(self) -> None:
        """It looks only at a prompt that stays, since the game may be half way through writing what it changes."""
        if self._ctx.rulebook.challenges:
            before, self._prompt = self._prompt, self._game.prompt()
            self._steady_frames = self._steady_frames + 1 if self._prompt == before else 0
            if self._steady_frames % _LOOK_FRAMES == 1:
                self.look()

    def look(self) -> None:
        """Raises `RuleBroken` if a rule has been broken since the last look."""
        game, rulebook = self._game, self._ctx.rulebook
        if not rulebook.challenges or isinstance(prompt := game.prompt(), Busy):
            return
        if isinstance(prompt, Title) or not game.started():
            self._judge_restart()
            return
        rulebook.watch()
        if self._battle is not None:
            self._judge_turn(self._battle)
        if isinstance(prompt, BattleTurn) and (battle := game.battle()) is not None:
            if self._battle is None:
                self._begin_battle(battle)
                for trainer in trainers_faced(game, battle):
                    rulebook.require_level_cap(trainer)
            self._note_turn(battle)
            self._judge_who_is_out(battle)
        elif isinstance(prompt, Free):
            self._judge_newcomers()
            self._judge_members()
            self._battle, self._uncatchable, self._wins = None, None, game.league_wins()
        elif self._wins is not None and game.league_wins() > self._wins:
            self._wins = None  # the game restarts itself after the credits

    def see_turn_through(self) -> None:
        """As the bot takes over. The game may not yet have taken the item or the PP that the last order costs."""
        if (battle := self._battle) is None or isinstance(self._game.prompt(), BattleTurn):
            return

        def is_over() -> bool:
            self._judge_turn(battle)
            if isinstance(prompt := self._game.prompt(), Free):
                self._judge_newcomers()
            return isinstance(prompt, Free | BattleTurn)

        self._ctx.rulebook.follow_up = is_over

    def _begin_battle(self, battle: BattleState) -> None:
        game, species = self._game, battle.foe.species
        if battle.kind is not BattleKind.TRAINER and (
            rule := self._ctx.rulebook.rule_against_catch(species, game.atlas.areas[game.position().map])
        ):
            self._uncatchable = broken(rule, f"{species.name} was caught, which the rule did not allow there")

    def _note_turn(self, battle: BattleState) -> None:
        self._battle = battle
        self._barred = {_who(each): self._ctx.rulebook.rule_against_fighter(each) for each in battle.party}

    def _judge_turn(self, before: BattleState) -> None:
        bag, pp = self._game.bag(), {_who(each): _pp(each) for each in self._game.party()}
        for item, count in before.bag.items():
            if bag.get(item, 0) < count and (rule := self._ctx.rulebook.rule_against_item(item, before.kind)):
                raise broken(rule, f"{item.name} was used in a {before.kind} battle")
        for pokemon in before.party:
            if (rule := self._barred[_who(pokemon)]) and pp.get(_who(pokemon), _pp(pokemon)) < _pp(pokemon):
                raise broken(rule, f"{pokemon.species.name} fought, which it may not")

    def _judge_newcomers(self) -> None:
        before, self._owned = self._owned, self._all_owned()
        if before is None or len(self._owned) <= len(before):
            return
        if self._uncatchable is not None:
            raise self._uncatchable
        known = {each.identity for each in before}
        rule = next((each.name for each in self._ctx.rulebook.challenges if each.needs_nicknames), None)
        for pokemon in self._owned:
            if rule and pokemon.identity not in known and pokemon.nickname.upper() == pokemon.species.name.upper():
                raise broken(rule, f"{pokemon.species.name} was given no nickname")

    def _judge_who_is_out(self, battle: BattleState) -> None:
        pokemon, rulebook = battle.party[battle.slot], self._ctx.rulebook
        is_barred = battle.kind is not BattleKind.SAFARI and not rulebook.allows_fighter(pokemon)
        if is_barred and (rule := rulebook.rule_against_member(pokemon)):
            raise broken(rule, f"{pokemon.species.name} was sent out, and belongs in the PC")

    def _judge_members(self) -> None:
        """One who has to be boxed may come along as far as a Pokémon Center, and further while it lies fainted."""
        ctx, areas = self._ctx, self._game.atlas.areas
        left, self._map = self._map, self._game.position().map
        if left == self._map or not any(healer.place.map == left for healer in ctx.locations.healers()):
            return
        for pokemon in self._game.party() if any(each.role is Role.COMPUTER for each in areas[left].things) else ():
            if pokemon.playable and pokemon.hp and (rule := ctx.rulebook.rule_against_member(pokemon)):
                raise broken(rule, f"{pokemon.species.name} left {title(left)} in the party, and belongs in the PC")

    def _judge_restart(self) -> None:
        if self._wins is not None and (rule := self._ctx.rulebook.rule_against_reloads):
            raise broken(rule, "the game was reset")
        self._battle = self._uncatchable = self._owned = self._wins = None

    def _all_owned(self) -> list[Pokemon]:
        return [each for group in (self._game.party(), *self._game.boxes()) for each in group if each.playable]


def _who(pokemon: Pokemon) -> _Who:
    """Two Pokémon of the first generation can share an identity."""
    return pokemon.identity, pokemon.species.name


def _pp(pokemon: Pokemon) -> int:
    return sum(pp for _, pp in pokemon.moves)
