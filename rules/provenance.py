"""Who recorded a bundled card, and how far its figures can be trusted."""

from dataclasses import dataclass
from enum import StrEnum

from django.utils.translation import gettext as _

from rules import limits
from rules.text import Passage


class Trust(StrEnum):
    """The surest first."""

    CHECKED = "checked"
    AGREED = "agreed"
    READ = "read"
    SINGLE = "single"
    DISPUTED = "disputed"

    @property
    def is_doubtful(self) -> bool:
        """Only these are marked in lists and on paper."""
        return self in (Trust.SINGLE, Trust.DISPUTED)

    @property
    def label(self) -> str:
        return {
            "checked": _("Checked against the card"),
            "agreed": _("Two records agree"),
            "read": _("Read from the card by one record"),
            "single": _("One record"),
            "disputed": _("The records disagree"),
        }[self]

    @property
    def explanation(self) -> str:
        return {
            "checked": _("We compared these figures with the card itself."),
            "agreed": _("Two independent records give the same figures."),
            "read": _("So that record says; we have not seen the card ourselves."),
            "single": _("Only one record has these figures. They may differ from your card."),
            "disputed": _("The two records give different figures. Check them against your card."),
        }[self]


class Record(StrEnum):
    RULEBOOK = "rulebook"
    PICTURE = "picture"
    COMPANION = "companion"
    URAL = "ural"
    PLAYERS = "players"

    @property
    def credit(self) -> str:
        return {
            "rulebook": _("The card in the community's rulebook"),
            "picture": _("A picture of the card, model-read"),
            "companion": _("The community project bronepehota.github.io"),
            "ural": _("The «Уральская версия» site, November 2026"),
            "players": _("Players' own cards, reviewed by a curator"),
        }[self]

    @property
    def url(self) -> str:
        return {
            "companion": "https://bronepehota.github.io",
            "ural": "https://vasilevkostya.github.io/bronepehota",
        }.get(self, "")


@dataclass(frozen=True, kw_only=True)
class Provenance:
    trust: Trust
    records: tuple[Record, ...]
    remark: Passage | None = None  # where the records differ, and what we made of it
    test_card: bool = False  # its makers mark it «ТЕСТ»
    probable_names: tuple[limits.Title, ...] = ()  # to suggest it by, but never to take it by
