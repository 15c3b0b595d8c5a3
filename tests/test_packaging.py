"""What a wheel and an sdist hold, built from a checkout that a user has left files in."""

import os
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PRACTICE = "ledgehop/games/gen1/practice/practice.gb"
LEFT_BEHIND = [
    f"{folder}/{name}"
    for folder in (".", "data/red", "docs", "ledgehop/games/gen1/practice", "missions", "practice/content", "tests")
    for name in ("red.gb", "Red.GBC", "dump.bin", "my cartridge", "red.sav", "red.gb.state", "screenshot.png")
]


def build(folder, target):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", target], cwd=folder, check=True)
    [artifact] = (folder / "dist").glob("*.whl" if target == "wheel" else "*.tar.gz")
    return artifact


def wheel_files(path):
    with zipfile.ZipFile(path) as wheel:
        return {name: wheel.read(name) for name in wheel.namelist()}


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """With no .gitignore, which must not be what keeps a dump out."""
    copy = tmp_path_factory.mktemp("packaging") / "checkout"
    skipped = shutil.ignore_patterns(".*", "__pycache__", "checkpoints", "dist", "venv")
    shutil.copytree(ROOT, copy, symlinks=True, ignore=skipped)
    for name in LEFT_BEHIND:
        (copy / name).write_bytes(b"private" * 3)
    return copy


@pytest.fixture(scope="module")
def wheel(checkout):
    return build(checkout, "wheel")


@pytest.fixture(scope="module")
def sdist(checkout):
    with tarfile.open(build(checkout, "sdist")) as archive:
        members = {member.name.partition("/")[2]: archive.extractfile(member).read() for member in archive}
    unpacked = checkout.with_name("unpacked")
    for name, data in members.items():
        (unpacked / name).parent.mkdir(parents=True, exist_ok=True)
        (unpacked / name).write_bytes(data)
    return unpacked


def test_nothing_left_in_the_checkout_is_packed(wheel, sdist):
    packed = wheel_files(wheel) | {path: path.read_bytes() for path in sdist.rglob("*") if path.is_file()}
    assert [name for name, data in packed.items() if data == b"private" * 3] == []


def test_the_wheel_is_one_package_with_its_data(wheel):
    names = set(wheel_files(wheel))
    assert {name.split("/")[0] for name in names if ".dist-info/" not in name} == {"ledgehop"}
    assert {PRACTICE, "ledgehop/py.typed", "ledgehop/data/practice/gyms.json", "ledgehop/goals/base.py"} <= names


def test_the_sdist_holds_the_practice_source_and_builds_the_same_wheel(wheel, sdist):
    sources = [path.relative_to(ROOT) for path in ROOT.glob("practice/**/*.*") if "__pycache__" not in path.parts]
    assert [path for path in sources if not (sdist / path).is_file()] == []
    assert wheel_files(build(sdist, "wheel")) == wheel_files(wheel)


def test_the_wheel_plays_outside_the_checkout(wheel, tmp_path):
    shutil.unpack_archive(wheel, tmp_path / "site", "zip")
    script = "import ledgehop.cli as cli; print(cli.__file__); cli.main(['play'])"
    environment = {**os.environ, "PYTHONPATH": str(tmp_path / "site")}
    result = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr
    assert result.stdout.startswith(str(tmp_path / "site"))
    assert "Badges: 2" in result.stdout


def test_an_installed_probe_leaves_the_package_alone(wheel, tmp_path):
    shutil.unpack_archive(wheel, site := tmp_path / "site", "zip")
    shipped = site / "ledgehop/data/practice/catalog.json"
    environment = {**os.environ, "PYTHONPATH": str(site), "LEDGEHOP_CARTRIDGES": str(tmp_path / "none")}
    before = shipped.stat().st_mtime_ns

    def probe(*options):
        command = [sys.executable, "-m", "ledgehop", "probe", "catalog", *options]
        result = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
        return result.returncode, result.stdout

    assert probe() == (0, f"Wrote {tmp_path / 'data/practice/catalog.json'}\n")
    assert probe("--check") == (0, f"{shipped} matches the game\n")
    assert probe("--data", shipped.parent) == (2, "")
    assert shipped.stat().st_mtime_ns == before
