"""Taking a job's run away, without anything of the user's that lies in its folder."""

from pathlib import Path

from ledgehop.core.safekeeping import discard, is_free, prune, set_aside
from ledgehop.lab.jobs import LOG, METRICS, RESULT, STAMP
from ledgehop.runner.files import writing
from ledgehop.runner.folder import erase_run

__all__ = ["clear_job", "kept_line", "shrink_job"]


def clear_job(folder: Path) -> Path | None:
    """Free the folder's name. If files of the user's are left in it, it is renamed, and its new name is returned."""
    with writing(folder):
        if folder.is_dir() and not folder.is_symlink():
            discard(folder / name for name in (RESULT, LOG, METRICS))
            erase_run(folder)
            discard([folder / STAMP])  # last, so that a run which is half cleared is not resumed
            prune(folder)
        return None if is_free(folder) else set_aside(folder)


def shrink_job(folder: Path) -> None:
    """Leave only the result of a run that has one."""
    if (folder / RESULT).is_file():
        with writing(folder):
            erase_run(folder)
            discard(folder / name for name in (LOG, METRICS, STAMP))
            prune(folder)


def kept_line(kept: Path) -> str:
    return f"Files that ledgehop did not write, or that were changed since, are kept in {kept}"
