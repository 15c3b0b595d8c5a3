"""The `buttons` mode: one press a decision, and nothing else."""

from random import Random

from ledgehop.agents.advisers import Scene, next_steps
from ledgehop.agents.models import Question
from ledgehop.agents.observation import surroundings
from ledgehop.agents.schemas import Json, one_of
from ledgehop.agents.session import FINISH, Session
from ledgehop.core.clock import MINUTE
from ledgehop.core.emulator import BASIC_BUTTONS, Button
from ledgehop.core.game import Game
from ledgehop.core.maps import Direction
from ledgehop.core.prompts import Busy, Choice, Evolving, Free, Naming, SendOut, Shop, Text, Topic
from ledgehop.goals.objective import Objective
from ledgehop.runner.report import reading
from ledgehop.runner.umpire import Umpire

_INSTRUCTIONS = (
    f'You play Pokémon, one press at a time. Give the button in "button": {", ".join(BASIC_BUTTONS)}. '
    "The arrows walk one step or move a cursor; a talks, reads on and confirms; b backs out."
)
_HOLD_FRAMES, _LOOK_FRAMES = 8, 5
_LONGEST_WAIT, _EVOLUTION_FRAMES = MINUTE, 120


def press(game: Game, button: Button) -> None:
    """Press once, then wait with the pad let go until the game asks again. `Game.wait` may hold a brake."""
    clock = game.clock
    clock.tick(_HOLD_FRAMES, (button,))
    steady = 0
    for waited in range(0, _LONGEST_WAIT, _LOOK_FRAMES):
        clock.tick(_LOOK_FRAMES)
        prompt = game.prompt()
        passing = isinstance(prompt, Busy) or (isinstance(prompt, Evolving) and waited < _EVOLUTION_FRAMES)
        steady = 0 if passing else steady + 1
        if steady == 2:  # a map's script may yet stop a player who looks free
            if isinstance(prompt, Text | Choice):
                game.wait()  # returns at once, and passes the text on to the trace
            return


class ByButtons:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._umpire, self._judged_to = Umpire(session.ctx), 0

    def step(self) -> None:
        self._session.decide(self.question(), lambda answer: answer["button"], self._act)

    def question(self) -> Question:
        session, objective = self._session, self._session.objective()
        return session.question(
            _INSTRUCTIONS,
            objective,
            surroundings(session.ctx.game),
            lambda dice: {"button": self._scripted(objective, dice)},
            button=one_of([*BASIC_BUTTONS, *[FINISH] * session.may_finish]),
        )

    def _act(self, answer: Json) -> str:
        if answer["button"] == FINISH:
            return self._session.finish()
        game = self._session.ctx.game
        before = reading(game)
        if game.clock.frame != self._judged_to:  # after a resume, a reload, or a person's play
            self._umpire = Umpire(self._session.ctx)
            self._umpire.look()
        with self._session.presses.by("model"):
            press(game, answer["button"])
        self._umpire.look()
        after, self._judged_to = reading(game), game.clock.frame
        if after.get("position") != before.get("position") and game.started():
            return f"now at {after['position']}"
        return "pressed" if after != before or not isinstance(game.prompt(), Free) else "nothing happened"

    def _scripted(self, objective: Objective | None, dice: Random) -> Button:
        """Follow the route, back out of menus, and agree to all else. It sees no cursor, so it does not shop."""
        session, ctx, game = self._session, self._session.ctx, self._session.ctx.game
        if objective is not None and objective.wares:
            later = (step.goal.objective(ctx) for step in session.objectives.ahead() if step.milestone)
            objective = next(later, None)
        destination = objective.destination if objective is not None and session.has("route") else None
        match game.prompt():
            case Free():
                route = None if destination is None else ctx.router.plan(destination)
                if route is not None and (steps := next_steps(Scene(game, ctx.router, destination), route)):
                    return steps[0].button
                arrived = route is not None and destination is not None and destination.things
                return "a" if arrived else dice.choice(list(Direction)).button
            case Naming():
                return dice.choice(("a", "start"))
            case Choice(Topic.MENU, _, ()) if (battle := game.battle()) is not None:  # the moves
                return "a" if 0 in battle.me.usable else dice.choice(("a", "down"))
            case SendOut():
                return dice.choice(("a", "down"))
            case Choice(Topic.QUESTION):  # some begin with the cursor on no, and come again until it is yes
                return dice.choice(("a", "a", "a", "up"))
            case Choice(Topic.NICKNAME | Topic.MENU) | Shop():
                return "b"
        return "a"
