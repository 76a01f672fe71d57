"""Cuts a text into mentions of units, each with its count."""

import re
from collections.abc import Callable, Iterator, Sequence

from django.utils.translation import gettext as _

from armybuilder.formats.documents import Unreadable
from armybuilder.formats.entries import check_count
from armybuilder.formats.typed_list.draft import Draft, Mention, rows_in, whole, within
from armybuilder.formats.typed_list.exported import take_export
from armybuilder.formats.typed_list.headings import (
    POINTS,
    take_heading,
    take_name,
    without_discount,
)
from rules import limits
from rules.statlist import Faction
from rules.text import storable

_LINES = limits.ENTRIES * 40  # an exported entry has a line for each seat and problem
_TYPED_CHARACTERS = 100_000
_PIECE = 300  # anything longer is prose

_LETTER = r"[^\W\d_]"
_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_PIECES = re.compile(r"(?:[(\[][^()\[\]]{0,200}[)\]]|(?<=\d),(?=\d)|[^,;+])+")
_BULLET = re.compile(r"^(?:[^\w(\[×]*[№#]?\d{1,3}(?:\.(?!\d)|\))|[№#]\d+)?[^\w(\[×]*")
_ROW_NUMBER = re.compile(r"(\d{1,3})\s")
_COST = re.compile(
    rf"(?:\bпо\s+)?(?<!\d)\d+(?:[.,]\d+)?\s*{POINTS}|(?:=|\bпо)\s*\d+|\b\d+[.,]\d+|[#№]\s?\d+", re.I
)
_STATED = re.compile(
    rf"(?<![\d.,])(\d+)\s*{POINTS}|(?:=|\bпо)\s*(\d+)|[(\[]\s*(\d{{2,}})\s*[)\]]", re.I
)
_COUNTS = [
    re.compile(pattern, re.I)
    for pattern in (
        r"(?<!\d)(\d+)\s*(?:шт|штук[аи]?|отряд(?:а|ов)?|отр|взвода?|ед|pcs|squads?|units?)\b\.?"
        r"(?: of\b)?",
        rf"^\s*(\d+)\s*(?:[×*]|[xх](?!{_LETTER})|(?-i:[xх](?=[A-ZА-Я])))",
        rf"(?:[×*]|(?<!{_LETTER})[xх])\s*(\d+)",
        r"(?<!(?-i:[a-z]{2}[ie]))(?<!\bre)(?<!\btre)[xх](\d+)",  # but not the x of Helix or T-Rex
        r"(?<!\d)(\d+)\s*(?:×|[xх]\b)",
    )
]
_PRODUCT = re.compile(r"(?<![\w-])(\d{1,2})\s*[xх×*]\s*(\d{2,4})\W*$")  # count times cost
_AND = re.compile(r" (?:и|and) (?![^()]{0,200}\))")
_NUMERALS = {
    word: count
    for count, words in enumerate(
        ("один одна one", "два две two", "три three", "четыре four", "пять five", "шесть six"), 1
    )
    for word in words.split()
}
_HEADCOUNT = re.compile(r"(?<!\d)(\d+)\s*(?:бо[ей]ц\w*|солдат\w*|чел\w*|troopers?|men)\b\.?", re.I)
_TROOPERS = re.compile(r"(?<=[(\[])(?:бойцы|troopers):?\s*(\d[\d, –-]*)", re.I)


def split(text: str, factions: Sequence[Faction], is_unit: Callable[[Mention], bool]) -> Draft:
    draft, typed, lines = Draft(), 0, _lines(text)
    for index, line in enumerate(take_export(lines, draft, factions)):
        typed += len(line)
        if typed > _TYPED_CHARACTERS:
            raise Unreadable(_("Too long: the limit is %s characters.") % _TYPED_CHARACTERS)
        if index == 1 and _follows_title(line, draft, factions, is_unit):
            draft.name, draft.mentions = " ".join(lines[0].split())[: limits.NAME], []
        if not take_name(line, draft):
            _take_line(line, draft, factions)
    return draft


def _follows_title(
    line: str, draft: Draft, factions: Sequence[Faction], is_unit: Callable[[Mention], bool]
) -> bool:
    """Whether this line names the faction, and all that came before it means nothing."""
    if draft.exported or draft.faction or not draft.mentions:
        return False
    alone = Draft()
    _take_line(line, alone, factions)
    return alone.faction is not None and not any(map(is_unit, draft.mentions))


