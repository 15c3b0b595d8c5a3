"""`--notify`: a message with a screenshot for a find, a failure and the end."""

from ledgehop.watch.notices.notifier import Notifier
from ledgehop.watch.notices.run_notices import notify_of_run

__all__ = ["Notifier", "notify_of_run"]
