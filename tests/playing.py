"""Small steps of play for the contract suite. None knows which game it plays."""

from ledgehop.core.battle import Fight
from ledgehop.core.dex import Effect, Status
from ledgehop.core.maps import Place, Terrain
from ledgehop.core.prompts import (
    BattleTurn,
    Text,
    Title,
)
from ledgehop.tools import Destination, travel


def cheapest(game, kind):
    """One that lies loose in the bag, where there is any."""
    sold = [item for item in game.dex.items if item.kind is kind and item.price]
    return min(sold, key=lambda item: (bool(item.pocket), item.price))


def read_on(game):
    while isinstance(prompt := game.wait(), Text | Title):
        game.advance()
    return prompt


def memory(game):
    return game.clock.emulator.read(game.work_ram.start, len(game.work_ram))


def visit(ctx, role):
    return travel(ctx, Destination.nearest(role, ctx.game.atlas.things(role)))


def predicted_step(game, direction):
    """Where the atlas says that a step ends. None where a script or a walker has a say."""
    here = game.position()
    area, ahead = game.atlas.areas[here.map], direction.of(here.cell)
    walkers = [cell for thing, cell in game.actors().items() if thing.wanders]
    guarded = [cell for barrier in area.barriers if not barrier.open_when.holds(game) for cell in barrier.cells]
    if ahead in guarded or any(abs(x - ahead[0]) + abs(y - ahead[1]) <= 2 for x, y in walkers):
        return None
    if doors := [exit for exit in area.exits if exit.cell in (here.cell, ahead) and not exit.automatic]:
        pushed = (exit.to for exit in doors if exit.cell == here.cell and exit.push is direction)
        return next(pushed, None)
    if (here.cell, direction) in area.leaps:
        return Place(here.map, *area.leaps[here.cell, direction])
    solid = area.at(ahead) not in (Terrain.FLOOR, Terrain.WILD) or ahead in game.actors().values()
    if solid or (here.cell, ahead) in area.cliffs:
        return here
    return next((exit.to for exit in area.exits if exit.cell == ahead), Place(here.map, *ahead))


def reachable_areas(ctx):
    frames_to = ctx.router.survey()
    near = {area: frames for area in ctx.game.atlas.areas if (frames := frames_to(Destination.area(area))) is not None}
    return sorted(near, key=near.get)


def harmless_moves(game):
    return [move.name for move in game.dex.moves if move.stat is not None and not move.power][:2]


def meet(ctx, stage, level=5):
    """A wild foe that sleeps through the next few turns."""
    species = max(ctx.game.dex.species, key=lambda species: species.catch_rate)
    stage.wild_battle(species.name, level)
    assert read_on(ctx.game) == BattleTurn()
    stage.in_battle(mine=False, status=Status.ASLEEP)
    return species


def win_a_level(ctx, stage, species, level):
    """With four plain attacks, so that a new move needs room."""
    game = ctx.game
    taught = {move for _, move in species.learnset}
    moves = [
        m for m in game.dex.moves if m.power > 1 and m.effect is Effect.NONE and not m.permanent and m not in taught
    ]
    stage.party((species.name, level - 1, [move.name for move in moves[:4]])).about_to_level(0)
    meet(ctx, stage, 2)
    while (prompt := read_on(game)) == BattleTurn():
        game.order(Fight(0))
    return prompt
