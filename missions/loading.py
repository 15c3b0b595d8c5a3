"""Reading mission files."""

import ast
import os
import re
import reprlib
import sys
import traceback
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, InstanceOf, ValidationError

from ledgehop import goals
from ledgehop.core.errors import BadInput
from ledgehop.core.names import near_misses
from ledgehop.core.user_files import decode, expanded
from ledgehop.goals import Goal
from ledgehop.runner.challenges import fresh_challenges
from ledgehop.tools import Challenge, Policy
from ledgehop.tools.dialogue.asking import require_run_policy
from ledgehop.tools.gamedata.catalog import Catalog

MAX_MISSION_BYTES = 1024 * 1024


class Mission(BaseModel):
    model_config = ConfigDict(frozen=True)

    name: Annotated[str, Field(alias="MISSION_NAME", min_length=1, max_length=200, pattern=r"^[^/]+$")]
    goals: Annotated[list[InstanceOf[Goal]], Field(alias="GOALS")]
    policy: Annotated[InstanceOf[Policy] | None, Field(alias="POLICY")] = None
    """How it is to be played. With None, it is played as the rest of the run is."""
    challenges: Annotated[tuple[InstanceOf[Challenge], ...], Field(alias="CHALLENGES")] = ()
    """They hold for the whole of a run that plays this mission."""

    def with_goals(self, goals: Iterable[Goal]) -> Self:
        return self.model_copy(update={"goals": list(goals)})


def load_mission(path: str | os.PathLike[str]) -> Mission:
    """Run a mission file. It is Python, so load only files that you trust."""
    path = expanded(path)
    return mission_in(run_file(path), str(path))


def read_source(path: Path) -> str:
    """For what rewrites a user's file: its text as Python reads it."""
    return _mended(re.sub(r"\r\n?", "\n", _source(path)))


def run_file(path: Path, module: ModuleType | None = None) -> dict[str, Any]:
    """Run a user's Python file as a module, and return the names that it defines."""
    source = _source(path)
    module = module or ModuleType(f"ledgehop_mission_{path.stem}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses look their module up
    if (folder := str(path.resolve().parent)) not in sys.path:
        sys.path.append(folder)  # as for a script, so that goals of one's own can stand in a file beside it
    with faults_in(path):
        exec(compile(_mended(source), str(path), "exec"), vars(module))
    return vars(module)


@contextmanager
def faults_in(path: Path) -> Iterator[None]:
    """Whatever running this file raises becomes one message, with the line at fault."""
    try:
        yield
    except SyntaxError as error:
        line = f", line {error.lineno}" if error.lineno else ""
        raise BadInput(f"{error.filename or path}{line}: {error.msg}") from None
    except (Exception, SystemExit) as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)]
        cause = str(error) if isinstance(error, BadInput) else f"{type(error).__name__}: {error}"
        raise BadInput(f"{path}{f', line {lines[-1]}' if lines else ''}: {cause}{_hint(error)}") from None


def _source(path: Path) -> str:
    try:
        if not path.is_file():
            raise BadInput(f"there is no mission file at {path}{': it is a folder' * path.is_dir()}")
        if path.stat().st_size > MAX_MISSION_BYTES:
            raise BadInput(f"{path} is too large for a mission (the limit is {MAX_MISSION_BYTES >> 20} MiB)")
        if "\0" not in (source := decode(path.read_bytes())):
            return source
    except OSError as error:
        raise BadInput(f"cannot read the mission {path}: {error.strerror or error}") from None
    except UnicodeError:
        pass
    raise BadInput(f"{path} is not a text file; a mission is a Python file")


def _mended(source: str) -> str:
    try:
        ast.parse(source)
    except SyntaxError:  # text that is pasted from a web page is often indented with no-break spaces
        return source.replace("\N{NO-BREAK SPACE}", " ")
    return source


def check_mission(mission: Mission, catalog: Catalog, challenges: Iterable[Challenge] = ()) -> list[str]:
    """Everything that can be known to be wrong before play, one sentence each. `challenges` are the run's."""
    rules = list({each.label: each for each in (*mission.challenges, *challenges)}.values())
    return [
        f"{mission.name}, goal {number} ({type(goal).__name__}): {problem}"
        for number, goal in enumerate(mission.goals, 1)
        for problem in _problems(goal, catalog, rules)
    ]


def _problems(goal: Goal, catalog: Catalog, challenges: Sequence[Challenge]) -> list[str]:
    try:
        goal.key()
        return goal.problems(catalog, challenges)
    except Exception as error:  # an argument of the wrong type, or a fault in a user's own goal
        return [f"checking it raised {type(error).__name__}: {error}"]


def _hint(error: BaseException) -> str:
    unknown = re.search(r"name '(\w+)'", str(error)) if isinstance(error, ImportError | NameError) else None
    close = near_misses(unknown[1], goals.__all__) if unknown else []
    return f"; ledgehop.goals has {close[0]}" if close else ""


def _shown(entry: object) -> str:
    if isinstance(entry, type) and issubclass(entry, Goal):
        return f"{entry.__name__} is a class; write {entry.__name__}(...)"
    if isinstance(entry, list) and all(isinstance(each, Goal) for each in entry):
        return "it is a list of goals; put a * before it"
    return reprlib.repr(entry)


def policy_in(namespace: Mapping[str, Any], source: str) -> Policy | None:
    """The `POLICY` of a mission file or a storyline, if it has one."""
    policy = namespace.get("POLICY")
    if policy is None:
        return None
    if isinstance(policy, Policy):
        try:
            require_run_policy(policy)
        except BadInput as error:
            raise BadInput(f"{source}, POLICY: {error}") from None
        return policy
    if isinstance(policy, type) and issubclass(policy, Policy):
        raise BadInput(f"{source}: {policy.__name__} is a class; write POLICY = {policy.__name__}()")
    raise BadInput(f"{source}: POLICY must be an instance of ledgehop.tools.Policy, not {reprlib.repr(policy)}")


def challenges_in(namespace: Mapping[str, Any], source: str) -> tuple[Challenge, ...]:
    """The `CHALLENGES` of a mission file or a storyline."""
    asked = namespace.get("CHALLENGES", ())
    if not isinstance(asked, list | tuple):
        raise BadInput(f'{source}: CHALLENGES must be a list, as in ["no-items"], not {reprlib.repr(asked)}')
    try:
        return fresh_challenges(asked)
    except BadInput as error:
        raise BadInput(f"{source}, CHALLENGES: {error}") from None


def mission_in(namespace: Mapping[str, Any], source: str) -> Mission:
    """The mission that a file defines. `source` names the file in messages."""
    fields = {key: namespace[key] for key in ("MISSION_NAME", "GOALS") if key in namespace}
    fields |= {"POLICY": policy_in(namespace, source), "CHALLENGES": challenges_in(namespace, source)}
    try:
        return Mission.model_validate(fields)
    except ValidationError as error:
        first = error.errors()[0]
        name, *position = first["loc"]
        if first["type"] == "missing":
            raise BadInput(f"{source} does not define {name}") from None
        if position:
            raise BadInput(
                f"{source}: entry {int(position[0]) + 1} of GOALS is not a goal: {_shown(first['input'])}"
            ) from None
        wanted = "a list of goals" if name == "GOALS" else "a name of 1 to 200 characters, with no slash"
        raise BadInput(f"{source}: {name} must be {wanted}") from None
