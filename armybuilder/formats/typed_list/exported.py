"""A message's lines as tokens. Those that `writing` wrote are read whole, not word by word."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext as _

from armybuilder.formats.documents import Unreadable
from armybuilder.formats.typed_list import notation
from armybuilder.formats.typed_list.choosing import Catalogue
from armybuilder.formats.typed_list.cleaning import lines_of, without_markup
from armybuilder.formats.typed_list.draft import Draft, Mention, Token
from armybuilder.formats.typed_list.lexicon import PHRASE
from armybuilder.formats.typed_list.notation import either, unquoted
from armybuilder.formats.typed_list.tokens import tokens_of
from rules import limits
from rules.statlist import PRICE_ONLY, Faction, Kind

_MOST_CHARACTERS, _MOST_TOKENS = 100_000, 6_000
_MARK = r"(?: \[(?P<mark>[0-9a-f]{8})\])?"
_HEADER = re.compile(
    rf"{either(notation.GAME)} (?P<edition>\d{{4}}) · (?P<name>.{{1,120}}?){_MARK}"
)
_ENTRY = re.compile(
    rf"(?P<place>\d{{1,4}})\. (?P<name>.{{1,140}}?)(?: [#№]\d+)? — (?P<cost>\d{{1,9}})[\d.,]*"
    rf"(?: \((?P<listed>\d{{1,9}})\))?(?: · [^\[—]{{1,40}})?{_MARK}"
)
_NAME = re.compile(rf"{either(notation.NAME)}: ?(.+)", re.I)
_ONE_LINE = re.compile(r"[^:]{1,200}, \d{4}\b[^:]{0,40}:(?P<units> .*)? — [\d.,]+")
_LINE_AND_LINK = re.compile(rf"{_ONE_LINE.pattern}\n\S+/r/\S+")
_DETAIL = re.compile(r"([^\d:]{1,20}?)(?:(?: ([1-9]\d?))?: | ?(?=\d))(.+)")
_FIGURES = re.compile(
    rf"(?P<cost>[0-9]{{1,4}})(?:, {either(notation.RANK)} (?P<rank>[0-9]{{1,2}}))?"
    rf"(?:, {either(notation.SIZE)} (?P<size>1?[1-9]|10|2[0-4]))?"
)


def tokens_in(text: str, catalogue: Catalogue) -> Iterator[Token]:
    def typed(line: str) -> list[Token]:
        sizes.update(characters=len(line))
        if sizes["characters"] > _MOST_CHARACTERS:
            raise Unreadable(_("Too long: the limit is %s characters.") % _MOST_CHARACTERS)
        sizes.update(tokens=len(re.findall(r"\d+|\w+|[^ ]", PHRASE.sub(".", line))))
        if sizes["tokens"] > _MOST_TOKENS:
            raise Unreadable(_("Too long: the limit is %s words and signs.") % _MOST_TOKENS)
        return tokens_of(without_markup(line, catalogue.is_unit), catalogue.names)

    lines, in_export, entry, sizes = ["", *lines_of(text)], False, None, Counter[str]()
    sides = {name for each in catalogue.sides for name in (each.name.ru, each.name.en)}
    for n, line in enumerate(lines):
        is_titled = not lines[n - 1] and _LINE_AND_LINK.fullmatch("\n".join(lines[n + 1 : n + 3]))
        is_faction = is_titled and line in sides and lines[n + 1].startswith(line)
        if named := _NAME.fullmatch(line):
            yield Token("title", given=within(unquoted(named[1]), limits.NAME))
        elif line and is_titled and not (is_faction or re.search(notation.LINK, line)):
            yield Token("title", given=line)
        elif header := _HEADER.fullmatch(line):
            in_export, entry = True, None
            yield Token("header", given=_draft(header, catalogue.sides))
        elif in_export and (found := _ENTRY.fullmatch(line)):
            entry = Mention(place=int(found["place"]), mark=found["mark"] or "")
            if found["mark"]:
                entry.is_own, entry.listed = True, Decimal(found["listed"] or found["cost"])
            is_edited = not (entry.is_own or catalogue.is_unit(found["name"]))
            tokens = typed(found["name"]) if is_edited else []
            if not any(token.kind == "unit" for token in tokens):
                tokens = [Token("unit", line, *found.span("name"))]
            next(token for token in tokens if token.kind == "unit").given = entry
            yield from _ours(tokens)
        elif (entry and take_detail(line, entry)) or (in_export and line[:1] == notation.PROBLEM):
            continue
        elif (ours := _ONE_LINE.fullmatch(line)) and not (ours["units"] or "").strip():
            yield from _ours([*typed(line.partition(":")[0]), Token("empty")])
        else:
            yield from _ours(typed(line)) if ours else typed(line)
        yield Token("newline")


def _ours(tokens: list[Token]) -> list[Token]:
    return [replace(token, signs={"ours", *token.signs}) for token in tokens]


def _draft(header: re.Match[str], sides: list[Faction]) -> Draft:
    """A copy of the player's pack has other marks."""
    alike = [each for each in sides if ("/" in each.id) == bool(header["mark"])]
    found = [each for each in alike if notation.mark(each.id) == header["mark"]]
    found += [x for x in alike if header["name"] in map(notation.one_line, (x.name.ru, x.name.en))]
    notes = [] if found else [header["name"]]
    return Draft("", header["edition"], next(iter(found), None), is_headed=True, notes=notes)


def take_detail(text: str, mention: Mention) -> bool:
    label, seat, value = found.groups() if (found := _DETAIL.fullmatch(text)) else ("", "", "")
    names = {text.lower(): name for name in notation.LABELS for text in (name.ru, name.en)}
    kinds = {name: kind for kind, name in notation.PRICE_ONLY.items()}
    match name := names.get(label.lower()):
        case notation.NICKNAME:
            mention.nickname = within(unquoted(value), limits.NAME)
        case notation.NOTE:
            mention.note = within(unquoted(value), limits.NOTE)
        case notation.PRICE if re.fullmatch("[0-9]{1,4}", value):
            mention.price = int(value)
        case notation.CUSTOM if re.fullmatch("[0-9]{1,4}", value):
            mention.listed = Decimal(value)
        case notation.TROOPERS:  # “1, 3-5”
            runs = [(int(a), int(b or a)) for a, b in re.findall(r"(\d\d?)(?:[-–](\d\d?))?", value)]
            mention.troopers = tuple(sorted({n for a, b in runs for n in (a, *range(a, b + 1))}))
        case notation.EQUIPMENT:
            mention.loadout = value
        case notation.PILOT | notation.GUNNER:
            if pick := re.search(r"\[(\d{1,4})\.(\d{1,4})\]$", value):
                mention.crew[int(seat or 1)] = (int(pick[1]), int(pick[2]))
        case _ if name in kinds and mention.is_own and (figures := _FIGURES.fullmatch(value)):
            known: dict[str, Any] = {key: int(x) for key, x in figures.groupdict().items() if x}
            if kinds[name] is not Kind.SQUAD:
                known.pop("size", None)
            mention.unrecorded = PRICE_ONLY[kinds[name]](price_only=True, **known)
        case _:
            return False
    return True


def within(text: str, limit: int) -> str:
    if len(text) > limit:
        raise Unreadable(_("Too long: the limit is %s characters.") % limit)
    return text
