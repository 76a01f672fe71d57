"""From bytes to a checked JSON document, or to a refusal that names its cause."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from decimal import Decimal
from typing import Any, TypeVar

from django.utils.translation import gettext as _

from rules import limits
from rules.statlist import FigureError
from rules.text import storable

_NOT_TEXT = re.compile(r"%PDF-|.{0,1000}?\0", re.DOTALL)
# As `count_values` counts them. `tests.benchmarks uploads` shows what these cost in memory.
MOST_VALUES = 3_000_000  # in one JSON text; releases have opened 15 MB of real lists
MOST_VALUES_IN_PARTS = 4_900_000  # in all the parts of a zip
MOST_KEYS = 50_000  # different ones, in one text: the parser shares those that repeat
LONGEST_STRING = 1 << 20  # unless ASCII: cleaning copies it twice, at up to 4 bytes a character
_KEY = re.compile(r'"(?=([^"]*+)"\s*+:)')

Path = Sequence[str | int]
Shape = TypeVar("Shape")
_adapters: dict[type, Any] = {}
_validators: dict[type, Any] = {}


class Unreadable(Exception):
    """A file that cannot be taken. The message is for the player."""

    def __init__(self, reason: str, path: Path = ()) -> None:
        place = " → ".join(str(step + 1) if isinstance(step, int) else step for step in path)
        super().__init__(f"{place}: {reason}" if place else reason)
        self.reason, self.path = reason, tuple(path)


def check_size(data: bytes, most: int = limits.UPLOAD_BYTES) -> None:
    if len(data) > most:
        raise Unreadable(_("The file is over the limit of %d MB.") % (most >> 20))


def too_many_values() -> Unreadable:
    return Unreadable(_("The file holds too many values to read. Split it into smaller ones."))


def decode(data: bytes) -> str:
    from charset_normalizer import from_bytes  # on first use, as it would slow every start

    # With no sample to score, valid UTF-8 always wins. Scored, it loses to Windows-1251 in a
    # short file with a few « or emoji.
    match = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "cp1251"],
        steps=1,
        chunk_size=0,
        preemptive_behaviour=False,
    ).best()
    if match is None or _NOT_TEXT.match(str(match)):
        message = _("This is not a text file, or its encoding is unknown. Save it as UTF-8.")
        raise Unreadable(message)
    return str(match)


def count_values(text: str) -> int:
    """Without parsing. An escaped quote counts too, as it could hide a key from `_KEY`."""
    return text.count(",") + 2 * sum(map(text.count, ("[", "{", '\\"'))) + len(text) // 16


def parse_json(text: str) -> Any:
    if not text or text.isspace():
        raise Unreadable(_("The file is empty."))
    if count_values(text) > MOST_VALUES:
        raise too_many_values()
    keys = set()
    for key in _KEY.finditer(text):
        keys.add(key[1])
        if len(keys) > MOST_KEYS:
            raise too_many_values()
    try:
        document = json.loads(text)
        del text  # up to 80 MB
        return _cleaned(document)
    except json.JSONDecodeError as error:
        message = _("The JSON is broken or cut short at line %(line)d, column %(column)d.")
        raise Unreadable(message % {"line": error.lineno, "column": error.colno}) from error
    except (RecursionError, ValueError) as error:
        raise Unreadable(_("The JSON is nested too deeply or holds too long a number.")) from error


def _cleaned(value: Any) -> Any:
    """Takes the value apart as it goes, so that it is never held twice."""
    if isinstance(value, str):
        if len(value) > LONGEST_STRING and not value.isascii():
            message = _("One value in the file is over the limit of %d MB.")
            raise Unreadable(message % (LONGEST_STRING >> 20))
        return storable(value)
    if isinstance(value, list):
        for index, item in enumerate(value):
            value[index] = _cleaned(item)
    if isinstance(value, dict):
        return {_cleaned(key): _cleaned(value.pop(key)) for key in list(value)}
    return value


def dump_json(document: Any) -> str:
    return json.dumps(document, ensure_ascii=False, indent=2) + "\n"


def json_number(value: Decimal) -> int | float:
    """Two decimal places survive the trip through a float's shortest spelling."""
    return float(value) if value % 1 else int(value)


