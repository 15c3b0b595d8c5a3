"""Finding wild Pokémon, and catching them."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial

from ledgehop.core.conditions import AnyOf, ItemCondition
from ledgehop.core.dex import Item, ItemKind, Species, Status
from ledgehop.core.errors import GoalFailed, Impossible
from ledgehop.core.game import Readings
from ledgehop.core.maps import Area, Cell, Direction, Encounter, Habitat, Place, Stance, Terrain
from ledgehop.core.names import title
from ledgehop.core.state import Pokemon
from ledgehop.tools.activities.collecting import keep_balls, keep_room, lacking, rest_catcher
from ledgehop.tools.activities.prize_money import NOBODY_PAYS, earn
from ledgehop.tools.activities.shopping import on_sale, open_shops, spending_money, stock_up
from ledgehop.tools.activities.storage import fetch_item, make_box_room
from ledgehop.tools.autobattle import chance_per_encounter
from ledgehop.tools.dialogue.context import MissionContext
from ledgehop.tools.dialogue.loop import settle
from ledgehop.tools.dialogue.policy import Policy
from ledgehop.tools.dialogue.spending import is_ordinary_ball, spendable
from ledgehop.tools.knowledge import Knowledge
from ledgehop.tools.menus.bag import of_kind
from ledgehop.tools.menus.party import owned, use_item, with_the_policys_lead
from ledgehop.tools.navigation.repels_and_bicycle import dismount, mount
from ledgehop.tools.navigation.safe_travel import go, recover, rest_before_leaving
from ledgehop.tools.navigation.survival import mind_the_party
from ledgehop.tools.pathfinding.destinations import Destination
from ledgehop.tools.pathfinding.grid import WALK_FRAMES
from ledgehop.tools.pathfinding.router import NoRoute

__all__ = [
    "HuntingGround",
    "best_ground",
    "can_cure_poison",
    "catch",
    "ground_for",
    "hunting_grounds",
    "meet_wild",
    "poison_chance",
    "require_allowed",
    "stock_antidotes",
    "stock_balls",
]

_PACES = 40
_MOST_ROUNDS = 60
_BATTLE_FRAMES = 500
_CAST_FRAMES = 700
_SAFARI_TOLL = 1.5
"""By what factor the fee and the ways back in lengthen a hunt."""
_LEAST_CHANCE = 0.01
_MOST_CHANCES = 40
_BALLS_TO_BUY, _MOST_BALLS_TO_BUY = 6, 24
"""On a hunt's first trip to the shop, and at most: each further trip buys twice as many."""
_ANTIDOTES, _NEAR_SHOP_FRAMES = 3, 1200
_HUNTING_HEALTH = 0.4


@dataclass(frozen=True)
class HuntingGround:
    """A map's grass, its water, or its water with one rod."""

    area: Area
    habitat: Habitat
    rod: Item | None = None

    @property
    def encounters(self) -> list[Encounter]:
        return [each for each in self.area.encounters if each.habitat is self.habitat and each.rod is self.rod]

    @property
    def search_frames(self) -> float:
        """From one encounter to the next."""
        return _CAST_FRAMES if self.rod else WALK_FRAMES / self.area.encounter_rates[self.habitat]

    def quarry(self, wanted: Collection[Species], min_level: int = 0) -> list[Encounter]:
        return [each for each in self.encounters if each.species in wanted and each.level >= min_level]

    def catches_an_encounter(self, game: Readings, quarry: Collection[Encounter]) -> float:
        chance = partial(chance_per_encounter, game, safari=self.area.safari)
        return sum(each.share * max(chance(each.species, each.level), _LEAST_CHANCE) for each in quarry)

    def frames_to_catch(self, game: Readings, wanted: Collection[Species], min_level: int = 0) -> float:
        """What a hunt is likely to take, once the player is here. One of the species has to live here."""
        frames = (self.search_frames + _BATTLE_FRAMES) * (_SAFARI_TOLL if self.area.safari else 1)
        return frames / self.catches_an_encounter(game, self.quarry(wanted, min_level))

    def destination(self) -> Destination:
        area = self.area
        if self.rod is not None:
            banks = (stance for cell in area.cells(Terrain.WATER) for stance in area.stances(cell))
            stances = [stance for stance in banks if area.at(stance.place.cell) is not Terrain.WATER]
        else:
            stances = [Stance(Place(area.name, *cell)) for cell in sorted(self.cells) if self.ways_from(cell)]
        return Destination(f"the wild Pokémon of {title(area.name)}", stances=tuple(stances))

    @cached_property
    def cells(self) -> set[Cell]:
        """Where a step may bring an encounter."""
        area, terrain = self.area, Terrain.WILD if self.habitat is Habitat.LAND else Terrain.WATER
        return set(area.cells(terrain)) - area.shallows - {exit.cell for exit in area.exits}

    def ways_from(self, cell: Cell) -> list[Direction]:
        """The directions in which to pace to and fro."""
        ways = Direction if cell in self.cells else ()
        return [way for way in ways if way.of(cell) in self.cells and (cell, way.of(cell)) not in self.area.cliffs]


