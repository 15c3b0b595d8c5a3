"""The docs' examples really run, and their reference tables match the code."""

import inspect
import re
from pathlib import Path

import pytest
from examples import blocks, run_examples, save_files
from typer.main import get_command

from ledgehop import goals, probes
from ledgehop.cli.app import build_app
from ledgehop.missions import practice as practice_missions
from ledgehop.missions import storyline

ROOT = Path(__file__).parent.parent


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("guide", ["missions", "storylines", "policies", "mapping", "runs", "watching", "explaining"])
def test_a_guides_examples_print_what_it_shows(shell, guide):
    save_files(page(name := f"docs/{guide}.md"))
    if name == "docs/mapping.md":
        Path("spots").mkdir()
        Path("spots/landmarks.json").write_text(blocks(page(name), "json")[0], encoding="utf-8")
    run_examples(shell, page(name))


def test_one_file_and_one_line_extend_the_storyline(shell, monkeypatch, tmp_path):
    save_files(page("docs/missions.md"))
    [added] = re.findall(r'^\+ +"(\w+)",$', blocks(page("docs/storylines.md"), "diff")[0], re.MULTILINE)
    first, *rest = practice_missions.MISSION_SEQUENCE
    monkeypatch.setattr(practice_missions, "__path__", [*practice_missions.__path__, str(tmp_path)])
    monkeypatch.setattr(practice_missions, "MISSION_SEQUENCE", [first, added, *rest])
    code, output = shell(f"ledgehop play --until {rest[0]}")
    assert code == 0
    assert output.index(f" {first}: ") < output.index(f" {added}: ") < output.index(f" {rest[0]}: ")


@pytest.mark.real
@pytest.mark.parametrize("source", [block for block in blocks(page("README.md"), "python") if "GOALS" in block])
def test_the_readmes_mission_plays(shell, request, source):
    Path("mission.py").write_text(source, encoding="utf-8")
    code, output = shell("ledgehop check mission.py")
    assert code == 0, output
    cartridge = request.getfixturevalue(re.search(r"no problems in (\w+)", output)[1].lower())
    Path("game.gb").write_bytes(cartridge.data)
    code, output = shell("ledgehop play game.gb --mission mission.py")
    assert code == 0, output
    assert f" {storyline(cartridge.game)[0].name}: " in output


def test_the_reference_has_every_goal_and_condition_with_its_arguments():
    def signature(name):
        parameters = inspect.signature(getattr(goals, name)).parameters.values()
        shown = (
            "*" * (p.kind is p.VAR_POSITIONAL) + p.name if p.default is p.empty else f"{p.name}={p.default!r}"
            for p in parameters
        )
        own = (each for each in shown if not each.startswith(("max_retries", "optional", "only_if")))
        return f"{name}({', '.join(own)})"

    listed = re.findall(r"^\| `(\w+(?:Goal|Condition)\(.*?\))` \|", page("docs/missions.md"), re.MULTILINE)
    exported = [signature(name) for name in goals.__all__ if re.fullmatch(r"\w+(Goal|Condition)", name)]
    assert sorted(listed) == sorted(exported)


def test_the_reference_has_all_that_probes_export():
    assert [name for name in probes.__all__ if f"`{name}" not in page("docs/mapping.md")] == []


def test_the_reference_has_every_command_and_option():
    def words(command):
        shown = (each for each in command.params if not each.hidden)
        yield from (option for each in shown for option in each.opts if option.startswith("--"))
        for name, below in getattr(command, "commands", {}).items():
            yield from (name, *words(below))

    reference = page("docs/cli.md")
    for name, command in get_command(build_app([])).commands.items():
        [pages] = re.findall(rf"^\| `{name}` \|.*", reference, re.MULTILINE)
        text = reference + "".join(page(f"docs/{linked}") for linked in re.findall(r"\]\((\w+\.md)", pages))
        assert [word for word in words(command) if word not in text] == [], name