def check_format(document: Any, name: str, version: int) -> None:
    if not isinstance(document, dict) or document.get("format") != name:
        raise Unreadable(_("This is not a “%s” file.") % name)
    found = document.get("version")
    if isinstance(found, int) and found > version:
        message = _("The file is of version %(found)d, and this builder reads up to %(known)d.")
        raise Unreadable(message % {"found": found, "known": version})


def adapter(shape: type) -> Any:
    """The pydantic reader of a dataclass. Importing pydantic any sooner would slow every start."""
    from pydantic import TypeAdapter

    if shape not in _adapters:
        _adapters[shape] = TypeAdapter(shape)
    return _adapters[shape]


def _validator(shape: type) -> Any:
    from pydantic_core import SchemaValidator

    if shape not in _validators:
        _validators[shape] = SchemaValidator(_failing_fast(adapter(shape).core_schema))
    return _validators[shape]


def _failing_fast(schema: Any) -> Any:
    """Every list stops at its first bad item: a million errors would take gigabytes."""
    if isinstance(schema, list):
        return list(map(_failing_fast, schema))
    if not isinstance(schema, dict):
        return schema
    copy = {key: _failing_fast(value) for key, value in schema.items()}
    return copy | {"fail_fast": True} if schema.get("type") in ("list", "tuple") else copy


def checked(shape: type[Shape], data: Any) -> Shape:
    """The data as that dataclass, or pydantic's first complaint in our words."""
    from pydantic import ValidationError

    try:
        value: Shape = _validator(shape).validate_python(data)
    except ValidationError as error:
        first = error.errors()[0]
        context = first.get("ctx", {})
        path = [step for step in first["loc"] if not _is_union_branch(step)]
        if isinstance(context.get("error"), FigureError):
            steps = context["error"].field.split(".")
            path += [int(step) if step.isdecimal() else step for step in steps]
        raise Unreadable(_reason(first["type"], context), path) from error
    return value


@contextmanager
def explained(*place: str | int) -> Iterator[None]:
    """Says where in the file a refusal is."""
    try:
        yield
    except Unreadable as error:
        raise Unreadable(error.reason, [*place, *error.path]) from error


def _is_union_branch(step: str | int) -> bool:
    return isinstance(step, str) and (step == "str" or not re.fullmatch(r"[a-z_][a-zA-Z_]*", step))


def _reason(kind: str, context: Mapping[str, Any]) -> str:
    if kind == "value_error":
        return str(context["error"])
    if kind == "missing":
        return _("This is missing.")
    if kind in ("too_short", "string_too_short"):
        return _("This cannot be empty.")
    wordings = {
        "too_long": (_("Too many: the limit is %s."), "max_length"),
        "string_too_long": (_("Too long: the limit is %s characters."), "max_length"),
        "less_than_equal": (_("Too large: the limit is %s."), "le"),
        "greater_than_equal": (_("Too small: the least is %s."), "ge"),
        "decimal_max_places": (_("Too precise: the limit is %s decimal places."), "decimal_places"),
        "literal_error": (_("This must be one of: %s."), "expected"),
        "enum": (_("This must be one of: %s."), "expected"),
    }
    if kind in wordings:
        wording, key = wordings[kind]
        return wording % str(context[key]).replace(" or ", ", ")
    if kind.startswith("int_"):
        return _("This must be a whole number.")
    if kind.startswith(("decimal_", "finite_")):
        return _("This must be a number.")
    if kind in ("list_type", "tuple_type"):
        return _("This must be a list.")
    return _("This value is not of the expected form.")
