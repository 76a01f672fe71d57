"""How much memory JSON would take once parsed, told without parsing it."""

import re
from collections.abc import Iterable

MOST_BYTES = 140_000_000
# In CPython, with the slot that holds each.
_MARKS = {b"{": 190, b"[": 72, b",": 20}
_NUMBER, _STRING, _NEW_KEY = 32, 60, 150
_DEAREST_BYTE = 100
_TOKENS = re.compile(
    rb'("(?:[^"\\]++|\\.?)*+(?:"|\Z))(\s*+:)?'  # a string, which may be a key
    rb"|\d[\d.eE]{2,}|-\d|NaN|Inf",  # a number too large to be shared
    re.DOTALL,
)
_WIDE = re.compile(rb"[\xf0-\xff]|\\u[dD]")  # one such character makes each take four bytes


def is_light(text: str) -> bool:
    """Whether it is too short to be worth weighing."""
    return len(text) * _DEAREST_BYTE < MOST_BYTES


def fits(parts: Iterable[bytes]) -> bool:
    """The parts of one file are read in turn, and what they hold may be kept."""
    parsed = longest = 0
    for part in parts:
        longest = max(longest, _as_text(part))
        parsed += sum(part.count(mark) * size for mark, size in _MARKS.items())
        keys = set()  # the parser keeps each once
        for found in _TOKENS.finditer(part):
            string, is_key = found.groups()
            if not string:
                parsed += _NUMBER
            elif not is_key:
                parsed += _STRING + _as_text(string)
            elif string not in keys:
                keys.add(string)
                parsed += _NEW_KEY + _as_text(string)
            if parsed + longest > MOST_BYTES:
                return False
    return parsed + longest <= MOST_BYTES


def _as_text(data: bytes) -> int:
    if data.isascii() and b"\\u" not in data:
        return len(data)
    return len(data) * (4 if _WIDE.search(data) else 2)
