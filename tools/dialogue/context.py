"""What goals and tools are handed."""

from collections import Counter, deque
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn, Protocol

from pydantic import BaseModel

from ledgehop.core.dex import Item, Species
from ledgehop.core.game import Game
from ledgehop.core.maps import Place
from ledgehop.core.permissions import CAREFUL, Permissions
from ledgehop.core.state import Bag, Pokemon
from ledgehop.tools.challenges.rulebook import Rulebook
from ledgehop.tools.dialogue.asking import ask, require_run_policy
from ledgehop.tools.dialogue.intent import Intent
from ledgehop.tools.dialogue.kept_attributes import AttributeKeeper, Attributes
from ledgehop.tools.dialogue.policy import Policy
from ledgehop.tools.gamedata.catalog import Catalog
from ledgehop.tools.gamedata.locations import Locations
from ledgehop.tools.pathfinding.router import Router

if TYPE_CHECKING:
    from structlog.typing import EventDict, FilteringBoundLogger

__all__ = ["BENCHED", "FIND", "LEADING", "TEAM", "CheckpointStore", "Event", "MissionContext", "Notes", "Progress"]

Event = dict[str, Any]
"""One line of the trace: `event` names its kind, and `frame` says when."""

_RECENT_EVENTS = 60
_ROUTINE = frozenset({"text", "battle", "turn", "walk", "enter", "party", "use", "soft_reset"})
"""The events that a quiet intent keeps from the sinks, until a find."""
_BUILT_IN = Policy()
FIND = "find"
"""In `Progress.remembered`: which wild Pokémon was last met as a shiny, or as the one that a hunt is after."""
LEADING = "leading"
"""In `Progress.remembered`: the identity and the own slot of each member that has been put in front."""
TEAM, BENCHED = "team", "benched"
"""Likewise: the identities of the team that a goal has chosen, and of those who sit out the next battle."""


class Notes(BaseModel):
    """What a run knows beyond the game itself. It goes back with the game on a reload."""

    forgone: list[str] = []
    remembered: dict[str, list[int]] = {}
    policies: dict[str, Attributes] = {}
    """The attributes of each policy that the run has had, under its label. A second of one label gets "#2"."""
    challenges: dict[str, Attributes] = {}
    """Those of its challenges, likewise."""


@dataclass
class Progress:
    """How far a run has come. A checkpoint stores the first five fields."""

    done: dict[str, int] = field(default_factory=dict)
    """Finished goals as "mission/key" in the order of play, each with the frame at which it ended."""
    counts: Counter[str] = field(default_factory=Counter)
    """Battles, blackouts, retries and reloads."""
    forgone: list[str] = field(default_factory=list)
    """What the game offered or took that no later look at it shows: moves declined, evolutions cancelled, blackouts."""
    remembered: dict[str, list[int]] = field(default_factory=dict)
    """What goals and tools have noted for their next attempt, such as which Pidgey was meant."""
    chain_records: list[str] = field(default_factory=list)
    """The keys in `done` that may each stand for a whole chain, as in a checkpoint of version 1."""
    mission: str = ""
    goal: str = ""
    attempt: int = 0
    losses: int = 0
    """Blackouts during the current goal."""
    causes: list[str] = field(default_factory=list)
    """Why each attempt at the current goal has failed."""
    path: tuple[Place, ...] = ()
    """The steps last planned."""
    foe: str | None = None
    """The foe last faced, from a battle's first turn until the player is free again."""
    training: bool = False
    """Whether the frames that pass are spent on gaining levels."""
    encounters: int | None = None
    """Of the hunt that is under way, with those before a resume."""


class CheckpointStore(Protocol):
    """Where a run's checkpoints and failure reports go."""

    def checkpoint(self, ctx: "MissionContext") -> None: ...

    def reload(self, ctx: "MissionContext") -> None:
        """Put the game back to the last checkpoint."""

    def report_folder(self, ctx: "MissionContext") -> Path:
        """A new, empty folder."""


