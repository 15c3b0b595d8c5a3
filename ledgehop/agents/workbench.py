"""A game to write and debug missions on. Each public method is an MCP tool, and its docstring the tool's help."""

import inspect
import sys
import zlib
from collections import Counter, deque
from collections.abc import Callable, Sequence
from dataclasses import is_dataclass
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

from ledgehop import goals, probes
from ledgehop.agents.by_buttons import press
from ledgehop.agents.pilot import Pilot
from ledgehop.agents.schemas import Json
from ledgehop.cartridge import Cartridge
from ledgehop.core.clock import game_time
from ledgehop.core.emulator import Button
from ledgehop.core.errors import BadInput, GoalFailed
from ledgehop.core.names import NameIndex, fold, title
from ledgehop.core.user_files import expanded
from ledgehop.goals.chains import unchained
from ledgehop.missions import Mission, check_mission, load_mission, storyline
from ledgehop.runner import MissionContext, run_mission
from ledgehop.runner.contexts import locations_for
from ledgehop.runner.files import Checkpoint
from ledgehop.runner.folder import checkpoint_paths
from ledgehop.runner.report import reading
from ledgehop.tools.dialogue.context import Event
from ledgehop.tools.gamedata.catalog import Kind
from ledgehop.tools.gamedata.map_drawing import LEGEND

_MOST_CHECKPOINTS, _MOST_EVENTS, _MOST_PRESSES, _LONGEST_NAME, _DEEPEST = 500, 2000, 100, 300, 8
_STORY = (
    "goal_done",
    "goal_skipped",
    "goal_unneeded",
    "goal_abandoned",
    "step_abandoned",
    "attempt_failed",
    "reload",
    "blackout",
)
_CLASSES: NameIndex[Any] = NameIndex(
    "goal or condition",
    {name: kind for name in goals.__all__ if is_dataclass(kind := getattr(goals, name)) and kind is not goals.Goal},
)


class _Saved(NamedTuple):
    frame: int
    done: dict[str, int]
    counts: dict[str, int]
    packed: bytes


