"""Lets a language model, or a baseline, steer: by goals, by offered actions or by single buttons."""

from ledgehop.agents.offers import Offer, OfferKind
from ledgehop.agents.pilot import Outcome, Pilot

__all__ = ["Offer", "OfferKind", "Outcome", "Pilot"]
