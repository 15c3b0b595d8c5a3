"""What watching costs, whether it changes a run, and how long the run's report takes.

    python benchmarks/watching.py red.gb --pairs 3

Each pair plays one seed twice: plainly, and with --watch and --vnc but no viewer. The two run at once on one core, so
that a machine whose speed drifts slows both alike. Then the last seed is played with a page connected, flat out.
"""

import argparse
import asyncio
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import aiohttp


def start(*arguments: object, stdout: int = subprocess.DEVNULL) -> subprocess.Popen[str]:
    return subprocess.Popen([sys.executable, "-m", "ledgehop", *map(str, arguments)], stdout=stdout, text=True)


def cpu_seconds(process: subprocess.Popen[str]) -> float:
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{process.args!r} failed")
    return usage.ru_utime + usage.ru_stime


async def watch(url: str) -> int:
    pictures = 0
    async with aiohttp.ClientSession() as session, session.ws_connect(url.replace("/?", "/live?")) as page:
        async for message in page:
            if message.type is aiohttp.WSMsgType.BINARY:
                pictures += 1
                await page.send_json({"do": "painted"})
    return pictures


def same_log(one: Path, other: Path) -> str:
    same = (one / "inputs.jsonl").read_bytes() == (other / "inputs.jsonl").read_bytes()
    return "the same input log" if same else "ANOTHER INPUT LOG"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cartridge", type=Path)
    parser.add_argument("--pairs", type=int, default=3)
    parser.add_argument("--until", metavar="MISSION")
    options = parser.parse_args()
    os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])
    with tempfile.TemporaryDirectory() as scratch:
        plain, served = Path(scratch, "plain"), Path(scratch, "served")
        for seed in range(1, max(options.pairs, 1) + 1):
            play = ["play", options.cartridge, "--fresh", "--seed", seed]
            play += ["--until", options.until] if options.until else []
            pair = start(*play, "--run-dir", plain), start(*play, "--run-dir", served, "--watch", "--vnc", 0)
            off, on = map(cpu_seconds, pair)
            print(f"seed {seed}: {off:.2f} s, served {on:.2f} s ({on / off - 1:+.1%}), {same_log(plain, served)}")

        run = start(*play, "--run-dir", served, "--watch", "--wait", "--speed", "max", stdout=subprocess.PIPE)
        assert run.stdout is not None
        pictures = asyncio.run(watch(run.stdout.readline().split()[-1]))
        print(f"with a page: {cpu_seconds(run):.2f} s, {pictures} pictures, {same_log(plain, served)}")

        began = time.monotonic()
        seconds = cpu_seconds(start("report", plain))
        size = (plain / "report.html").stat().st_size
        print(f"report: {seconds:.2f} s of CPU time, {time.monotonic() - began:.2f} s in all, {size / 1e6:.2f} MB")


if __name__ == "__main__":
    main()
