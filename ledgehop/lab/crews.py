"""Who plays the jobs. Either way they go through a `concurrent.futures.Executor`."""

import os
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, Protocol

from ledgehop.core.extras import require
from ledgehop.lab.follower import Follower
from ledgehop.lab.jobs import Job, Result
from ledgehop.lab.worker import play_job

__all__ = ["Crew", "LocalCrew", "core_count", "hire"]


class Crew(Protocol):
    def room(self) -> int:
        """How many jobs to hand in at a time."""

    def submit(self, job: Job) -> Future[Any]: ...

    def collect(self, job: Job, future: Future[Any]) -> Result:
        """Of a future that is done. The job's folder then holds the run."""


class LocalCrew:
    """An executor that sees this machine's files. Each task starts a process, and looks after it."""

    def __init__(self, executor: Executor, width: int, follower: Follower | None = None) -> None:
        self._executor, self._width, self._follower = executor, width, follower
        self.stop = threading.Event()

    def room(self) -> int:
        return self._width

    def submit(self, job: Job) -> Future[Result]:
        return self._executor.submit(play_job, job, self.stop.is_set, self._follower)

    def collect(self, job: Job, future: Future[Result]) -> Result:
        return future.result()


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def hire(jobs: int | None = None, scheduler: str | None = None, follower: Follower | None = None) -> Iterator[Crew]:
    """Local processes, by default one a core, or the workers of a Dask scheduler."""
    if scheduler is not None:
        require("cluster", "distributed")
        from ledgehop.lab.cluster import connect

        with connect(scheduler, jobs) as cluster:
            yield cluster
        return
    width = jobs or core_count()
    with ThreadPoolExecutor(width) as executor:
        crew = LocalCrew(executor, width, follower)
        try:
            yield crew
        finally:
            crew.stop.set()
