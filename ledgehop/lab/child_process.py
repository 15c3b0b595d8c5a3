"""`python -m ledgehop.lab.child_process ARGUMENTS` is `ledgehop ARGUMENTS`, except that it ends when its input closes.

So no run outlives whoever started it, however that one ends.
"""

import os
import runpy
import threading


def _end_with(line: int) -> None:
    os.read(line, 1)
    os._exit(1)  # every file of a run is safe against a kill


if __name__ == "__main__":
    threading.Thread(target=_end_with, args=[os.dup(0)], daemon=True).start()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    runpy.run_module("ledgehop", run_name="__main__")
