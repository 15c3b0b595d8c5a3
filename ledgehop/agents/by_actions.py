"""The `actions` mode: the model picks among offers, and tools carry the pick out."""

from collections.abc import Sequence

from ledgehop.agents.models import Question
from ledgehop.agents.observation import section
from ledgehop.agents.offers import Offer
from ledgehop.agents.pilot import Pilot
from ledgehop.agents.schemas import Json, one_of
from ledgehop.agents.scripted import scripted_choice
from ledgehop.agents.session import FINISH, Session
from ledgehop.core.errors import Stuck

_INSTRUCTIONS = (
    'You play Pokémon. Pick the one action that helps most, and give it in "action" as it is listed, '
    "without what stands in square brackets."
)
_MOST_UNASKED = 20
"""So that a loop of lone offers, too, uses up the budget of decisions."""


class ByActions:
    def __init__(self, session: Session) -> None:
        self._session, self._unasked = session, 0
        rules = {rule: session.has(rule) for rule in ("healing", "repetition")}
        self.pilot = Pilot(session.ctx, trail=session.memory.trail, **rules)

    def step(self) -> None:
        offers = self.pilot.offers()
        if not offers:
            raise Stuck(f"nothing can be offered at {self._session.ctx.game.prompt()}")
        if len(offers) == 1 and self._unasked < _MOST_UNASKED:
            self._unasked += 1
            self._take_unasked(offers[0])
        else:
            self._unasked = 0
            self._session.decide(self.question(offers), lambda answer: answer["action"], lambda a: self._act(offers, a))

    def question(self, offers: Sequence[Offer]) -> Question:
        session, objective = self._session, self._session.objective()
        return session.question(
            _INSTRUCTIONS,
            objective,
            section("Actions", offers),
            lambda _: {"action": scripted_choice(session.ctx, self.pilot, offers, objective).key},
            action=one_of([*(offer.key for offer in offers), *[FINISH] * session.may_finish]),
        )

    def _act(self, offers: Sequence[Offer], answer: Json) -> str:
        if answer["action"] == FINISH:
            return self._session.finish()
        with self._session.presses.by("offers"):
            return self.pilot.take(next(offer for offer in offers if offer.key == answer["action"])).text

    def _take_unasked(self, offer: Offer) -> None:
        session = self._session
        with session.presses.by("offers" if self.pilot.resumes(offer) else "unasked"):
            outcome = self.pilot.take(offer)
        session.ctx.note("unasked", action=offer.key, outcome=outcome.text)
        if outcome.notable:
            session.remember(offer.key, outcome.text)
