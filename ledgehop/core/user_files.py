"""Reading the text and JSON files that users edit, and writing JSON that they can read."""

import json
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from ledgehop.core.errors import BadInput
from ledgehop.core.safekeeping import overwrite

__all__ = ["MAX_DATA_BYTES", "decode", "read_model", "write_model"]

MAX_DATA_BYTES = 4 * 1024 * 1024

_LINE_WIDTH = 120

Model = TypeVar("Model", bound=BaseModel)


def read_model(path: Path, model: type[Model]) -> Model:
    """Read JSON as editors save it. `BadInput` names the file, and the first thing that is wrong with it."""
    try:
        if path.exists() and not path.is_file():
            raise BadInput(f"{path} is not a regular file")
        if path.stat().st_size > MAX_DATA_BYTES:
            raise BadInput(f"{path} is too large (the limit is {MAX_DATA_BYTES >> 20} MiB)")
        return model.model_validate_json(decode(path.read_bytes()))
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        raise BadInput(f"{path} is not valid: {f'{where}: ' if where else ''}{first['msg']}") from None
    except (OSError, UnicodeDecodeError) as error:
        raise BadInput(f"cannot read {path}: {getattr(error, 'strerror', None) or error}") from None


def decode(raw: bytes) -> str:
    """Text as editors save it: UTF-8 with or without a mark, UTF-16, or Windows' Western code page."""
    if raw[:2] in (b"\xff\xfe", b"\xfe\xff"):
        return raw.decode("utf-16")
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        return raw.decode("cp1252")


def write_model(path: Path, model: BaseModel) -> None:
    """Write JSON that reads and diffs well: whatever fits on a line stands on one."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        overwrite(path, f"{_laid_out(model.model_dump(mode='json'))}\n".encode())
    except OSError as error:
        raise BadInput(f"cannot write {path}: {error.strerror or error}") from None


def _laid_out(value: object, indent: str = "", label: str = "") -> str:
    line = indent + label + json.dumps(value, ensure_ascii=False)
    if not value or not isinstance(value, dict | list) or (indent and len(line) < _LINE_WIDTH):
        return line
    inner = indent + "  "
    if isinstance(value, dict):
        rows = [_laid_out(each, inner, f"{json.dumps(key, ensure_ascii=False)}: ") for key, each in value.items()]
    else:
        rows = []
        for each in value:
            row = _laid_out(each, inner)
            if rows and not isinstance(each, dict) and len(rows[-1]) + len(row.strip()) + 2 < _LINE_WIDTH:
                rows[-1] += f", {row.strip()}"
            else:
                rows.append(row)
    opening, closing = "{}" if isinstance(value, dict) else "[]"
    return "\n".join([indent + label + opening, ",\n".join(rows), indent + closing])
