"""Lets a language model, or a baseline, steer: by goals, by offered actions or by single buttons."""

from ledgehop.agents.agent import Ending, run_agent
from ledgehop.agents.lessons import draw_lessons
from ledgehop.agents.models import Baseline, Model, Question, Reply, Stopped
from ledgehop.agents.objectives import Objectives
from ledgehop.agents.offers import Offer, OfferKind
from ledgehop.agents.pilot import Outcome, Pilot
from ledgehop.agents.presses import Presses
from ledgehop.agents.rescue import Rescuer
from ledgehop.agents.scripted import scripted_choice
from ledgehop.agents.servers import ServedModel
from ledgehop.agents.settings import Settings
from ledgehop.goals.objective import Objective

__all__ = [
    "Baseline",
    "Ending",
    "Model",
    "Objective",
    "Objectives",
    "Offer",
    "OfferKind",
    "Outcome",
    "Pilot",
    "Presses",
    "Question",
    "Reply",
    "Rescuer",
    "ServedModel",
    "Settings",
    "Stopped",
    "draw_lessons",
    "run_agent",
    "scripted_choice",
]
