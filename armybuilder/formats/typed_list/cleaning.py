"""A pasted text as plain lines, without what the chat or forum put around them."""

import re

from armybuilder.formats.entries import check_count
from armybuilder.formats.typed_list.draft import within
from rules import limits
from rules.text import storable

_LINES = limits.ENTRIES * 40  # an exported entry has a line for each seat and problem
_DATE, _TIME = r"\d{1,2}[./]\d{1,2}(?:[./]\d{2,4})?", r"\d{1,2}:\d\d(?::\d\d)?(?:\s?[AP]M)?"
_STAMP = rf"(?:{_DATE},? {_TIME}|{_TIME},? {_DATE}|{_TIME})"
_CHAT = re.compile(
    rf"^\[{_STAMP}\](?: [^:]{{1,40}}:)?"  # [03.11.2026 19:42] Player:
    rf"|^{_DATE},? {_TIME} - [^:]{{1,40}}:"
    rf"|^[^,\[]{{1,40}}, \[{_STAMP}\]:?$"  # Player, [03.11.2026 19:42]
    rf"|^{_TIME}$"
)
_FORUM = re.compile(
    r"\[/?(?:\*|[bius]|quote|list|code|spoiler|color|size)(?:=[^\]]{0,80})?\]", re.I
)


def lines_of(text: str) -> list[str]:
    text = storable(within(text, limits.UPLOAD_BYTES)).lstrip("\ufeff")
    lines = list(filter(None, map(str.strip, re.split(r"[\r\n]+", text, maxsplit=_LINES))))
    if len(lines) >= _LINES:
        check_count(len(lines))
    return lines


def without_stamp(line: str) -> str:
    return _CHAT.sub("", line).strip()


def without_markup(line: str) -> str:
    return _FORUM.sub(" ", line).strip()
