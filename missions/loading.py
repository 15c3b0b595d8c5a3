"""Reading mission modules and files."""

import difflib
import importlib
import os
import re
import sys
import traceback
from collections.abc import Mapping
from pathlib import Path
from types import ModuleType
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, InstanceOf, ValidationError

from ledgehop import goals
from ledgehop.core.errors import BadInput
from ledgehop.core.names import NameIndex
from ledgehop.goals import Goal
from ledgehop.tools.catalog import Catalog

MAX_MISSION_BYTES = 1024 * 1024

_STORYLINES = {"red": "kanto", "blue": "kanto"}


class Mission(BaseModel):
    model_config = ConfigDict(frozen=True)

    name: Annotated[str, Field(alias="MISSION_NAME", min_length=1, max_length=200, pattern=r"^[^/]+$")]
    goals: Annotated[list[InstanceOf[Goal]], Field(alias="GOALS")]


def storyline(game: str, until: str | None = None) -> list[Mission]:
    """A game's missions in order, up to and including `until`."""
    package = f"ledgehop.missions.{_STORYLINES.get(game, game)}"
    names = importlib.import_module(package).MISSION_SEQUENCE
    missions = [_mission(vars(importlib.import_module(f"{package}.{name}")), name) for name in names]
    if until is None:
        return missions
    return missions[: 1 + NameIndex("mission", {mission.name: index for index, mission in enumerate(missions)})[until]]


def load_mission(path: str | os.PathLike[str]) -> Mission:
    """Run a mission file. It is Python, so load only files that you trust."""
    path = Path(path).expanduser()
    if not path.is_file():
        raise BadInput(f"there is no mission file at {path}")
    if path.stat().st_size > MAX_MISSION_BYTES:
        raise BadInput(f"{path} is too large for a mission (the limit is {MAX_MISSION_BYTES >> 20} MiB)")
    module = ModuleType(f"ledgehop_mission_{path.stem}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses look their module up
    try:
        exec(compile(_decode(path.read_bytes()), str(path), "exec"), vars(module))
    except SyntaxError as error:
        raise BadInput(f"{path}{f', line {error.lineno}' if error.lineno else ''}: {error.msg}") from None
    except (Exception, SystemExit) as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)]
        cause = str(error) if isinstance(error, BadInput) else f"{type(error).__name__}: {error}"
        raise BadInput(f"{path}{f', line {lines[-1]}' if lines else ''}: {cause}{_hint(error)}") from None
    return _mission(vars(module), str(path))


def check_mission(mission: Mission, catalog: Catalog) -> list[str]:
    """Everything that can be known to be wrong before play, one sentence each."""
    return [
        f"{mission.name}, goal {number} ({type(goal).__name__}): {problem}"
        for number, goal in enumerate(mission.goals, 1)
        for problem in goal.problems(catalog)
    ]


def _decode(raw: bytes) -> str:
    """As editors save it: UTF-8 with or without a mark, UTF-16, or Windows' Western code page."""
    if raw[:2] in (b"\xff\xfe", b"\xfe\xff"):
        return raw.decode("utf-16")
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        return raw.decode("cp1252")


def _hint(error: BaseException) -> str:
    unknown = re.search(r"name '(\w+)'", str(error)) if isinstance(error, ImportError | NameError) else None
    close = difflib.get_close_matches(unknown[1], goals.__all__, n=1) if unknown else []
    return f"; ledgehop.goals has {close[0]}" if close else ""


def _mission(namespace: Mapping[str, Any], source: str) -> Mission:
    try:
        return Mission.model_validate({key: namespace[key] for key in ("MISSION_NAME", "GOALS") if key in namespace})
    except ValidationError as error:
        first = error.errors()[0]
        name, *position = first["loc"]
        if first["type"] == "missing":
            raise BadInput(f"{source} does not define {name}") from None
        if position:
            raise BadInput(
                f"{source}: entry {int(position[0]) + 1} of GOALS is not a goal: {first['input']!r}"
            ) from None
        wanted = "a list of goals" if name == "GOALS" else "a name of 1 to 200 characters, with no slash"
        raise BadInput(f"{source}: {name} must be {wanted}") from None
