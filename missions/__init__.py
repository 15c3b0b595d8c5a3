"""Storylines: one short file a mission, and a `MISSION_SEQUENCE` a game."""

from ledgehop import require_full_name
from ledgehop.missions.loading import Mission, check_mission, load_mission
from ledgehop.missions.storylines import storyline
from ledgehop.missions.tunable import any_order, choice, maybe, number

__all__ = ["Mission", "any_order", "check_mission", "choice", "load_mission", "maybe", "number", "storyline"]

require_full_name(__name__)
