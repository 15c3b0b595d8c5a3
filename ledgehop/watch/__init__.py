"""Watching a run live, and explaining it afterwards."""

from ledgehop.watch.viewer import Viewer, ViewerSettings

__all__ = ["Viewer", "ViewerSettings"]
