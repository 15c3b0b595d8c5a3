"""Goals as a plain mission file. Every value goes through `repr`, so that text stays text."""

from collections.abc import Mapping, Sequence
from dataclasses import fields, is_dataclass
from pathlib import Path

from ledgehop import goals
from ledgehop.agents.memory import Written
from ledgehop.core.errors import BadInput
from ledgehop.goals import Goal
from ledgehop.runner.folder import AGENT_MISSION
from ledgehop.runner.ownership import write_source

MISSION_FILE = AGENT_MISSION

_HEADER = '"""The goals that worked in a run of `ledgehop agent`, which rewrites this file. Edit a copy."""\n'


def written(goal: Goal) -> Written:
    imports: dict[str, str] = {}
    return Written(source=_source(goal, imports), imports=imports)


def _source(value: object, imports: dict[str, str]) -> str:
    if is_dataclass(value):
        kind = type(value)
        imports[kind.__name__] = goals.__name__ if getattr(goals, kind.__name__, None) is kind else kind.__module__
        given = (
            f"{field.name}={_source(each, imports)}"
            for field in fields(value)
            if field.init and (each := getattr(value, field.name)) != getattr(kind, field.name, field.default)
        )
        return f"{kind.__name__}({', '.join(given)})"
    if isinstance(value, Mapping):
        return f"{{{', '.join(f'{_source(k, imports)}: {_source(v, imports)}' for k, v in value.items())}}}"
    if isinstance(value, tuple):
        return f"({', '.join(_source(each, imports) for each in value)}{',' * (len(value) == 1)})"
    if isinstance(value, list):
        return f"[{', '.join(_source(each, imports) for each in value)}]"
    return repr(value)


def _import(module: str, names: Sequence[str]) -> str:
    return "".join([f"from {module} import (\n", *(f"    {name},\n" for name in names), ")\n"])


def write_mission(folder: Path, task: str, worked: Sequence[Written]) -> Path | None:
    """Returns where the last such file was moved to, if it had been edited."""
    path = folder / MISSION_FILE
    if path.exists() and not path.read_bytes().startswith(_HEADER.encode()):
        raise BadInput(f"the run would overwrite {path}, which it did not write; move it, or choose another --run-dir")
    modules: dict[str, set[str]] = {}
    for name, module in (pair for goal in worked for pair in goal.imports.items()):
        modules.setdefault(module, set()).add(name)
    blocks = [
        _HEADER,
        "".join(_import(module, sorted(names)) for module, names in sorted(modules.items())),
        f"TASK = {task!r}\n" if task else "",
        'MISSION_NAME = "agent_mission"\n',
        "".join(["GOALS = [\n", *(f"    {goal.source},\n" for goal in worked), "]\n"]),
    ]
    return write_source(path, "\n".join(filter(None, blocks)))
