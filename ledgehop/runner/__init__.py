"""Runs missions, with retries, checkpoints and a trace."""

from ledgehop.runner.mission import run_mission
from ledgehop.runner.run import open_run
from ledgehop.tools.dialogue.context import MissionContext

__all__ = ["MissionContext", "open_run", "run_mission"]