class Workbench:
    """Like a probe's game, it leaves no input log and may be rewound. A run folder is only read."""

    def __init__(self, cartridge: Cartridge, ctx: MissionContext, run: Path | None = None) -> None:
        self._cartridge, self._ctx, self._pilot = cartridge, ctx, Pilot(ctx, healing=False, repetition=False)
        ctx.locations = locations_for(cartridge, ctx.game)  # as `play` has them
        ctx.stops_for_shinies = False  # this game is thrown away
        self._events: deque[Event] = deque(maxlen=_MOST_EVENTS)
        ctx.sinks.append(self._events.append)
        self._stored = {f"run/{path.stem}": path for path in (checkpoint_paths(run) if run is not None else ())}
        self._saved: dict[str, _Saved] = {}
        self._modules = set(sys.modules)
        self.save_checkpoint("start")

    def state(self) -> Json:
        """The game now: what it waits for, the position, the party, the bag, money, badges and the foe."""
        game = self._ctx.game
        return {**reading(game), "game": game.name, "frame": game.clock.frame, "game_time": game_time(game.clock.frame)}

    def screenshot(self) -> bytes:
        """The screen."""
        stream = BytesIO()
        self._ctx.game.clock.emulator.screenshot().save(stream, "PNG")
        return stream.getvalue()

    def events(self, count: int = 30, kind: str | None = None) -> Json:
        """The last events of the trace, or those of one kind, such as text, route, turn or attempt_failed."""
        events = [event for event in self._events if kind in (None, event["event"])]
        return {"events": events[-count:] if count > 0 else []}

    def list_goals(self) -> Json:
        """Every goal and condition that `ledgehop.goals` has, with its arguments, and this game's storyline."""
        missions = storyline(self._ctx.game.name)
        return {
            "goals": {kind.__name__: _signature(kind) for kind in _CLASSES},
            "storyline": {each.name: [goal.key() for goal in unchained(each.goals)] for each in missions},
        }

    def find_names(self, kind: Kind, containing: str = "") -> Json:
        """The names that goals accept, of one kind."""
        return {"names": [name for name in self._ctx.catalog.names[kind] if fold(containing) in fold(name)]}

    def run_goal(self, goal: Json) -> Json:
        """Play one goal. "type" names its class, and conditions are written alike:
        {"type": "TrainGoal", "condition": {"type": "MinLevelCondition", "slot": 0, "level": 8}}
        """
        built = _built(goal)
        if not isinstance(built, goals.Goal):
            raise BadInput('"type" has to name a goal; list_goals has them')
        self._ctx.progress.done.pop(f"goal/{built.key()}", None)
        return self._play([Mission.model_validate({"MISSION_NAME": "goal", "GOALS": [built]})])

    def check_mission(self, path: str) -> Json:
        """Find a mission file's wrong names without playing. The file is Python, and is run."""
        mission = self._load(path)
        return {"goals": len(mission.goals), "problems": check_mission(mission, self._ctx.catalog)}

    def run_mission(self, path: str) -> Json:
        """Play a mission file from where the game stands, with a checkpoint after each goal. The file is Python, and
        is run. Goals that are done are skipped, so after a failure, edit the file and call this again.
        """
        mission = self._load(path)
        unkept = {"challenges": "not kept here; `ledgehop play` keeps them"} if mission.challenges else {}
        return self._play([mission]) | unkept

    def play_storyline(self, until: str) -> Json:
        """Play the storyline to the end of one of its missions. A mission file expects start_game to be done."""
        return self._play(storyline(self._ctx.game.name, until))

    def _load(self, path: str) -> Mission:
        folder = expanded(path).resolve().parent
        for name in set(sys.modules) - self._modules:  # goals in a file beside it may have been edited too
            if Path(getattr(sys.modules[name], "__file__", None) or "/").parent == folder:
                del sys.modules[name]
        return load_mission(path)

    def _play(self, missions: Sequence[Mission]) -> Json:
        ctx = self._ctx
        if problems := [problem for mission in missions for problem in check_mission(mission, ctx.catalog)]:
            raise BadInput("\n".join(problems))
        if not ctx.game.started() and not any(isinstance(g, goals.NewGameGoal) for g in missions[0].goals):
            raise BadInput("no game has begun; call play_storyline with start_game first")
        events: list[Event] = []
        ctx.sinks.append(events.append)
        ctx.checkpoints, result = None, {"outcome": "done"}  # a retry goes back no further than here
        try:
            for mission in missions:
                run_mission(mission.goals, ctx, mission.name, lambda key: self.save_checkpoint(key[:_LONGEST_NAME]))
        except GoalFailed as failure:
            result = {"outcome": "failed", "message": str(failure)}
        finally:
            ctx.sinks.pop()
        return {**result, "events": [event for event in events if event["event"] in _STORY], "state": self.state()}

    def list_actions(self) -> Json:
        """What the player can do now, each with a word of explanation, for `take_action`."""
        return {"actions": {offer.key: offer.detail for offer in self._pilot.offers()}}

    def take_action(self, action: str) -> Json:
        """Take one of `list_actions`, and play until the game asks again."""
        offers = {offer.key: offer for offer in self._pilot.offers()}
        outcome = self._pilot.take(offers.get(action) or NameIndex("action", offers)[action])
        self._pilot.trail.forget()
        return {"outcome": outcome.text, "state": self.state(), **self.list_actions()}

    def press(self, buttons: list[Button]) -> Json:
        """Press buttons in turn, each once the game asks for one."""
        self._pressing(buttons)(self._ctx)
        return self.state()

    def _pressing(self, buttons: Sequence[Button]) -> Callable[[MissionContext], None]:
        if not 1 <= len(buttons) <= _MOST_PRESSES:
            raise BadInput(f"give 1 to {_MOST_PRESSES} buttons")
        pad = self._ctx.game.clock.emulator.buttons
        if lacking := [button for button in buttons if button not in pad]:
            raise BadInput(f"this console has no button {lacking[0]!r}; choose from {', '.join(pad)}")

        def action(ctx: MissionContext) -> None:
            for button in buttons:
                press(ctx.game, button)

        return action

    def probe_map(self, name: str | None = None) -> Json:
        """A map as text, with its exits, people and things. By default, the one that the player stands on."""
        game = self._ctx.game
        if name is None and not game.started():
            raise BadInput("no game has begun, so name a map")
        area = game.atlas.areas[game.position().map if name is None else name]
        return {
            "map": title(area.name),
            "drawing": probes.draw_text(game, area).splitlines(),
            "legend": LEGEND,
            "exits": list(dict.fromkeys(title(exit.to.map) for exit in area.exits)),
            "things": [{"name": thing.name, "role": thing.role, "cell": thing.place.cell} for thing in area.things],
        }

    def probe_encounters(self, map: str | None = None, species: str | None = None) -> Json:
        """What lives where: on one map, of one species, or everything."""
        game = self._ctx.game
        rows = probes.residents(game.atlas.areas if map is None else [game.atlas.areas[map]])
        wanted = None if species is None else game.dex.species[species].name
        return {"encounters": [row._asdict() for row in rows if wanted in (None, row.species)]}

    def probe_city(self, name: str) -> Json:
        """Visit a city's doors, healer, shops and gym, in a game of its own that plays the storyline that far."""
        survey = probes.survey_cities(self._cartridge, [name])
        return {"entries": [entry.model_dump(mode="json") for entry in survey.entries], "unreached": survey.unreached}

    def probe_ram(self, buttons: list[Button]) -> Json:
        """The addresses of work RAM that some presses change. The game is left as it was."""
        return {"changes": list(map(str, probes.find_changes(self._ctx, self._pressing(buttons))))}

    def list_checkpoints(self) -> Json:
        """The names that `load_checkpoint` takes, oldest first."""
        return {"checkpoints": [*self._stored, *self._saved]}

    def save_checkpoint(self, name: str) -> Json:
        """Remember the game under a name, until the server ends."""
        if not 0 < len(name) <= _LONGEST_NAME:
            raise BadInput(f"a checkpoint's name has 1 to {_LONGEST_NAME} characters")
        clock, progress = self._ctx.game.clock, self._ctx.progress
        packed = zlib.compress(clock.emulator.save_state(), 1)
        self._saved[name] = _Saved(clock.frame, dict(progress.done), dict(progress.counts), packed)
        if len(self._saved) > _MOST_CHECKPOINTS:
            del self._saved[list(self._saved)[1]]  # the oldest but the start
        return {"saved": name, "frame": clock.frame}

    def load_checkpoint(self, name: str) -> Json:
        """Put the game, and the list of goals that are done, back to a checkpoint."""
        saved: _Saved | Checkpoint
        if name in self._saved:
            saved, state = self._saved[name], zlib.decompress(self._saved[name].packed)
        elif name in self._stored and (stored := Checkpoint.read(self._stored[name])) is not None:
            saved, state = stored
        else:
            raise BadInput(f"there is no sound checkpoint {name[:_LONGEST_NAME]!r}; list_checkpoints has the names")
        progress = self._ctx.progress
        self._ctx.game.clock.restore(state, saved.frame)
        progress.done, progress.counts, progress.foe = dict(saved.done), Counter(saved.counts), None
        progress.remembered.clear()
        return self.state()


def _signature(kind: type) -> str:
    parameters = inspect.signature(kind).parameters.values()
    shown = (
        p.name if p.default is p.empty else f"{p.name}={p.default!r}" for p in parameters if p.name != "max_retries"
    )
    return f"({', '.join(shown)}) {' '.join((kind.__doc__ or '').split())}"


def _built(value: object, depth: int = 0) -> object:
    """Only the classes of `ledgehop.goals` are ever called."""
    if not isinstance(value, dict) or "type" not in value:
        return value
    if depth > _DEEPEST:
        raise BadInput(f"a goal is nested at most {_DEEPEST} deep")
    kind = _CLASSES[str(value["type"])]
    try:
        given: dict[str, Any] = {name: _built(each, depth + 1) for name, each in value.items() if name != "type"}
        steps = given.pop("steps", ()) if kind is goals.ChainGoal else ()
        return kind(*(_built(step, depth + 1) for step in steps), **given)
    except TypeError as error:
        raise BadInput(f"{error}; it takes {_signature(kind)}") from None
