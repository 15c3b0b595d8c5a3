"""What goals and tools are handed."""

from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn, Protocol

from ledgehop.core.dex import Item, Species
from ledgehop.core.game import Game
from ledgehop.core.maps import Place, Thing
from ledgehop.core.permissions import Permissions
from ledgehop.tools.gamedata.catalog import Catalog
from ledgehop.tools.gamedata.locations import Locations
from ledgehop.tools.pathfinding.router import Router

if TYPE_CHECKING:
    from structlog.typing import EventDict, FilteringBoundLogger

__all__ = ["CheckpointStore", "Event", "MissionContext", "Progress"]

Event = dict[str, Any]
"""One line of the trace: `event` names its kind, and `frame` says when."""

_RECENT_EVENTS = 60


@dataclass
class Progress:
    """How far a run has come. A checkpoint stores the first four fields."""

    done: dict[str, int] = field(default_factory=dict)
    """Finished goals as "mission/key", each with the frame at which it ended."""
    counts: Counter[str] = field(default_factory=Counter)
    """Battles, blackouts, retries and reloads."""
    forgone: list[str] = field(default_factory=list)
    """What the game offered or took that no later look at it shows: moves declined, evolutions cancelled, blackouts."""
    remembered: dict[str, list[int]] = field(default_factory=dict)
    """What goals and tools have noted for their next attempt, such as which Pidgey was meant."""
    missions: dict[str, Sequence[Any]] = field(default_factory=dict)
    """The runner's steps of each mission that this process has been given."""
    mission: str = ""
    goal: str = ""
    attempt: int = 0
    losses: int = 0
    """Blackouts during the current goal."""
    path: tuple[Place, ...] = ()
    """The steps last planned."""
    foe: str | None = None
    """The foe last faced, from a battle's first turn until the player is free again."""
    training: bool = False
    """Whether the frames that pass are spent on gaining levels."""


class CheckpointStore(Protocol):
    """Where a run's checkpoints and failure reports go."""

    def checkpoint(self, ctx: "MissionContext") -> None: ...

    def reload(self, ctx: "MissionContext") -> None:
        """Put the game back to the last checkpoint."""

    def report_folder(self, ctx: "MissionContext") -> Path:
        """A new, empty folder."""


class MissionContext:
    """The game, the location data, progress and the log."""

    def __init__(
        self, game: Game, locations: Locations | None = None, *, seed: int = 0, starter: str | None = None
    ) -> None:
        self.game = game
        self.locations = Locations.load(game) if locations is None else locations
        self.seed = seed
        self.starter = starter
        self.progress = Progress()
        self.coach: Callable[[Thing], None] | None = None
        """Trains for a trainer on the way who looks too strong. Set while a goal runs."""
        self.named: set[Item | Species] = set()
        """What the goals of the present mission name. These go to the PC last."""
        self.checkpoints: CheckpointStore | None = None
        self.router = Router(game)
        self.recent: deque[Event] = deque(maxlen=_RECENT_EVENTS)
        self.sinks: list[Callable[[Event], None]] = []
        """Each is called with every event that is logged or recorded."""
        game.listeners.append(lambda passage: self.note("text", text=passage))

    @property
    def permissions(self) -> Permissions:
        """What may be used up or changed for good. It decides which ways are open, so the router holds it."""
        return self.router.permissions

    @permissions.setter
    def permissions(self, permissions: Permissions) -> None:
        self.router.permissions = permissions

    @contextmanager
    def allowing(self, **fields: Any) -> Iterator[None]:
        """Other permissions for a while, for the one thing that a goal was asked to do."""
        outer, self.permissions = self.permissions, replace(self.permissions, **fields)
        try:
            yield
        finally:
            self.permissions = outer

    @cached_property
    def catalog(self) -> Catalog:
        return Catalog.of(self.game, self.locations)

    @contextmanager
    def training(self) -> Iterator[None]:
        """A run's report counts the frames that pass inside as training."""
        outer, self.progress.training = self.progress.training, True
        try:
            yield
        finally:
            self.progress.training = outer

    def note(self, kind: str, /, **fields: object) -> None:
        """Log an event: it reaches `recent` and the sinks."""
        self.recent.append(event := {"frame": self.game.clock.frame, "event": kind, **fields})
        for sink in self.sinks:
            sink(event)

    def record(self, kind: str, /, **fields: object) -> None:
        """Log bulky detail, such as each walk: it reaches the sinks, and does not crowd `recent`."""
        event = {"frame": self.game.clock.frame, "event": kind, **fields}
        for sink in self.sinks:
            sink(event)

    @cached_property
    def log(self) -> "FilteringBoundLogger":
        """A structlog logger that ends in `note`."""
        import structlog  # on first use, since it takes a sixth of a run's start-up

        def publish(_logger: object, _level: str, fields: "EventDict") -> NoReturn:
            self.note(fields.pop("event"), **fields)
            raise structlog.DropEvent

        wrapper = structlog.make_filtering_bound_logger(0)
        logger: FilteringBoundLogger = structlog.wrap_logger(structlog.ReturnLogger(), [publish], wrapper).bind()
        return logger
