"""The workers of a Dask scheduler as a crew. Dask hands the job of a worker that dies to another."""

import logging
import secrets
import sys
import warnings
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager
from typing import Any

import distributed

from ledgehop.core.errors import BadInput
from ledgehop.lab.clearing import kept_line
from ledgehop.lab.jobs import Job, Result
from ledgehop.lab.parcels import Parcel, pack, play_parcel, replace_folder

__all__ = ["ClusterCrew", "connect"]

_CONNECT_SECONDS = 10
_dask: Any = distributed
"""Its functions are only partly typed."""


class ClusterCrew:
    def __init__(self, client: Any, width: int | None) -> None:
        self._client, self._width = client, width
        self._executor: Executor = client.get_executor(pure=False)

    def room(self) -> int:
        """Twice the workers' threads, so that none waits. Workers may come and go."""
        with self._connected():
            return self._width or 2 * max(int(sum(self._client.nthreads().values())), 1)

    def submit(self, job: Job) -> Future[tuple[Result, bytes]]:
        parcel = pack(job, secrets.token_hex(12))
        with self._connected(), warnings.catch_warnings():
            warnings.filterwarnings("ignore", message="Sending large graph")  # the cartridge
            return self._executor.submit(_play, parcel)

    def collect(self, job: Job, future: Future[tuple[Result, bytes]]) -> Result:
        try:
            result, archive = future.result()
        except _dask.KilledWorker:
            cause = "every worker that took it died"
            return Result(seed=job.seed, outcome="crashed", cause=cause, message=cause)
        except CancelledError:
            raise self._lost() from None
        for kept in replace_folder(job.folder, archive):
            print(kept_line(kept), file=sys.stderr)
        return result

    @contextmanager
    def _connected(self) -> Iterator[None]:
        if self._client.status != "running":
            raise self._lost()
        try:
            yield
        except OSError:
            raise self._lost() from None

    @staticmethod
    def _lost() -> BadInput:
        return BadInput("the scheduler is gone; finished runs are kept, and the same command carries on")


def _play(parcel: Parcel) -> tuple[Result, bytes]:
    worker = _dask.get_worker()
    task = worker.state.tasks[worker.get_current_task()]
    return play_parcel(parcel, lambda: task.state == "cancelled")


@contextmanager
def connect(address: str, width: int | None) -> Iterator[ClusterCrew]:
    for name in ("distributed", "distributed.client"):  # what matters of it is raised
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        if not address.strip():  # Dask would start a cluster of its own
            raise ValueError("the address is empty")
        client = _dask.Client(address.strip(), timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise BadInput(f"cannot reach a Dask scheduler at {address!r}: {error}") from None
    try:
        if not client.nthreads():
            print("The scheduler has no workers yet; waiting for one", file=sys.stderr)
        yield ClusterCrew(client, width)
    finally:
        client.close()
