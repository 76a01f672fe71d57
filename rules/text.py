"""Names in two languages, and figures as players write them."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from django.utils.translation import get_language

from rules.limits import Paragraph, Title

DASH = "–"
UUID_PATTERN = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
# Neither PostgreSQL nor a spreadsheet can hold these.
_UNSTORABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_DIRECTION = re.compile(r"[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")


def in_russian() -> bool:
    return (get_language() or "").startswith("ru")


@dataclass(frozen=True)
class Name:
    ru: Title
    en: Title

    def __str__(self) -> str:
        return self.ru if in_russian() else self.en

    @property
    def folded(self) -> set[str]:
        """Both, as names are compared. One that is all signs stays as it is."""
        return {fold(text) or text for text in (self.ru, self.en)}


@dataclass(frozen=True)
class Passage(Name):
    """A few sentences, in both languages."""

    ru: Paragraph
    en: Paragraph


def plain_number(value: Decimal | int) -> str:
    """For machines: 12.5 or 500, never 500.00 or 5E+2."""
    return format(Decimal(value).normalize(), "f")


def number(value: Decimal | int) -> str:
    """For people: Russian takes a decimal comma."""
    text = plain_number(value)
    return text.replace(".", ",") if in_russian() else text


def span(figures: Iterable[int]) -> str:
    """“3”, or “3–5” if they differ."""
    found = sorted(set(figures))
    return DASH.join(map(str, sorted({found[0], found[-1]}))) if found else ""


def storable(text: str) -> str:
    """Also composes й and ё, which some systems write as two characters."""
    return unicodedata.normalize("NFC", _UNSTORABLE.sub("", text))


def undirected(text: str) -> str:
    """Without the invisible marks that would reverse whatever follows a player's text."""
    return _DIRECTION.sub("", text)


def fold(text: str) -> str:
    """The form in which names are compared: no case, no punctuation, е for ё."""
    text = unicodedata.normalize("NFKC", text).casefold().replace("ё", "е")
    return " ".join(re.findall(r"[^\W_]+", text))


def rounded(value: Fraction, places: int = 1) -> str:
    return number(round(Decimal(value.numerator) / value.denominator, places))


def percent(chance: Fraction) -> str:
    """Never shows the merely likely as certain, or the unlikely as impossible."""
    least = Fraction(1, 1000)
    if 0 < chance < least or 0 < 1 - chance < least:
        return f"<{rounded(least * 100)}%" if chance < least else f">{rounded(100 - least * 100)}%"
    return f"{rounded(chance * 100)}%"
