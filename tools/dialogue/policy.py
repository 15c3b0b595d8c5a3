"""How the bot prefers to play."""

from collections.abc import Sequence

from ledgehop.core.battle import BattleKind, BattleState, Order, Purpose, Rules
from ledgehop.core.dex import Item, ItemKind, Move, Species
from ledgehop.core.game import Readings
from ledgehop.core.maps import Thing
from ledgehop.core.state import Bag, Pokemon
from ledgehop.core.user_classes import NotesArguments
from ledgehop.tools.autobattle import Strategy, Weighed, best_lead, choose_replacement, contenders, decide_action
from ledgehop.tools.autobattle.movesets import slot_to_forget

__all__ = ["Answer", "Policy", "lead_among"]

Answer = bool | int | str
"""Yes or no, an option's position from 0, or its label."""

_SETTINGS_OF = {"order": ("wild", "trainer"), "lets_evolve": ("evolve",)}
_ENOUGH_HEALING = 0.7
"""The share of the missing HP that a potion has to restore."""


class Policy(NotesArguments):
    """Each method is one decision. Subclass it, override those that you care about, and keep any state in attributes.

    The run's permissions and the goal at hand narrow what it decides. `answers` and `names` are for one conversation,
    so they count only in a policy that is passed to a single call, such as `talk_to`.
    """

    wild: Strategy = "flee"
    trainer: Strategy = "smart"
    evolve: bool = True
    catches_shinies: bool = True
    """In a game that has them, whatever the goal."""
    answers: Sequence[Answer] = ()
    names: Sequence[str] = ()

    def __init__(
        self,
        wild: Strategy | None = None,
        trainer: Strategy | None = None,
        *,
        evolve: bool | None = None,
        answers: Sequence[Answer] | None = None,
        names: Sequence[str] | None = None,
    ) -> None:
        given = {"wild": wild, "trainer": trainer, "evolve": evolve, "answers": answers, "names": names}
        vars(self).update({name: value for name, value in given.items() if value is not None})

    def order(self, state: BattleState) -> Order:
        """What to do in a turn of any battle. `state.purpose` says what the goal wants of it."""
        return self.weigh(state)[0]

    def send_out(self, state: BattleState) -> int:
        """The slot to send out after a faint."""
        return choose_replacement(state)

    def fighters(self, party: Sequence[Pokemon]) -> Sequence[int]:
        """The slots that do the fighting, the main fighter first. These are trained, healed and counted on."""
        return sorted(contenders(party), key=lambda slot: -party[slot].standing)

    def lead(self, game: Readings, trainer: Thing | None) -> int:
        """The slot to put in front for a trainer whom a goal challenges, or with None for a walk."""
        return lead_among(self.fighters(game.party()), game, trainer, game.bag())

    def move_to_forget(self, rules: Rules, pokemon: Pokemon, new: Move) -> int | None:
        """The slot of the move to give up for a new one, or None to decline that."""
        return slot_to_forget(rules, pokemon, new)

    def lets_evolve(self, pokemon: Pokemon) -> bool:
        return self.evolve

    def nickname(self, species: Species | None) -> str | None:
        """For a new Pokémon, or None to give it none. The species is None for an egg that hatches."""
        return None

    def medicine(self, pokemon: Pokemon, bag: Bag, health: float) -> Item | None:
        """The next item for a fighter outside battle, where the bot would like it to have this share of its HP."""

        def held(kind: ItemKind) -> list[Item]:
            return sorted((item for item in bag if item.kind is kind), key=lambda item: (item.power, item.price))

        if not pokemon.hp:
            return next(iter(held(ItemKind.REVIVE)), None) if health else None
        if pokemon.health < health and (potions := held(ItemKind.POTION)):
            missing = pokemon.max_hp - pokemon.hp
            return next((potion for potion in potions if potion.power >= _ENOUGH_HEALING * missing), potions[-1])
        # A flute wakes a Pokémon only in battle.
        cures = (item for item in bag if pokemon.status in item.cures and item.kind is not ItemKind.FLUTE)
        return min(cures, key=lambda item: item.price, default=None)

    def weigh(self, state: BattleState) -> tuple[Order, Weighed | None]:
        """The built-in order, by `wild`, `trainer` and the battle's purpose, with the options that were weighed."""
        weighed: list[Weighed] = []
        if state.kind in (BattleKind.TRAINER, BattleKind.GUARDIAN):
            order = decide_action(state, self.trainer, weighed)
        elif state.purpose in (Purpose.CATCHING, Purpose.SINGLE_CHANCE):
            balls = [item for item in state.bag if item.kind is ItemKind.BALL]  # only those that may be thrown
            ball, single_chance = balls[0] if len(balls) == 1 else None, state.purpose is Purpose.SINGLE_CHANCE
            order = decide_action(state, "catch", weighed, ball=ball, single_chance=single_chance)
        else:
            must_fight = state.purpose is Purpose.TRAINING and self.wild == "flee"
            order = decide_action(state, "smart" if must_fight else self.wild, weighed)
        return order, weighed[-1] if weighed else None

    def overrides(self, decision: str) -> bool:
        """Whether it has a method of its own for a decision."""
        return getattr(type(self), decision) is not getattr(Policy, decision)

    def decides(self, decision: str) -> bool:
        """Whether it has a method of its own for a decision, or a setting that bears on it."""
        settings = _SETTINGS_OF.get(decision, ())
        chosen = any(name in vars(self) or getattr(self, name) != getattr(Policy, name) for name in settings)
        return chosen or self.overrides(decision)

    @property
    def label(self) -> str:
        """Names it in a run's header and checkpoints, by its class, its arguments and its settings."""
        settings = (name for name in ("wild", "trainer", "evolve") if getattr(self, name) != getattr(Policy, name))
        own = () if type(self).__init__ is Policy.__init__ else self._arguments
        return f"{type(self).__name__}({self._listed(*own, *(f'{name}={getattr(self, name)!r}' for name in settings))})"


def lead_among(fighters: Sequence[int], game: Readings, trainer: Thing | None, bag: Bag) -> int:
    """The built-in choice of a lead, who can count on the items in `bag`."""
    slots = fighters or [0]
    if trainer is None:
        return 0 if 0 in slots else slots[0]
    trainer_class = trainer.trainer and trainer.trainer[0]
    return best_lead(game.rules, game.fighters(), game.team(trainer), bag, trainer_class, slots=sorted(slots))
