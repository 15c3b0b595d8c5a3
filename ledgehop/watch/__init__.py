"""Watching a run live, and explaining it afterwards."""

from ledgehop.watch.settings import ViewerSettings
from ledgehop.watch.viewer import Viewer

__all__ = ["Viewer", "ViewerSettings"]