def hunting_grounds(ctx: MissionContext, areas: Sequence[Area] | None = None) -> list[HuntingGround]:
    """All that the player has the rod for."""
    grounds = (
        HuntingGround(area, each.habitat, each.rod)
        for area in (ctx.game.atlas.areas if areas is None else areas)
        for each in area.encounters
        if each.rod is None or each.rod in ctx.game.bag()
    )
    return list(dict.fromkeys(grounds))


def best_ground(
    ctx: MissionContext, grounds: Sequence[HuntingGround], frames_there: Callable[[HuntingGround], float]
) -> HuntingGround:
    """The quickest, counting the way there. If none is reachable, the error says what the best one needs."""
    usable = [each for each in grounds if each.area.wild_needs is None or each.area.wild_needs.holds(ctx.game)]
    if not usable:
        needs = grounds[0].area.wild_needs
        raise NoRoute(
            f"the wild Pokémon of {title(grounds[0].area.name)} need the {needs}", [needs] if needs is not None else []
        )
    grounds = usable
    if len(grounds) == 1:
        return grounds[0]
    frames_to = ctx.router.survey()
    near = [(ground, frames) for ground in grounds if (frames := frames_to(Destination.area(ground.area))) is not None]
    best, least = None, float("inf")
    for ground, at_least in sorted(((g, frames + frames_there(g)) for g, frames in near), key=lambda pair: pair[1]):
        if (
            at_least < least
            and (way := frames_to(ground.destination())) is not None
            and way + frames_there(ground) < least
        ):
            best, least = ground, way + frames_there(ground)
    if best is None:
        raise ctx.router.explain(
            replace(grounds[0].destination(), stances=tuple(s for g in grounds for s in g.destination().stances))
        )
    return best


def meet_wild(ctx: MissionContext, ground: HuntingGround, reach: Callable[[], object]) -> None:
    """Pace or fish until a battle has been fought. `reach` takes the player to the ground whenever they are off it."""
    game, counts = ctx.game, ctx.progress.counts
    mind_the_party(ctx)
    if ctx.intent.collecting and (newcomers := lacking(game, ground.encounters)):
        with suppress(Impossible, NoRoute):  # the goal at hand goes on without them
            _get_ready_for(ctx, ground, newcomers)
    battles = counts["battles"]
    for _ in range(_MOST_ROUNDS):
        if ground.rod is not None or not (steps := _paces(ctx, ground)):
            reach()
            steps = _paces(ctx, ground)
        if counts["battles"] == battles and ground.rod is not None:
            use_item(ctx, ground.rod)
        elif counts["battles"] == battles:
            if not ground.area.footpaths.isdisjoint(ground.cells):
                dismount(ctx)
            elif steps and (ctx.intent.collecting or ctx.intent.where is not None):
                mount(ctx, ground.area)
            game.walk(steps)
            game.idle(0 if steps else 60)
            settle(ctx)
        if counts["battles"] != battles:
            return
    raise GoalFailed(f"no wild Pokémon appears in {title(ground.area.name)}")


def _get_ready_for(ctx: MissionContext, ground: HuntingGround, quarry: Collection[Encounter]) -> None:
    if ctx.intent.collecting and ctx.intent.ball is None and not ground.area.safari:
        keep_balls(ctx, quarry)
    if len(ctx.game.party()) >= ctx.game.limits.party:
        make_box_room(ctx)


