"""Reads the lines that `writing` writes."""

import re
from collections.abc import Iterator, Sequence

from armybuilder.formats.entries import check_count
from armybuilder.formats.typed_list import notation
from armybuilder.formats.typed_list.draft import Draft, Mention, rows_in, whole, within
from armybuilder.formats.typed_list.headings import faction_named
from armybuilder.formats.typed_list.notation import mark, unquoted
from rules import limits
from rules.statlist import Faction
from rules.text import Name

_MARK = r"(?: \[(?P<mark>[0-9a-f]{8})\])?"
_HEADER = re.compile(
    rf"(?:{notation.GAME.ru}|{notation.GAME.en}) (?P<edition>\d{{4}}) · "
    rf"(?P<name>.{{1,120}}?){_MARK}"
)
_ENTRY = re.compile(
    rf"(?P<place>\d{{1,4}})\. (?P<name>.{{1,140}}) — (?P<cost>\d{{1,9}})[\d.,]*"
    rf"(?: \((?P<listed>\d{{1,9}})\))?(?: · [^\[—]{{1,40}})?{_MARK}"
)
_DETAIL = re.compile(r"(?P<label>[^\W\d]+)(?: (?P<seat>[1-9]\d?))?: (?P<value>.+)")


def take_export(lines: Sequence[str], draft: Draft, factions: Sequence[Faction]) -> Iterator[str]:
    """Yields the lines that are not an export's: all of a typed list, or a player's additions."""
    current = None
    for line in lines:
        if not draft.exported:
            if header := _HEADER.fullmatch(line):
                _take_header(header, draft, factions)
            else:
                yield line
        elif entry := _ENTRY.fullmatch(line):
            name, custom = entry["name"], entry["mark"] or ""
            current = Mention(typed=name, name=name, place=int(entry["place"]), mark=custom)
            current.costs = (int(entry["listed"] or entry["cost"]),) if custom else ()
            draft.mentions.append(current)
            check_count(sum(mention.place is not None for mention in draft.mentions))
        elif not (line.startswith(notation.PROBLEM) or (current and _take_detail(line, current))):
            yield line


def _take_header(header: re.Match[str], draft: Draft, factions: Sequence[Faction]) -> None:
    marked = next((faction for faction in factions if mark(faction.id) == header["mark"]), None)
    alike = [faction for faction in factions if ("/" in faction.id) == bool(header["mark"])]
    draft.exported, draft.edition = True, header["edition"]
    draft.faction = marked or faction_named(header["name"], alike)
    if draft.faction is None:
        draft.leave_out(header["name"])


def _take_detail(line: str, mention: Mention) -> bool:
    if not (detail := _DETAIL.fullmatch(line)):
        return False
    label, value = detail["label"], detail["value"]
    if _is(label, notation.NICKNAME):
        mention.nickname = within(unquoted(value), limits.NAME)
    elif _is(label, notation.NOTE):
        mention.note = within(unquoted(value), limits.NOTE)
    elif _is(label, notation.PRICE) and re.fullmatch("[0-9]{1,4}", value):
        mention.price = int(value)
    elif _is(label, notation.TROOPERS):
        mention.troopers = rows_in(value) or None
    elif _is(label, notation.EQUIPMENT) and (boxes := re.search(r"\[([\d, –]+)\]$", value)):
        mention.equipment = rows_in(boxes[1])  # as the first release wrote it
    elif _is(label, notation.EQUIPMENT):
        mention.loadout = value
    elif _is(label, notation.PILOT) or _is(label, notation.GUNNER):
        if pick := re.search(r"\[(\d+)\.(\d+)\]$", value):
            mention.crew[int(detail["seat"] or 1)] = (whole(pick[1]), whole(pick[2]))
    else:
        return False
    return True


def _is(label: str, name: Name) -> bool:
    return label in (name.ru, name.en)
