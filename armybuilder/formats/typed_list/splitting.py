"""Cuts a text into mentions of units, each with its count."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import astuple
from decimal import Decimal

from django.utils.translation import gettext as _

from armybuilder.formats.bundled import bundle
from armybuilder.formats.documents import Unreadable
from armybuilder.formats.entries import check_count
from armybuilder.formats.typed_list.cleaning import lines_of, without_markup, without_stamp
from armybuilder.formats.typed_list.draft import Draft, Mention
from armybuilder.formats.typed_list.exported import take_export
from armybuilder.formats.typed_list.headings import take_heading, take_name, without_discount
from armybuilder.formats.typed_list.mentions import LETTER, LONGEST, mention_of
from armybuilder.formats.typed_list.vocabulary import Vocabulary
from rules import limits
from rules.editions import EDITIONS
from rules.statlist import Faction
from rules.text import fold

_TYPED_CHARACTERS = 100_000
_TOTAL = re.compile(r" [—–] (\d{1,7}(?:[.,]\d)?)$")
_COSTED = re.compile(r" [—–] \d")
_DOUBTFUL_ROWS = 3  # more numbers than this in order are no coincidence
_PIECES = re.compile(r"(?:\[[^\[\]]{0,600}\]|[(\[][^()\[\]]{0,200}[)\]]|(?<=\d),(?=\d)|[^,;+])+")
_BULLET = re.compile(r"^(?:[^\w(\[×]*[№#]?\d{1,3}(?:\.(?!\d)|\))|[№#]\d+)?[^\w(\[×]*")
_ROW_NUMBER = re.compile(r"(\d{1,3})\s")
_BOTH_NUMBERS = re.compile(r"(\D+) 1, ?2\W*")
_AND = re.compile(r" (?:и|and) (?![^()]{0,200}\)|[^\[\]]{0,600}\])")


class Splitter:
    def __init__(
        self, factions: Sequence[Faction], words: Vocabulary, is_unit: Callable[[Mention], bool]
    ) -> None:
        self.factions, self.words, self.is_unit = factions, words, is_unit

    def split(self, text: str) -> Draft:
        draft = Draft()
        untaken = take_export(list(map(without_stamp, lines_of(text))), draft, self.factions)
        lines = list(filter(None, map(without_markup, untaken)))
        if sum(map(len, lines)) > _TYPED_CHARACTERS:
            raise Unreadable(_("Too long: the limit is %s characters.") % _TYPED_CHARACTERS)
        for index, (margin, line) in enumerate(self._with_margins(lines)):
            if index == 1 and self._follows_title(line, draft):
                draft.name, draft.mentions = " ".join(lines[0].split())[: limits.NAME], []
            first = len(draft.mentions)
            if not take_name(line, draft):
                self._take_line(line, draft)
            for mention in draft.mentions[first : first + 1] if margin else ():
                mention.margin, mention.typed = margin, f"{margin} {mention.typed}"
        return draft

    def _with_margins(self, lines: list[str]) -> Iterator[tuple[int | None, str]]:
        """Takes off numbers that run 1, 2, 3 down the margin. Gives those that may be counts."""
        found = [match for line in lines if (match := _ROW_NUMBER.match(line))]
        in_order = all(int(match[1]) == place for place, match in enumerate(found, 1))
        counted = any(self.words.shows_a_count(m.string[m.end() :]) for m in found[1:])
        is_table = any("\t" in match[0] for match in found)
        are_rows = is_table or len(found) > _DOUBTFUL_ROWS
        for line in lines:
            number = _ROW_NUMBER.match(line)
            if not number or not in_order or (counted and not is_table):
                yield None, line
            else:
                is_sure = are_rows or int(number[1]) == 1
                yield None if is_sure else int(number[1]), line[number.end() :]

    def _follows_title(self, line: str, draft: Draft) -> bool:
        """Whether this line names the faction, and all that came before it means nothing."""
        if draft.exported or draft.faction or not draft.mentions:
            return False
        alone = Draft()
        self._take_line(line, alone)
        return alone.faction is not None and not any(map(self.is_unit, draft.mentions))

    def _take_line(self, line: str, draft: Draft) -> None:
        line = without_discount(" ".join(line.split()), draft)
        if take_heading(_BULLET.sub("", line), draft, self.factions):
            return
        lead, colon, rest = line.partition(":")
        if colon and take_heading(lead, draft, self.factions):
            line = rest
        is_headed = line is rest and draft.faction is not None
        pieces = list(_pieces(line))
        # One dash and figure, at the end of a whole army on one line, is its total.
        total = _TOTAL.search(line) if is_headed or len(pieces) > 1 else None
        if total and len(_COSTED.findall(line)) == 1 and not draft.mentions:
            draft.total = Decimal(total[1].replace(",", "."))
            pieces = list(_pieces(line[: total.start()]))
        for piece in pieces:
            if not take_heading(piece, draft, self.factions):
                draft.mentions += map(mention_of, self._names_in(piece))
                check_count(len(draft.mentions))

    def _names_in(self, piece: str) -> list[str]:
        if both := _BOTH_NUMBERS.fullmatch(piece):  # “Хирдманы 1 и 2”
            names = [f"{both[1]} {digit}" for digit in "12"]
            if all(map(_is_whole_name, names)):
                return names
        parts = self.words.run_together(piece)
        return parts if len(parts) > 1 and not self.is_unit(mention_of(piece)) else [piece]


def _is_whole_name(text: str) -> bool:
    names = (
        name for key in EDITIONS for card in bundle().cards(key) for name in astuple(card.name)
    )
    return fold(text) in map(fold, names)


def _pieces(line: str) -> Iterator[str]:
    """A count or cost after a comma stays with the name before it."""
    held = ""
    for match in _PIECES.finditer(_AND.sub(", ", line)):
        piece = _BULLET.sub("", match[0]).strip()
        if 0 < len(held) < LONGEST and not re.search(LETTER, mention_of(piece).name):
            held = f"{held}, {piece}" if piece else held
            continue
        if held:
            yield held
        held = piece
    if held:
        yield held
