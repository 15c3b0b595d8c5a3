"""The few shapes of JSON schema that answers have: written, checked, and drawn from at random."""

import re
import reprlib
from collections.abc import Iterable
from random import Random
from typing import Any

import orjson

Json = dict[str, Any]

_THOUGHTS = re.compile(r"\A.*</think(?:ing)?>|<think(?:ing)?>.*\Z", re.DOTALL)


class BadAnswer(Exception):
    """Its message is for the model, which is asked again."""


def record(**fields: Json) -> Json:
    """Strict servers want every field required, and no others allowed."""
    return {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}


def one_of(options: Iterable[str]) -> Json:
    return {"type": "string", "enum": list(dict.fromkeys(options))}


def text(longest: int) -> Json:
    return {"type": "string", "maxLength": longest}


def number(least: int, most: int) -> Json:
    return {"type": "integer", "minimum": least, "maximum": most}


def list_of(entry: Json, most: int) -> Json:
    return {"type": "array", "items": entry, "minItems": 1, "maxItems": most}


def several(records: Iterable[Json], most: int) -> Json:
    """The records are told apart by their first field, which has one option."""
    return list_of({"anyOf": list(records)}, most)


def read_answer(said: str, schema: Json) -> Json:
    """The object in what a model said, around which there may be thoughts or a code fence."""
    try:
        value = orjson.loads(said)
    except orjson.JSONDecodeError:
        plain = _THOUGHTS.sub("", said)
        try:
            value = orjson.loads(plain[plain.find("{") : plain.rfind("}") + 1])
        except orjson.JSONDecodeError:
            raise BadAnswer("it is not a JSON object") from None
    answer: Json = _checked(value, schema, "the answer")
    return answer


def fits(said: str, schema: Json) -> bool:
    try:
        read_answer(said, schema)
    except BadAnswer:
        return False
    return True


def one_line(said: str, longest: int) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in said[:longest]).split())


def _checked(value: object, schema: Json, name: str) -> Any:
    """Free text may be missing or too long, and comes back as one printable line. All else has to be exact."""
    match schema, value:
        case {"enum": options}, _ if value in options:
            return value
        case {"maxLength": longest}, str() | None:
            return one_line(value or "", longest)
        case {"minimum": least, "maximum": most}, int() if type(value) is int and least <= value <= most:
            return value
        case {"items": items, "maxItems": most}, list() if 1 <= len(value) <= most:
            return [_checked(each, items, f"an entry of {name}") for each in value]
        case {"properties": fields}, dict():
            return {key: _checked(value.get(key), field, repr(key)) for key, field in fields.items()}
        case {"anyOf": records}, dict():
            for each in records:
                tag, field = next(iter(each["properties"].items()))
                if value.get(tag) in field["enum"]:
                    return _checked(value, each, name)
    raise BadAnswer(f"{name} cannot be {reprlib.repr(value)}")


def draw(schema: Json, dice: Random) -> Any:
    """A value that fits, with each option as likely as the next. Free text is empty, and a list has one entry."""
    match schema:
        case {"enum": options}:
            return dice.choice(options)
        case {"minimum": least, "maximum": most}:
            return dice.randint(least, most)
        case {"items": items}:
            return [draw(items, dice)]
        case {"properties": fields}:
            return {key: draw(field, dice) for key, field in fields.items()}
        case {"anyOf": records}:
            return draw(dice.choice(records), dice)
    return ""
