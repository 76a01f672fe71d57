"""What the words of all known names say of a line, before its edition is known."""

import re
from collections.abc import Sequence

from armybuilder.formats.bundled import bundle
from armybuilder.formats.typed_list.words import words_of
from rules.editions import EDITIONS
from rules.search import stem
from rules.statlist import Statlist

_LONGEST_RUN = 24  # words in a line without separators
_COUNTED_ENDING = re.compile(r"(?:[ая]|[ое]в|ей|[ыи]х|s)$")
_COUNT = re.compile(r"[xх×*]?\d+[xх×*]?|[xх×*]|шт\.?|\W+", re.I)


class Vocabulary:
    def __init__(self, own_cards: Sequence[Statlist]) -> None:
        cards = [*own_cards, *(card for key in EDITIONS for card in bundle().cards(key))]
        names = {words_of(n) for card in cards for n in (card.name.ru, card.name.en, *card.aliases)}
        self._words = {word for name in names for word in name}
        self._names = {tuple(map(stem, name)) for name in names}

    def shows_a_count(self, text: str) -> bool:
        """Whether its first word has the ending that follows a numeral: “Раптора”, “Raptors”."""
        first = next(iter(text.lower().split()), "")
        return bool(_COUNTED_ENDING.search(first)) and not self._words.issuperset(words_of(first))

    def run_together(self, text: str) -> list[str]:
        """Its parts, if it is nothing but whole names with their counts."""
        words = text.split()
        return self._parts(words) if len(words) <= _LONGEST_RUN else []

    def _parts(self, words: list[str]) -> list[str]:
        if self._is_name(words):
            return [" ".join(words)]
        for cut in range(len(words) - 1, 0, -1):
            stolen = words[cut - 1].isdecimal() and self.shows_a_count(words[cut])
            if not stolen and self._is_name(words[:cut]) and (rest := self._parts(words[cut:])):
                return [" ".join(words[:cut]), *rest]
        return []

    def _is_name(self, words: list[str]) -> bool:
        name = words_of(" ".join(word for word in words if not _COUNT.fullmatch(word)))
        return tuple(map(stem, name)) in self._names
