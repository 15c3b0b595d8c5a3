"""How long an observation and its offers take to build: python benchmarks/offers.py red.gb

Timed in CPU time: every question of `scripted` on its way through the first two missions, and then a question of each
mode after every goal of the whole storyline. A question is all that a model is sent. It is built without the route
adviser, whose search is then timed by itself: after a goal, the objective is new and that search is at its longest.
"""

import argparse
import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Sequence

from ledgehop.agents import Baseline, Objectives, Presses, Settings, scripted_choice
from ledgehop.agents.advisers import ADVISERS, Scene
from ledgehop.agents.by_actions import ByActions
from ledgehop.agents.by_buttons import ByButtons
from ledgehop.agents.by_goals import ByGoals
from ledgehop.agents.session import Session
from ledgehop.agents.settings import ModeName
from ledgehop.cartridge import Cartridge, load_cartridge
from ledgehop.core.prompts import Free
from ledgehop.goals.chains import unchained
from ledgehop.missions import Mission, storyline
from ledgehop.runner import MissionContext, open_run, run_mission

TIMES: dict[str, list[float]] = defaultdict(list)


def timed(name: str, build: Callable[[], object]) -> None:
    began = time.thread_time()
    build()
    TIMES[name].append(1000 * (time.thread_time() - began))


def session(ctx: MissionContext, missions: Sequence[Mission], mode: ModeName, *, screen: bool = False) -> Session:
    settings = Settings(mode, screen=screen, without=frozenset({"route"}))
    return Session(ctx, Baseline("scripted"), settings, Objectives(ctx, missions, {}), Presses())


def advise_route(own: Session) -> object:
    objective = own.objective()
    return ADVISERS["route"](Scene(own.ctx.game, own.ctx.router, objective and objective.destination, stepwise=True))


def opening(cartridge: Cartridge, *, screen: bool) -> None:
    with open_run(cartridge) as ctx:
        own = session(ctx, storyline(cartridge.game)[:2], "actions", screen=screen)
        mode = ByActions(own)
        mode.pilot.take(mode.pilot.offers()[0])
        while (objective := own.objectives.current()) is not None:
            timed(f"actions{' with the screen' * screen}, the opening", lambda: mode.question(mode.pilot.offers()))
            timed("the route adviser, the opening", lambda: advise_route(own))
            mode.pilot.take(scripted_choice(ctx, mode.pilot, mode.pilot.offers(), objective))


def whole_game(cartridge: Cartridge) -> None:
    missions = storyline(cartridge.game)
    with open_run(cartridge) as ctx:
        sessions = [session(ctx, missions, mode) for mode in ("actions", "buttons", "goals")]
        actions, buttons, goals = ByActions(sessions[0]), ByButtons(sessions[1]), ByGoals(sessions[2])

        def look(_key: str) -> None:
            if isinstance(ctx.game.prompt(), Free):
                for each in sessions:
                    each.objectives.done.update(ctx.progress.done)
                timed("actions, after each goal", lambda: actions.question(actions.pilot.offers()))
                timed("buttons, after each goal", buttons.question)
                timed("goals, after each goal", goals.question)
                timed("the route adviser, after each goal", lambda: advise_route(sessions[0]))

        for mission in missions:
            run_mission(unchained(mission.goals), ctx, mission.name, look)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cartridge")
    cartridge = load_cartridge(parser.parse_args().cartridge)
    opening(cartridge, screen=False)
    opening(cartridge, screen=True)
    whole_game(cartridge)
    for name, times in TIMES.items():
        figures = statistics.median(times), statistics.quantiles(times, n=100, method="inclusive")[94], max(times)
        print(f"{name:40} {len(times):4} questions:", "median {:.1f}, 95th {:.1f}, most {:.1f} ms".format(*figures))


if __name__ == "__main__":
    main()