def _lines(text: str) -> list[str]:
    text = storable(within(text, limits.UPLOAD_BYTES)).lstrip("\ufeff")
    lines = list(
        filter(None, (line.strip() for line in re.split(r"[\r\n]+", text, maxsplit=_LINES)))
    )
    if len(lines) >= _LINES:
        check_count(len(lines))
    return _without_row_numbers(lines)


def _without_row_numbers(lines: list[str]) -> list[str]:
    """Bare numbers that run 1, 2, 3 down the margin are not counts."""
    found = [match for line in lines if (match := _ROW_NUMBER.match(line))]
    in_order = all(int(match[1]) == place for place, match in enumerate(found, 1))
    if in_order and (len(found) > 2 or any("\t" in match[0] for match in found)):
        return [line[m.end() :] if (m := _ROW_NUMBER.match(line)) else line for line in lines]
    return lines


def _take_line(line: str, draft: Draft, factions: Sequence[Faction]) -> None:
    line = without_discount(" ".join(line.split()), draft)
    if take_heading(_BULLET.sub("", line), draft, factions):
        return
    lead, colon, rest = line.partition(":")
    if colon and take_heading(lead, draft, factions):
        line = rest
    for piece in _pieces(line):
        if not take_heading(piece, draft, factions):
            draft.mentions.append(mention_of(piece))
            check_count(len(draft.mentions))


def _pieces(line: str) -> Iterator[str]:
    """A count or cost after a comma stays with the name before it."""
    held = ""
    for match in _PIECES.finditer(_AND.sub(", ", line)):
        piece = _BULLET.sub("", match[0]).strip()
        if 0 < len(held) < _PIECE and not re.search(_LETTER, mention_of(piece).name):
            held = f"{held}, {piece}" if piece else held
            continue
        if held:
            yield held
        held = piece
    if held:
        yield held


def mention_of(piece: str) -> Mention:
    if len(piece) > _PIECE:
        return Mention(typed=piece[:_PIECE] + "…", name="")
    mention = Mention(typed=piece, name="")
    mention.costs = tuple(whole(cost[cost.lastindex or 0]) for cost in _STATED.finditer(piece))
    mention.priced_each = bool(re.search(r"\bпо\s*\d", piece, re.I))
    first, space, rest = piece.partition(" ")
    text = _COST.sub(" ", f"{_NUMERALS.get(first.lower(), first)}{space}{rest}")
    if rows := _TROOPERS.search(text):
        mention.troopers, text = rows_in(rows[1]), _TROOPERS.sub(" ", text)
    elif heads := _HEADCOUNT.search(text):
        mention.troopers, text = rows_in(f"1-{heads[1]}"), _HEADCOUNT.sub(" ", text)
    # A sum in brackets, "(2x90)", is a cost.
    text = re.sub(r"[(\[]\s*\d+\s*[xх×*]\s*\d+\s*[)\]]", " ", text)
    if (product := _PRODUCT.search(text)) and _is_count_times_cost(product):
        text = f"{text[: product.start()]} ×{product[1]}"
    if counted := next(filter(None, (pattern.search(text) for pattern in _COUNTS)), None):
        mention.count = whole(counted[1])
        text = f"{text[: counted.start()]} {text[counted.end() :]}"
    mention.asides = tuple(a.strip() for a in _BRACKETS.findall(text) if re.search(_LETTER, a))
    mention.name = _BRACKETS.sub(" ", text).strip()
    return mention


def _is_count_times_cost(product: re.Match[str]) -> bool:
    """True of "Raptor 2x60", but not of "Robotech 1 x10"."""
    return 1 < int(product[1]) < 10 < int(product[2])


def peel_numbers(mention: Mention, is_name: Callable[[str], bool]) -> None:
    """Takes bare numbers off both ends of the name, but leaves "Т 600" its own."""
    while not is_name(mention.name):
        if lead := re.match(r"\W*(\d+)", mention.name):
            mention.leading, mention.name = whole(lead[1]), mention.name[lead.end() :]
        elif tail := re.search(r"(?<!\d)(\d+)\W*$", mention.name):
            mention.trailing, mention.name = whole(tail[1]), mention.name[: tail.start()]
        else:
            return
