"""From bytes to a checked JSON document, or to a refusal that names its cause."""

import codecs
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from decimal import Decimal
from typing import Any, TypeVar

from django.utils.translation import gettext as _

from armybuilder.formats import footprint
from rules import limits
from rules.statlist import FigureError
from rules.text import storable

_BINARY_SIGNATURES = (b"%PDF-", b"PK\x03\x04", b"\x89PNG")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")  # old editors end a file with 1A
_ASCII = re.compile(r"[\x00-\x7f]+")
_UNFAMILIAR = re.compile(r"[^\t\n\r -~А-яЁёІіЇїЄєҐґЎў\xa0«»„“”‘’–—…№•·°±×§©]+")
_CAPITAL_AND_YO = re.compile(rb"[\xc2\xc4-\xcf\xd1-\xdf][\xa8\xb8]")
MOST_KEYS = 50_000  # in one object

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
    """UTF-8, UTF-16 or Windows-1251, by fixed rules: statistics fail on a line or two."""
    check_size(data)
    text = None if data.startswith(_BINARY_SIGNATURES) else _guess_text(data)
    if text is None or _is_binary(text):
        raise Unreadable(_("This is not a text file."))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _guess_text(data: bytes) -> str | None:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return _decoded(data, "utf-16")
    # Before UTF-8, as Latin and Russian text in UTF-16 is often valid UTF-8 too.
    if text := _unmarked_utf16(data):
        return text
    if not _only_resembles_utf8(data):
        if (text := _decoded(data, "utf-8-sig")) is not None:
            return text
        if _is_damaged_utf8(data):
            raise Unreadable(_("The text is damaged or cut short in the middle of a character."))
    return _windows_1251(data)


def _decoded(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return None


def _is_binary(text: str) -> bool:
    """A long text is forgiven a stray control character."""
    return "\0" in text or len(_CONTROL.findall(text)) * 100 > len(text)


def _familiar_share(text: str) -> float:
    return len(_UNFAMILIAR.sub("", text)) / len(text) if text else 1


def _unmarked_utf16(data: bytes) -> str | None:
    if b"\x00" not in data and b"\x04" not in data:  # the high bytes of Latin and Cyrillic
        return None
    readings = filter(None, (_decoded(data, order) for order in ("utf-16-le", "utf-16-be")))
    best = max(readings, key=_familiar_share, default=None)
    return best if best and _familiar_share(best) > 0.5 else None


def _only_resembles_utf8(data: bytes) -> bool:
    """In Windows-1251, “Её” and “Лёд” start with a valid UTF-8 character by accident."""
    rest, accidents = _CAPITAL_AND_YO.subn(b" ", data)
    if not accidents or re.search(rb"[A-Za-z]", data):
        return False
    return rest.decode("utf-8", "ignore").isascii()


def _is_damaged_utf8(data: bytes) -> bool:
    if data.startswith(codecs.BOM_UTF8):
        return True
    with suppress(UnicodeDecodeError):
        # This decoder waits for the rest of the last character instead of failing.
        codecs.getincrementaldecoder("utf-8")().decode(data)
        return len(data) > 1 or data in (b"\xd0", b"\xd1")  # else a one-letter word
    intact = data.decode("utf-8", "ignore")
    lost = len(data) - len(intact.encode())
    return len(_ASCII.sub("", intact)) > 2 * lost


def _windows_1251(data: bytes) -> str | None:
    """Nearly any bytes decode in it, so the result must also look like Russian."""
    text = _decoded(data, "cp1251")
    return text if text and _familiar_share(_ASCII.sub("", text)) >= 0.8 else None


def parse_json(text: str, *, weighed: bool = False) -> Any:
    if not text or text.isspace():
        raise Unreadable(_("The file is empty."))
    if not (weighed or footprint.is_light(text) or footprint.fits([text.encode(errors="replace")])):
        raise too_many_values()
    try:
        return _cleaned(json.loads(text))
    except json.JSONDecodeError as error:
        message = _("The JSON is broken or cut short at line %(line)d, column %(column)d.")
        raise Unreadable(message % {"line": error.lineno, "column": error.colno}) from error
    except (RecursionError, ValueError) as error:
        raise Unreadable(_("The JSON is nested too deeply or holds too long a number.")) from error


def _cleaned(value: Any) -> Any:
    """Takes the value apart as it goes, so that it is never held twice."""
    if isinstance(value, str):
        return storable(value)
    if isinstance(value, list):
        for index, item in enumerate(value):
            value[index] = _cleaned(item)
    if isinstance(value, dict):
        if len(value) > MOST_KEYS:
            raise too_many_values()
        return {storable(key): _cleaned(value.pop(key)) for key in list(value)}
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
