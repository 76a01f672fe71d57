"""A pasted text as plain lines, without what the chat or forum put around them."""

import re
from collections.abc import Callable

from armybuilder.formats.entries import check_count
from armybuilder.formats.typed_list.notation import OWN_UNIT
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
_MARKUP = re.compile(
    r"\[/?(?:\*|[biu]|quote|list|code|spoiler|color|size|url)(?:=[^\]]{0,80})?\]|\*\*", re.I
)
_BOTH_CARDS = re.compile(r"\b(\w+) 1(?:, ?| и | and )2(?= ?(?:$|[,;.+]))")  # “Хирдманы 1 и 2”


def lines_of(text: str) -> list[str]:
    """An empty line stands for any run of them."""
    text = re.sub(r"\n\s*\n", "\n\n", re.sub(r"\r\n?", "\n", storable(text).lstrip("\ufeff")))
    lines = text.strip().split("\n", _LINES)
    if len(lines) >= _LINES:
        check_count(len(lines))
    return [_CHAT.sub("", line.strip()).strip() for line in lines]


def without_markup(line: str, is_name: Callable[[str], bool]) -> str:
    """Tabs part a table's cells, so they stay, as does a name that we quoted."""
    parts = re.split(f"({OWN_UNIT})", line, flags=re.I)
    parts[::2] = [_plain(part, is_name) for part in parts[::2]]
    return re.sub(r"[^\S\t]+", " ", "".join(parts)).strip()


def _plain(text: str, is_name: Callable[[str], bool]) -> str:
    """What is struck out gets a sign that says so."""
    text = _MARKUP.sub(" ", re.sub(r"~~(.+?)~~|\[s\](.+?)\[/s\]", r" ❌ \1\2", text))
    return _BOTH_CARDS.sub(lambda x: f"{x[1]} 1, {x[1]} 2" if is_name(f"{x[1]} 2") else x[0], text)
