"""`ledgehop status`."""

from typing import Annotated, Literal, Self

import typer
from pydantic import BaseModel

from ledgehop.cli.exits import printable
from ledgehop.cli.options import Data, RunCartridge
from ledgehop.cli.reading import ONE_GAME, AsJson, GameToRead, Paths, RunToRead, SaveToRead
from ledgehop.core.errors import BadInput
from ledgehop.core.names import title
from ledgehop.core.state import Pokemon
from ledgehop.core.user_files import expanded
from ledgehop.missions.adapting import next_mission
from ledgehop.missions.storylines import load_storyline
from ledgehop.runner import MissionContext
from ledgehop.runner.files import Records
from ledgehop.runner.hunts import HuntScore
from ledgehop.runner.recall import Outline
from ledgehop.watch.scores import run_score, score_lines


class _Place(BaseModel):
    map: str
    x: int
    y: int


class _Member(BaseModel):
    species: str
    nickname: str
    level: int
    hp: int
    max_hp: int
    status: str
    moves: dict[str, int]

    @classmethod
    def of(cls, pokemon: Pokemon) -> Self:
        return cls(
            species=pokemon.species.name,
            nickname=pokemon.nickname,
            level=pokemon.level,
            hp=pokemon.hp,
            max_hp=pokemon.max_hp,
            status=pokemon.status,
            moves={move.name: pp for move, pp in pokemon.moves},
        )

    def __str__(self) -> str:
        ailment = "" if self.status == "ok" else f" {self.status}"
        return f"{self.species} L{self.level} {self.hp}/{self.max_hp}{ailment}: {', '.join(self.moves)}"


class _Status(BaseModel):
    version: Literal[1] = 1
    game: str
    place: _Place | None = None
    badges: list[str] = []
    party: list[_Member] = []
    bag: dict[str, int] = {}
    money: int = 0
    damaged: list[str] = []
    next_mission: str | None
    challenges: Records = {}
    hunts: list[HuntScore] = []

    @classmethod
    def of(cls, ctx: MissionContext, ahead: str | None) -> Self:
        game = ctx.game
        if not game.started():
            return cls(game=game.name, next_mission=ahead)
        return cls(
            game=game.name,
            place=_Place(**game.position()._asdict()),
            badges=list(game.badges()),
            party=[_Member.of(pokemon) for pokemon in game.party()],
            bag={item.name: count for item, count in game.bag().items()},
            money=game.money(),
            damaged=list(game.damaged()),
            next_mission=ahead,
        )

    def lines(self) -> list[str]:
        rows = {
            "Game": [title(self.game)],
            "Place": [
                f"{title(self.place.map)} ({self.place.x}, {self.place.y})" if self.place else "no game has begun"
            ],
            "Badges": [", ".join(self.badges) or "none"],
            "Party": [str(member) for member in self.party] or ["nobody"],
            "Bag": [", ".join(f"{name} ×{count}" for name, count in self.bag.items()) or "empty"],
            "Money": [f"¥{self.money}"],
            "Damaged": [f"the list of {name}" for name in self.damaged],
            "Next mission": [self.next_mission or "none: the storyline is done"],
        }
        lines = [f"{'' if at else label:<14}{text}" for label, texts in rows.items() for at, text in enumerate(texts)]
        return [*lines, *score_lines(self.challenges, self.hunts)]


def status(
    paths: Paths = None,
    save: SaveToRead = None,
    run_dir: RunToRead = None,
    cartridge: RunCartridge = None,
    storyline: Annotated[
        str | None,
        typer.Option(metavar="NAME|FOLDER", help="For the next mission. Default: the run's, or else the game's."),
    ] = None,
    data: Data = None,
    as_json: AsJson = False,
) -> None:
    """Say where a save or a run stands. Nothing is written."""
    game = GameToRead.given("status", paths, cartridge, save, run_dir)
    if game.save is None and game.run is None:
        raise BadInput(ONE_GAME)
    with game.opened(data) as ctx:
        if storyline is None and game.run and (outline := Outline.recalled(expanded(game.run))).last_goals:
            ahead = outline.next_mission(ctx.progress.done)
        else:
            ahead = next_mission(load_storyline(game.dump.game, storyline).missions, ctx)
        report = _Status.of(ctx, ahead)
    if game.run is not None:
        report.challenges, report.hunts = run_score(expanded(game.run))
    unused = {name for name in ("challenges", "hunts") if not getattr(report, name)}
    print(report.model_dump_json(indent=2, exclude=unused) if as_json else "\n".join(map(printable, report.lines())))
