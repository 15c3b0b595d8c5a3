"""Running the examples of a page of docs.

A `python` block that begins with `# NAME.py` is saved under that name. In a `console` block each `$` line is run, and
the lines under it have to be in its output, where `...` stands for anything.
"""

import re
from pathlib import Path


def blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)


def save_files(text):
    for block in blocks(text, "python"):
        if named := re.match(r"# (\S+\.py)\n", block):
            Path(named[1]).parent.mkdir(exist_ok=True)
            Path(named[1]).write_text(block, encoding="utf-8")


def run_examples(shell, text):
    examples = re.split(r"^\$ ", "".join(blocks(text, "console")), flags=re.MULTILINE)[1:]
    assert examples
    for command, *shown in map(str.splitlines, examples):
        code, output = shell(command)
        assert code == (2 if shown[0].startswith("error:") else 0), output
        for line in shown:
            assert re.search(".*".join(map(re.escape, line.split("..."))), output), f"{command} printed:\n{output}"
