"""The benchmark's situations. They are set up by playing the cartridge's own storyline, with buttons alone."""

from collections.abc import Callable, Collection, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace

from ledgehop.agents.by_buttons import press
from ledgehop.agents.descriptions import Frame, frame_of
from ledgehop.agents.pilot import Pilot
from ledgehop.agents.scripted import scripted_choice
from ledgehop.agents.settings import ModeName
from ledgehop.core.battle import BattleKind
from ledgehop.core.dex import Item, ItemKind
from ledgehop.core.errors import GoalFailed
from ledgehop.core.game import Readings
from ledgehop.core.maps import Area, Habitat, Role, Thing
from ledgehop.core.names import title
from ledgehop.core.prompts import BattleTurn, Free
from ledgehop.goals import Goal, HealGoal, NavigateGoal
from ledgehop.goals.chains import unchained
from ledgehop.goals.objective import Objective, wild_places
from ledgehop.missions import Mission
from ledgehop.runner import run_mission
from ledgehop.runner.memory_checkpoints import MemoryCheckpoints
from ledgehop.tools import Destination, MissionContext, back_out, go
from ledgehop.tools.activities.shopping import on_sale, open_shops
from ledgehop.tools.menus.party import owned
from ledgehop.tools.navigation.safe_travel import healers, is_rested

SITUATIONS = ("leave-house", "leave-room", "buy-balls", "win-battle", "heal", "tasks", "describe")

_MOST_ACTIONS, _PRESSES_AT_A_COUNTER, _BALLS, _LEVELS, _WAYS_OUT = 200, 3, 4, 2, 4


class Start:
    """A moment of the game to go back to, with all that the run knew then."""

    def __init__(self, ctx: MissionContext) -> None:
        self._game, self._progress = MemoryCheckpoints(ctx), deepcopy(ctx.progress)

    def restore(self, ctx: MissionContext) -> None:
        self._game.reload(ctx)
        ctx.progress = deepcopy(self._progress)


@dataclass(frozen=True)
class Situation:
    name: str
    """One of `SITUATIONS`."""
    mode: ModeName
    objective: Objective
    """In `goals` mode, its words are the task."""
    decisions: int
    start: Start
    is_met: Callable[[], bool]
    is_lost: Callable[[], bool] = lambda: False


