"""Speaking first to a trainer whose sight the way has to cross, which is quicker than being seen."""

from collections.abc import Sequence

from ledgehop.core.maps import Area, Cell, Stance, Thing
from ledgehop.tools.pathfinding.boulders import distance
from ledgehop.tools.pathfinding.grid import SHUT, WALK_FRAMES, Step
from ledgehop.tools.pathfinding.obstacles import Tolls
from ledgehop.tools.pathfinding.router import Router

__all__ = ["first_watcher", "stance_to_challenge"]

_NOTICING_FRAMES = 45
"""The exclamation mark, less the time that it takes to stop, turn and speak."""


def first_watcher(watchers: Sequence[Thing], path: Sequence[Step]) -> Thing | None:
    """The one in whose sight the path leads soonest."""
    cells = (step.to for step in path if step.beneath is None)
    return next((trainer for cell in cells for trainer in watchers if cell in trainer.line_of_sight), None)


def stance_to_challenge(
    router: Router, area: Area, tolls: Tolls, start: Cell, path: Sequence[Step], trainer: Thing
) -> Stance | None:
    """Beside the trainer and out of sight, if going there and on to the path's end saves time."""
    if trainer.lurks or trainer.wanders or trainer.double or area.mechanism or tolls.beneath:
        return None
    sight, index = trainer.line_of_sight, router.grid(area).index
    beaten = tolls._replace(
        cells=tuple((cell, toll) for cell, toll in tolls.cells if toll == SHUT or cell not in sight)
    )
    end = index(path[-1].to)

    def frames_by(stance: Stance) -> int:
        cell = stance.place.cell
        return router.frames_from(area, tolls, start)[index(cell)] + router.frames_from(area, beaten, cell)[end]

    steps_to_player = distance(next(step.to for step in path if step.to in sight), trainer.place.cell) - 1
    when_seen = router.frames_from(area, beaten, start)[end] + _NOTICING_FRAMES + WALK_FRAMES * steps_to_player
    unseen = (stance for stance in area.stances_for(trainer) if stance.place.cell not in sight)
    return min((stance for stance in unseen if frames_by(stance) < when_seen), key=frames_by, default=None)
