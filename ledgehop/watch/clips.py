"""A stretch of a replay as a GIF or a video."""

import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from PIL import Image

from ledgehop.core.clock import FRAMES_PER_SECOND, game_time
from ledgehop.core.errors import BadInput
from ledgehop.core.safekeeping import require_no_save
from ledgehop.runner.files import writing
from ledgehop.watch.replaying import Replay

LONGEST_GIF_SECONDS = 120
"""All of its pictures are in memory at once."""

_GIF_RATE, _VIDEO_RATE = 20, 30
_LARGEST_GIF_PIXELS = 1 << 30
_CODECS = {
    ".mp4": ("-c:v", "libx264", "-preset", "veryfast", "-crf", "18", "-movflags", "+faststart"),
    ".webm": ("-c:v", "libvpx-vp9", "-deadline", "realtime", "-crf", "24", "-b:v", "0"),
}


@dataclass(frozen=True)
class Clip:
    """What cannot be made is refused here, before any frame is played."""

    path: Path
    start: int
    end: int
    speed: float = 1
    scale: int = 2

    def __post_init__(self) -> None:
        if self._kind not in (".gif", *_CODECS):
            raise BadInput(f"a clip's name has to end in .gif, .mp4 or .webm, and {self.path.name} does not")
        if not self.path.parent.is_dir() or self.path.is_dir():
            raise BadInput(f"cannot write {self.path}: {'it is a folder' if self.path.is_dir() else 'no such folder'}")
        require_no_save(self.path)
        if not 0.1 <= self.speed <= 1000:
            raise BadInput(f"--speed must be from 0.1 to 1000, not {self.speed:g}")
        if self.end <= self.start:
            raise BadInput(f"there is nothing to film from frame {self.start:,} to frame {self.end:,}")
        if self._kind == ".gif" and self.seconds > LONGEST_GIF_SECONDS:
            raise BadInput(
                f"that GIF would last {game_time(round(self.seconds * FRAMES_PER_SECOND))}, and the limit is "
                f"{LONGEST_GIF_SECONDS} seconds; film less with --from and --to, raise --speed, or write a video"
            )
        if self._kind != ".gif" and shutil.which("ffmpeg") is None:
            raise BadInput("a video needs the program ffmpeg, which is not on the PATH; a .gif needs nothing")

    @property
    def seconds(self) -> float:
        return (self.end - self.start) / FRAMES_PER_SECOND / self.speed

    @property
    def _kind(self) -> str:
        return self.path.suffix.lower()

    def film(self, replay: Replay) -> None:
        """A file of that name is replaced only by a finished clip."""
        height, width, _ = replay.game.clock.emulator.screen().shape
        size = width * self.scale, height * self.scale
        if self._kind == ".gif" and self.seconds * _GIF_RATE * size[0] * size[1] > _LARGEST_GIF_PIXELS:
            raise BadInput("that GIF would not fit in memory; film less, lower --scale, or write a video")
        with writing(self.path), tempfile.TemporaryDirectory(dir=self.path.parent) as folder:
            draft = Path(folder, f"clip{self._kind}").absolute()
            if self._kind == ".gif":
                _write_gif(draft, self._pictures(replay, _GIF_RATE), size)
            else:
                _write_video(draft, self._pictures(replay, _VIDEO_RATE), size)
            require_no_save(self.path)
            draft.replace(self.path)

    def _pictures(self, replay: Replay, rate: int) -> Iterator[Image.Image]:
        count = max(round(self.seconds * rate), 1)
        for number in range(1, count + 1):
            replay.play_to(self.start + max((self.end - self.start) * number // count, 1), drawn=True)
            yield Image.fromarray(replay.game.clock.emulator.screen().copy())


def _write_gif(path: Path, pictures: Iterator[Image.Image], size: tuple[int, int]) -> None:
    frames = (picture.quantize(dither=Image.Dither.NONE).resize(size, Image.Resampling.NEAREST) for picture in pictures)
    next(frames).save(path, save_all=True, append_images=frames, duration=1000 // _GIF_RATE, loop=0)


def _write_video(path: Path, pictures: Iterator[Image.Image], size: tuple[int, int]) -> None:
    first = next(pictures)
    source = ("-f", "rawvideo", "-pix_fmt", "rgb24", "-s", "{}x{}".format(*first.size), "-r", str(_VIDEO_RATE))
    result = ("-vf", "scale={}:{}:flags=neighbor".format(*size), "-pix_fmt", "yuv420p", *_CODECS[path.suffix])
    command = ["ffmpeg", "-loglevel", "error", *source, "-i", "-", *result, f"file:{path}"]
    with tempfile.TemporaryFile() as complaints:
        with suppress(BrokenPipeError), subprocess.Popen(command, stdin=subprocess.PIPE, stderr=complaints) as ffmpeg:
            assert ffmpeg.stdin is not None
            for picture in chain([first], pictures):
                ffmpeg.stdin.write(picture.tobytes())
        if ffmpeg.returncode:
            complaints.seek(0)
            raise BadInput(f"ffmpeg could not write the video: {complaints.read(500).decode(errors='replace').strip()}")
