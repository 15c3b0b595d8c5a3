"""A script that hands one notice to Apprise. It reads JSON on its input, and answers only with its exit code.

In a process of its own, Apprise's memory, threads, logs and tracebacks stay out of the run, and a hang can be ended.
"""

import base64
import json
import os
import sys
import threading

SENT, NOT_SENT, BAD_URL = 0, 1, 2


def deliver(url: str, notice: dict[str, str] | None) -> int:
    """With no notice, the URL is only checked. Apprise stores nothing, since it is given no folder to do so in."""
    from apprise import Apprise, AppriseAttachment, NotifyFormat, NotifyType
    from apprise.attachment.memory import AttachMemory

    services = Apprise()
    if not services.add(url):
        return BAD_URL
    if notice is None:
        return SENT
    pictures = AppriseAttachment()
    if png := notice["png"]:
        screen = AttachMemory(base64.b64decode(png), "screen.png", "image/png")  # type: ignore[no-untyped-call]
        pictures.add(screen)
    sent = services.notify(
        notice["body"], notice["title"], NotifyType(notice["kind"]), NotifyFormat.TEXT, attach=pictures or None
    )
    return SENT if sent else NOT_SENT


if __name__ == "__main__":
    errand = json.load(sys.stdin)
    deadline = threading.Timer(errand["seconds"], os._exit, [NOT_SENT])  # its own, since the run may be killed
    deadline.daemon = True
    deadline.start()
    sys.exit(deliver(errand["url"], errand["notice"]))