class MissionContext:
    """The game, what the run may do and what it prefers, the location data, progress and the log."""

    def __init__(
        self, game: Game, locations: Locations | None = None, *, seed: int = 0, starter: str | None = None
    ) -> None:
        self.game = game
        self.seed = seed
        self.starter = starter
        self.progress = Progress()
        self.intent = Intent()
        self._rulebook = Rulebook(game)
        self.max_encounters: int | None = None
        """After so many encounters, a hunt gives up."""
        self.stops_for_shinies = True
        """Whether a shiny that cannot be caught, for lack of a ball or of room, stops the run."""
        self.missions: dict[str, Sequence[Any]] = {}
        """The runner's steps of each mission that this process has been given."""
        self.named: set[Item | Species] = set()
        """What the goals of the present mission name. These go to the PC last."""
        self.checkpoints: CheckpointStore | None = None
        self.router = Router(game, Locations.load(game) if locations is None else locations)
        if game.from_save:
            self.permissions = CAREFUL
        self.recent: deque[Event] = deque(maxlen=_RECENT_EVENTS)
        self.sinks: list[Callable[[Event], None]] = []
        """Each is called with every event that is logged or recorded."""
        self.awaited_policy: str | None = None
        """The label of a resumed run's policy, until that has been set again."""
        self._policies = [_BUILT_IN]
        """The run's, and then those that the calls under way were passed."""
        self._kept_policies, self._kept_challenges = AttributeKeeper(), AttributeKeeper()
        game.listeners.append(lambda passage: self.note("text", text=passage))

    @property
    def locations(self) -> Locations:
        """They say where routes end, so the router holds them."""
        return self.router.locations

    @locations.setter
    def locations(self, locations: Locations) -> None:
        self.router.locations = locations
        vars(self).pop("catalog", None)  # it is worked out from them

    @property
    def permissions(self) -> Permissions:
        """What the run may do. That decides which ways are open, so the router holds it."""
        return self.router.permissions

    @permissions.setter
    def permissions(self, permissions: Permissions) -> None:
        self.router.permissions = permissions if self.rulebook.allows_reloads else replace(permissions, reloads=False)

    @property
    def rulebook(self) -> Rulebook:
        """The run's challenges. In a resumed run, those that are set get back their state from the checkpoint."""
        return self._rulebook

    @rulebook.setter
    def rulebook(self, rulebook: Rulebook) -> None:
        for challenge in rulebook.challenges:
            self._kept_challenges.keep(challenge)
        self._rulebook = rulebook
        if not rulebook.allows_reloads:
            self.permissions = replace(self.permissions, reloads=False)

    @contextmanager
    def allowing(self, **fields: Any) -> Iterator[None]:
        """Other permissions for a while, for the one thing that a goal was asked to do."""
        outer, self.permissions = self.permissions, replace(self.permissions, **fields)
        try:
            yield
        finally:
            self.permissions = outer

    @property
    def policy(self) -> Policy:
        """What the run prefers. In a resumed run, a policy that is set gets back its state from the checkpoint."""
        return self._policies[0]

    @policy.setter
    def policy(self, policy: Policy) -> None:
        require_run_policy(policy)
        self._kept_policies.keep(policy)
        self._policies[0] = policy
        if policy.label == self.awaited_policy:
            self.awaited_policy = None

    @property
    def passed_policy(self) -> Policy:
        """The one that the innermost call was passed, or else the run's."""
        return self._policies[-1]

    @contextmanager
    def using(self, policy: Policy | None) -> Iterator[None]:
        """A policy that is passed to one call decides only what it overrides or sets. The run's decides the rest."""
        self._policies.append(policy or self.passed_policy)
        try:
            yield
        finally:
            self._policies.pop()

    def policy_for(self, decision: str) -> Policy:
        """The policy whose method of that name is to be asked."""
        return next((each for each in reversed(self._policies) if each.decides(decision)), self.policy)

    def ask(self, decision: str, *facts: object) -> Any:
        """Call the policy's method of that name."""
        return ask(self.policy_for(decision), decision, *facts)

    def fighters(self, party: Sequence[Pokemon] | None = None) -> list[int]:
        """Those of the `team` who are to fight the next battle. The main one is first."""
        return self.team(party, without=self.progress.remembered.get(BENCHED, ()))

    def team(self, party: Sequence[Pokemon] | None = None, without: Collection[int] = ()) -> list[int]:
        """The slots that the policy wants to fight, among those that the challenges allow. The main one is first."""
        party = self.game.party() if party is None else party
        if self.policy_for("fighters").overrides("fighters"):
            slots, barred = self._slots_in_own_order(party), self.rulebook.barred_slots(party)
            wanted = [slots[at] for at in self.ask("fighters", [party[at] for at in slots]) if at in range(len(slots))]
            if chosen := [slot for slot in wanted if party[slot].playable and slot not in barred]:
                return chosen
        eligible = self.eligible(party) or list(range(len(party)))
        left = [slot for slot in eligible if party[slot].identity not in without] or eligible
        if self.chosen_team(party):
            return sorted(left, key=lambda slot: -party[slot].standing)
        return [left[at] for at in _BUILT_IN.fighters([party[slot] for slot in left])]

    def eligible(self, party: Sequence[Pokemon] | None = None) -> list[int]:
        """The chosen team, or with none of it at hand, every slot that the challenges let fight."""
        party = self.game.party() if party is None else party
        barred = self.rulebook.barred_slots(party)
        return self.chosen_team(party) or [at for at, each in enumerate(party) if each.playable and at not in barred]

    def chosen_team(self, party: Sequence[Pokemon] | None = None) -> list[int]:
        """The slots of those whom a goal has made the team, as far as they may fight."""
        if not (identities := self.progress.remembered.get(TEAM)):
            return []
        members = enumerate(self.game.party() if party is None else party)
        return [at for at, each in members if each.identity in identities and self.rulebook.allows_fighter(each)]

    def chosen_fighters(self, party: Sequence[Pokemon] | None = None) -> list[int] | None:
        """`fighters`, if a policy, a goal or a challenge has a say in them. With None, anybody may help out."""
        remembered = self.progress.remembered
        named = self.policy_for("fighters").overrides("fighters") or TEAM in remembered or BENCHED in remembered
        if not named and not self.rulebook.challenges:
            return None
        party = self.game.party() if party is None else party
        return self.fighters(party) if named or self.rulebook.barred_slots(party) else None

    def battle_bag(self) -> Bag:
        """The part of the bag that the challenges allow against a trainer."""
        return self.rulebook.usable(self.game.bag())

    def _slots_in_own_order(self, party: Sequence[Pokemon]) -> list[int]:
        """As if nobody had been put in front for a while, so that a policy may choose by slot."""
        slots, noted = list(range(len(party))), self.progress.remembered.get(LEADING, [])
        for identity, own in reversed(list(zip(noted[::2], noted[1::2], strict=True))):
            if own < len(slots) and party[slots[0]].identity == identity:
                slots[0], slots[own] = slots[own], slots[0]
        return slots

    @contextmanager
    def intending(self, **fields: Any) -> Iterator[None]:
        """Narrow the policy for a while, as in `ctx.intending(fight_wild=True)`."""
        outer, self.intent = self.intent, replace(self.intent, **fields)
        try:
            yield
        finally:
            self.intent = outer

    @contextmanager
    def training(self) -> Iterator[None]:
        """A run's report counts the frames that pass inside as training."""
        outer, self.progress.training = self.progress.training, True
        try:
            yield
        finally:
            self.progress.training = outer

    def notes(self) -> Notes:
        return Notes(
            forgone=self.progress.forgone,
            remembered=self.progress.remembered,
            policies=self._kept_policies.states(),
            challenges=self._kept_challenges.states(),
        )

    def restore(self, notes: Notes, *, resuming: bool = False) -> None:
        """`resuming` says that the notes come from another process."""
        self.progress.forgone, self.progress.remembered = list(notes.forgone), dict(notes.remembered)
        self._kept_policies.restore(notes.policies, resuming=resuming)
        self._kept_challenges.restore(notes.challenges, resuming=resuming)

    @cached_property
    def catalog(self) -> Catalog:
        return Catalog.of(self.game, self.locations)

    def note(self, kind: str, /, **fields: object) -> None:
        """Log an event: it reaches `recent` and the sinks."""
        self.recent.append(event := {"frame": self.game.clock.frame, "event": kind, **fields})
        self._publish(event)

    def record(self, kind: str, /, **fields: object) -> None:
        """Log bulky detail, such as each walk: it reaches the sinks, and does not crowd `recent`."""
        self._publish({"frame": self.game.clock.frame, "event": kind, **fields})

    def _publish(self, event: Event) -> None:
        if not (self.intent.quiet and event["event"] in _ROUTINE and FIND not in self.progress.remembered):
            for sink in self.sinks:
                sink(event)

    @cached_property
    def log(self) -> "FilteringBoundLogger":
        """A structlog logger that ends in `note`."""
        import structlog  # only now, since most runs never need its memory

        def publish(_logger: object, _level: str, fields: "EventDict") -> NoReturn:
            self.note(fields.pop("event"), **fields)
            raise structlog.DropEvent

        wrapper = structlog.make_filtering_bound_logger(0)
        logger: FilteringBoundLogger = structlog.wrap_logger(structlog.ReturnLogger(), [publish], wrapper).bind()
        return logger
