"""An episode as a GIF."""

import io
from pathlib import Path

from PIL import Image

from ledgehop.rl.pictures import Picture
from ledgehop.runner.files import write_atomically

MOST_FRAMES = 2400
_FRAME_MS, _LAST_FRAME_MS = 50, 2000


class Film:
    """A frame a step. Whenever it is full, every second frame goes, so it always shows the whole episode."""

    def __init__(self) -> None:
        self._frames: list[Image.Image] = []
        self._steps, self._stride = 0, 1

    def add(self, screen: Picture, *, last: bool) -> None:
        if len(self._frames) == MOST_FRAMES:
            self._frames, self._stride = self._frames[::2], self._stride * 2
        if last or not self._steps % self._stride:
            self._frames.append(Image.fromarray(screen).convert("P", palette=Image.Palette.ADAPTIVE))
        self._steps += 1

    def write(self, path: Path) -> None:
        first, *rest = self._frames
        durations = [_FRAME_MS] * len(rest) + [_LAST_FRAME_MS] if rest else _LAST_FRAME_MS
        stream = io.BytesIO()
        first.save(stream, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
        write_atomically(path, stream.getvalue())