def _paces(ctx: MissionContext, ground: HuntingGround) -> list[Direction]:
    """To and fro between this cell and one beside it."""
    here = ctx.game.position()
    ways = ground.ways_from(here.cell) if here.map == ground.area.name else []
    if not ways:
        return []
    avoided = {cell for cell, _ in ctx.router.obstacles().here(ground.area).cells}
    way = min(ways, key=lambda way: way.of(here.cell) in avoided)
    return [way, way.opposite] * (_PACES // 2)


def _is_to_throw(ctx: MissionContext, item: Item, named: Item | None) -> bool:
    """The ball that is named, or else any ordinary one."""
    return item is named if named is not None else is_ordinary_ball(ctx, item)


def _has_balls(ctx: MissionContext, named: Item | None) -> bool:
    return any(_is_to_throw(ctx, item, named) for item in ctx.game.bag())


def stock_balls(ctx: MissionContext, count: int = _BALLS_TO_BUY, named: Item | None = None) -> None:
    """With no ball to throw in the bag, take some out of the PC, or else buy the nearest on sale."""
    if _has_balls(ctx, named):
        return
    if stored := {item: held for item, held in ctx.game.stored_items().items() if _is_to_throw(ctx, item, named)}:
        fetch_item(ctx, ball := max(stored, key=stored.__getitem__), min(stored[ball], ctx.game.limits.stack))
    else:
        _buy_balls(ctx, count, named)


def _buy_balls(ctx: MissionContext, count: int, named: Item | None) -> None:
    """A trip is worth making for half of them. A player who is poorer earns the price of all, if anybody pays."""
    offers = _balls_on_sale(ctx, named)
    cheapest, fewest = min(ball.price for ball in offers), count // 2
    if spending_money(ctx) < fewest * cheapest:
        earn(ctx, lambda: spending_money(ctx) >= count * cheapest, rematch=spending_money(ctx) < cheapest)
        offers = _balls_on_sale(ctx, named)
    money = spending_money(ctx)
    if not (within_means := {ball: min(money // ball.price, count) for ball in offers if ball.price <= money}):
        raise Impossible(f"the bag has no {named.name if named else 'balls'}, and ¥{money} buys none; {NOBODY_PAYS}")
    enough = min(fewest, max(within_means.values()))
    worthwhile = (ball for ball, bought in within_means.items() if bought >= enough)
    stock_up(ctx, {min(worthwhile, key=lambda ball: (offers[ball], -within_means[ball], -ball.power)): count})


def _balls_on_sale(ctx: MissionContext, named: Item | None) -> dict[Item, int]:
    """One kind or more, each with the frames to the nearest shop that has it."""
    sellers = [
        (clerk, item)
        for clerk in open_shops(ctx)
        for item in on_sale(ctx, clerk)
        if _is_to_throw(ctx, item, named) and item.price
    ]
    if not sellers:
        later = any(_is_to_throw(ctx, item, named) for clerk in ctx.locations.clerks() for item in clerk.stock)
        lacking = named.name if named else "balls"
        raise Impossible(f"the bag has no {lacking}, and no shop {'sells any yet' if later else 'ever sells any'}")
    frames_to = ctx.router.survey()
    ways = [(frames, ball) for clerk, ball in sellers if (frames := frames_to(Destination.thing(clerk))) is not None]
    if not ways:
        raise ctx.router.explain(Destination.nearest("a shop that sells balls", (clerk for clerk, _ in sellers)))
    return {ball: min(frames for frames, each in ways if each is ball) for _, ball in ways}


def poison_chance(foe: Pokemon) -> float:
    """For each turn that a wild Pokémon gets."""
    chances = [move.accuracy * move.chance * (move.inflicts is Status.POISONED) for move, _ in foe.moves]
    return sum(chances) / max(len(chances), 1)


def can_cure_poison(ctx: MissionContext) -> bool:
    return any(Status.POISONED in item.cures for item in spendable(ctx))


def stock_antidotes(ctx: MissionContext, ground: HuntingGround) -> None:
    """Before a stay among poisonous Pokémon, if a shop is near: poison on the long walk back is a common blackout."""
    game = ctx.game
    foes = (game.rules.typical(each.species, each.level) for each in ground.encounters)
    if can_cure_poison(ctx) or not any(map(poison_chance, foes)):
        return
    cure = min(
        (item for item in game.dex.items if Status.POISONED in item.cures), key=lambda item: item.price, default=None
    )
    sellers = Destination.nearest("a shop", (clerk for clerk in open_shops(ctx) if cure in on_sale(ctx, clerk)))
    route = ctx.router.plan(sellers) if sellers.things and game.bag_room() else None
    if cure is not None and route is not None and route.frames < _NEAR_SHOP_FRAMES:
        stock_up(ctx, {cure: _ANTIDOTES})


def _last_resort(ctx: MissionContext) -> Item | None:
    """A Master Ball, if it may be used and there is no other."""
    balls = of_kind(ctx, ItemKind.BALL)
    if not ctx.permissions.master_ball or ctx.intent.collecting or any(is_ordinary_ball(ctx, ball) for ball in balls):
        return None
    return next((ball for ball in balls if not ball.price), None)


def catch(
    ctx: MissionContext,
    wanted: Sequence[Species],
    areas: Sequence[Area] | None = None,
    *,
    habitat: Habitat | None = None,
    policy: Policy | None = None,
    ball: Item | None = None,
    rod: Item | None = None,
    min_level: int = 0,
) -> None:
    """Catch one of some species, wherever that is quickest. A `ball` that is named is fetched or bought.

    With a `rod`, no other is cast. One below `min_level` is run from.
    """
    with ctx.using(policy), with_the_policys_lead(ctx):
        ground = ground_for(ctx, wanted, areas, habitat, ball, rod, min_level)
        _hunt(ctx, ground, wanted, ball, min_level)


def ground_for(
    ctx: MissionContext,
    wanted: Sequence[Species],
    areas: Sequence[Area] | None,
    habitat: Habitat | None,
    named: Item | None,
    rod: Item | None,
    min_level: int = 0,
    passing: Callable[[Area, Encounter], float] = lambda *_: 1.0,
) -> HuntingGround:
    """`passing` gives the share of an encounter's Pokémon that will do."""
    game = ctx.game

    def share(ground: HuntingGround) -> float:
        quarry = ground.quarry(wanted, min_level)
        return sum(each.share * passing(ground.area, each) for each in quarry) / (sum(e.share for e in quarry) or 1)

    homes = Knowledge.of(game).homes(*(species.name for species in wanted)) if areas is None else areas
    grounds = [each for each in hunting_grounds(ctx, homes) if habitat in (None, each.habitat)]
    grounds = [ground for ground in grounds if share(ground)]
    if not (grounds := [ground for ground in grounds if rod in (None, ground.rod)]):
        met = (each for area in homes for each in area.encounters if each.species in wanted and passing(area, each))
        rods = {each.rod.name for each in met if each.rod and each.level >= min_level}
        if rod is not None and not (rods := rods & {rod.name}):
            raise Impossible(f"the {rod.name} brings up no {wanted[0].name}{' there' if areas else ''}")
        where = " or ".join(title(area.name) for area in areas) if areas else f"{title(game.name)} as a wild Pokémon"
        if rods:
            raise NoRoute(f"{wanted[0].name} needs the {min(rods)}", [AnyOf(tuple(map(ItemCondition, sorted(rods))))])
        raise Impossible(
            f"{wanted[0].name} is not found in {where}{f' at level {min_level} or more' * (min_level > 0)}"
        )
    if named is not None and not (grounds := [ground for ground in grounds if not ground.area.safari]):
        raise Impossible(f"a {named.name} cannot be thrown where {wanted[0].name} lives")
    if not (allowed := [ground for ground in grounds if _rule_against(ctx, ground, wanted) is None]):
        require_allowed(ctx, grounds[0], wanted)
    return best_ground(ctx, allowed, lambda ground: ground.frames_to_catch(game, wanted, min_level) / share(ground))


def _rule_against(ctx: MissionContext, ground: HuntingGround, wanted: Sequence[Species]) -> str | None:
    """A challenge's name, if none of them may be caught there."""
    rules = [ctx.rulebook.rule_against_catch(each.species, ground.area) for each in ground.quarry(wanted)]
    return rules[0] if all(rules) else None


def require_allowed(ctx: MissionContext, ground: HuntingGround, wanted: Sequence[Species]) -> None:
    if rule := _rule_against(ctx, ground, wanted):
        species = ground.quarry(wanted)[0].species
        raise Impossible(f"under {rule}, no {species.name} may be caught in {title(ground.area.name)}")


def _hunt(
    ctx: MissionContext, ground: HuntingGround, wanted: Sequence[Species], named: Item | None, min_level: int
) -> None:
    game, quarry = ctx.game, ground.quarry(wanted, min_level)
    if ctx.router.plan(destination := ground.destination()) is None:  # before any money is spent
        raise ctx.router.explain(destination)

    def held() -> int:
        return sum(pokemon.species in wanted and pokemon.level >= min_level for pokemon in owned(game))

    before, stock = held(), _BALLS_TO_BUY
    if ctx.intent.collecting and not (ground.area.safari and game.atlas.areas[game.position().map].safari):
        keep_room(ctx, ground.area)
    if ctx.intent.collecting and not ground.area.safari:
        rest_catcher(ctx, quarry)
    rest_before_leaving(ctx)
    stock_antidotes(ctx, ground)
    ball = named or _last_resort(ctx)
    encounters = round(_MOST_CHANCES / ground.catches_an_encounter(game, quarry))
    for _ in range(encounters):
        require_allowed(ctx, ground, wanted)  # another may have used up the area's encounter
        with ctx.intending(ball=ball):
            _get_ready_for(ctx, ground, quarry)
        if not ground.area.safari and ball is named and not _has_balls(ctx, named):
            stock_balls(ctx, stock, named)
            stock = min(2 * stock, _MOST_BALLS_TO_BUY)
        recover(ctx, _HUNTING_HEALTH)
        if held() == before:  # one may have been caught on sight on the way
            with ctx.intending(catch=tuple(wanted), min_level=min_level, ball=ball):
                meet_wild(ctx, ground, partial(go, ctx, destination))
        if held() != before:
            return
    raise GoalFailed(f"no {wanted[0].name} stayed in a ball, in {encounters} encounters in {title(ground.area.name)}")
