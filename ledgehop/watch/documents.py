"""Puts a page together as one file that loads nothing."""

import base64
import hashlib
import json
from importlib.resources import files
from typing import NamedTuple


class Document(NamedTuple):
    html: str
    policy: str
    """A Content-Security-Policy that admits the page's own script and style, and nothing else."""


def assemble(name: str, data: object = None) -> Document:
    """From `pages/NAME.html`, `.css` and `.js`. The script puts `data` on the page, and only ever as text."""

    def read(*names: str) -> str:
        return "\n".join(files(__package__).joinpath("pages", each).read_text(encoding="utf-8") for each in names)

    style, script = read("common.css", f"{name}.css"), read("common.js", f"{name}.js")
    policy = f"default-src 'none'; img-src data:; style-src {_digest(style)}; script-src {_digest(script)}"
    inert = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    html = f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>ledgehop</title>
<link rel="icon" href="data:,">
{"" if data is None else f'<meta http-equiv="Content-Security-Policy" content="{policy}">'}
<style>{style}</style>
</head>
<body>
{read(f"{name}.html")}
<script type="application/json" id="data">{inert}</script>
<script type="module">{script}</script>
</body>
</html>
"""
    return Document(html, policy)


def _digest(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