class Stage:
    """Plays from power-on. Every name in a situation is the cartridge's own, so any game can be the stage."""

    def __init__(self, ctx: MissionContext, missions: Sequence[Mission], names: Collection[str]) -> None:
        self._ctx, self._game, self._missions = ctx, ctx.game, missions
        self.frames: list[Frame] = []
        """Screens that were met on the way."""
        self.situations: list[Situation] = []
        for situation in self._play():
            self.situations += [situation] * (situation.name in names)
            if situation.name != "tasks" and {each.name for each in self.situations} == set(names):
                break

    def _play(self) -> Iterator[Situation]:
        ctx, game, opening = self._ctx, self._game, self._missions[0]
        run_mission(opening.goals[:1], ctx, opening.name)
        outside = Destination("outside", maps=tuple(area.name for area in game.atlas.areas if area.outdoors))
        leaving = Objective("leave the house", outside)
        if self._here().outdoors or not self._lets_out(leaving):  # as where a game begins in a lorry
            run_mission(opening.goals, ctx, opening.name)
        if self._here().outdoors:
            go(ctx, healers(ctx))
        yield from self._in_the_house(leaving)
        run_mission(opening.goals, ctx, opening.name)
        self._photograph()
        begun, starter = Start(ctx), game.party()[0]
        clerk, ball = self._play_to_a_shop()
        town = game.atlas.areas[game.atlas.areas[clerk.place.map].outside]
        self._see_to(NavigateGoal(town.name))
        self._photograph()
        balls = _balls(game)
        shopping = Objective.shop(ctx, {ball: game.bag().get(ball, 0) + 1}, None)
        yield Situation("buy-balls", "actions", shopping, 5, Start(ctx), lambda: _balls(game) > balls)
        signs = Destination.nearest("a sign", (thing for thing in town.things if thing.role is Role.FIXTURE))
        if signs.things and ctx.router.plan(signs) is not None:
            self._look_in_at(signs)
        self._look_in_at(Destination.thing(clerk))
        self._look_in_at(healers(ctx))
        self._see_to(HealGoal())
        yield self._in_a_battle()
        meadow = self._here()
        yield self._hurt_in(town)

        def task(words: str, is_met: Callable[[], bool]) -> Situation:
            return Situation("tasks", "goals", Objective(words), 2, begun, is_met)

        prey = next(each.species for each in meadow.encounters if each.habitat is Habitat.LAND)
        level = starter.level + _LEVELS
        yield task(f"catch a {prey.name}", lambda: any(each.species is prey for each in owned(game)[1:]))
        yield task(f"buy {_BALLS} {ball.name}s", lambda: game.bag().get(ball, 0) >= _BALLS)
        yield task(
            f"train my starter to level {level}",
            lambda: any(each.identity == starter.identity and each.level >= level for each in owned(game)),
        )
        yield task(f"go to {title(meadow.name)}", lambda: self._here() is meadow)

    def _lets_out(self, leaving: Objective) -> bool:
        """Whether `scripted` gets outdoors from here in time. The game is put back afterwards."""
        ctx, start, pilot = self._ctx, Start(self._ctx), Pilot(self._ctx)
        for _ in range(_WAYS_OUT):
            pilot.take(scripted_choice(ctx, pilot, pilot.offers(), leaving))
            if is_out := self._here().outdoors:
                break
        start.restore(ctx)
        return is_out

    def _in_the_house(self, leaving: Objective) -> Iterator[Situation]:
        ctx, room = self._ctx, self._here()
        self._photograph()
        yield Situation("leave-house", "actions", leaving, _WAYS_OUT, Start(ctx), lambda: self._here().outdoors)
        leaving = Objective("leave the room", Destination.out_of(room))
        yield Situation("leave-room", "buttons", leaving, 15, Start(ctx), lambda: self._here() is not room)

    def _play_to_a_shop(self) -> tuple[Thing, Item]:
        """Along the storyline, until a shop that sells balls can be reached."""
        ctx = self._ctx
        goals = ((mission.name, goal) for mission in self._missions[1:] for goal in unchained(mission.goals))
        for name, goal in goals:
            sellers = {
                clerk: min(balls, key=lambda ball: ball.price)
                for clerk in open_shops(ctx)
                if (balls := [item for item in on_sale(ctx, clerk) if item.kind is ItemKind.BALL])
            }
            if (route := ctx.router.plan(Destination.nearest("a shop", sellers))) is not None:
                return next(each for each in sellers.items() if each[0].place.map == route.legs[-1].start.map)
            run_mission([goal], ctx, name)
        raise GoalFailed("the storyline leads to no shop that sells balls")

    def _look_in_at(self, counter: Destination) -> None:
        go(self._ctx, counter)
        self._photograph()
        for _ in range(_PRESSES_AT_A_COUNTER):
            press(self._game, "a")
            self._photograph()
        back_out(self._ctx)

    def _in_a_battle(self) -> Situation:
        ctx, game = self._ctx, self._game

        def is_wild() -> bool:
            battle = game.battle()
            return isinstance(game.prompt(), BattleTurn) and battle is not None and battle.kind is BattleKind.WILD

        self._roam(is_wild)
        self._photograph()
        before = _experience(game)
        winning = Objective("win this battle", training=True)
        won = Situation("win-battle", "actions", winning, 8, Start(ctx), lambda: _experience(game) > before)
        return replace(won, is_lost=lambda: not game.in_battle())

    def _hurt_in(self, town: Area) -> Situation:
        ctx, game = self._ctx, self._game
        self._roam(lambda: isinstance(game.prompt(), Free) and not is_rested(ctx))
        self._photograph()
        self._see_to(NavigateGoal(town.name))
        if is_rested(ctx):
            return self._hurt_in(town)
        blackouts = ctx.progress.counts["blackouts"]

        def has_blacked_out() -> bool:
            return ctx.progress.counts["blackouts"] > blackouts

        def is_healed() -> bool:
            return is_rested(ctx) and not has_blacked_out()

        return Situation("heal", "actions", HealGoal().objective(ctx), 4, Start(ctx), is_healed, has_blacked_out)

    def _roam(self, until: Callable[[], bool]) -> None:
        """Look for wild Pokémon and fight them, as `scripted` would."""
        ctx, pilot = self._ctx, Pilot(self._ctx)
        training = Objective("train", wild_places(ctx), training=True)
        for _ in range(_MOST_ACTIONS):
            if until():
                return
            pilot.take(scripted_choice(ctx, pilot, pilot.offers(), training))
        raise GoalFailed("no wild battle could be set up")

    def _see_to(self, goal: Goal) -> None:
        run_mission([goal], self._ctx, f"stage_{self._game.clock.frame}")

    def _here(self) -> Area:
        return self._game.atlas.areas[self._game.position().map]

    def _photograph(self) -> None:
        if (frame := frame_of(self._game)) is not None and frame.image not in (each.image for each in self.frames):
            self.frames.append(frame)


def _balls(game: Readings) -> int:
    return sum(count for item, count in game.bag().items() if item.kind is ItemKind.BALL)


def _experience(game: Readings) -> int:
    return sum(pokemon.exp for pokemon in game.party())
