"""Two makers cast figures of one squad, and each has its card. Players mark them (Т) and (Л).

An (Л) card is named Fox, or has that mark in its name or an alias.
"""

import re
from typing import NamedTuple

from armybuilder.formats.typed_list.draft import Mention
from armybuilder.formats.typed_list.matching import Meaning

FOX = "Fox"
_MARK = re.compile(r"\W*(?:(?P<second>[лl])\.?(?P<sculpt>\d?)|[тt])\W*", re.I)
_BARE_MARK = re.compile(r"(?<=[а-яё]) +([ЛТ]|(?i:[лl]\.?\d))\b(?=[\d\W]*$)")
_FOX_NUMBER = re.compile(r"(?:\bfox|\bфокс)[. ]?(\d)\b", re.I)
_IN_A_NAME = re.compile(rf"\b{FOX}\b|\(L\d?\)")


class Maker(NamedTuple):
    is_second: bool
    sculpt: str  # the digit of “Л1”
    typed: str

    @property
    def spellings(self) -> tuple[str, ...]:
        return (f"Л{self.sculpt}", f"L{self.sculpt}") if self.is_second else ("Т",)


def maker_in(mention: Mention) -> Maker | None:
    marks = filter(None, map(_MARK.fullmatch, mention.asides))
    return next((Maker(bool(x["second"]), x["sculpt"] or "", x.string) for x in marks), None)


def spell_out(mention: Mention) -> None:
    """“(Т, нов)”, “фокс 1” and a bare “Л”, each in the form that the cards have."""
    asides = [part.strip() for aside in mention.asides for part in aside.split(",")]
    name = " ".join([mention.name, *filter(_FOX_NUMBER.fullmatch, asides)])
    asides = [aside for aside in asides if not _FOX_NUMBER.fullmatch(aside)]
    mention.asides = (*asides, *_BARE_MARK.findall(name))
    mention.name = _FOX_NUMBER.sub(rf" {FOX}.\1", _BARE_MARK.sub("", name))


def names_a_fox(text: str) -> bool:
    return bool(_FOX_NUMBER.search(text))


def is_second_makers(meaning: Meaning) -> bool:
    """Whether its name sets it apart from the first maker's card of the same squad."""
    return meaning.card is not None and bool(_IN_A_NAME.search(meaning.card.name.en))


def first_makers(found: list[Meaning]) -> list[Meaning]:
    """If there are any: a name with no mark means those."""
    return [meaning for meaning in found if not is_second_makers(meaning)] or found


def are_one_squad(found: list[Meaning]) -> bool:
    """As “Tribunators (old)” and “Tribunators (new)” are."""
    return len({each.card.name.en.partition(" (")[0] for each in found if each.card}) == 1


def one_sculpt(found: list[Meaning]) -> list[Meaning]:
    """Our cards that differ only in their models need no question."""
    alike = {
        (card.figures, card.faction) if (card := each.card) and not card.pack else each
        for each in found
    }
    return found[:1] if len(alike) == 1 and not any(each.fit for each in found) else found
