"""Curators' rulings, and what became of a suggestion, as pages tell them."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from armybuilder.catalogue.browsing import card_url
from armybuilder.catalogue.models import Statlist
from armybuilder.catalogue.statlists import value_of
from armybuilder.curation.models import Ruling, Suggestion
from rules.card import Card
from rules.printing.cards import catalogue_card
from rules.printing.differences import Difference, differences
from rules.provenance import Trust
from rules.statlist import Source

MOST_SHOWN = 10


@dataclass(frozen=True)
class Told:
    ruling: Ruling

    @property
    def url(self) -> str:
        return card_url(value_of(self.ruling.statlist))

    @property
    def headline(self) -> str:
        ruling = self.ruling
        if ruling.kind == Ruling.Kind.CHOSEN:
            if ruling.after is None:
                return _("Kept retired, though a new release has it")
            if ruling.after == ruling.before:
                return _("This site's version was kept over a new release's")
            return _("A new release's version was taken")
        if ruling.after is None:
            return _("Retired from the catalogue")
        if ruling.before is None:
            return _("Added to the catalogue")
        if ruling.before == ruling.after:
            return _("The level of trust was set")
        return _("Took a sample's place") if self._replaces_a_sample else _("Corrected")

    @property
    def _replaces_a_sample(self) -> bool:
        return self.ruling.before is not None and self.ruling.before.source == Source.SAMPLE

    @property
    def trust(self) -> str:
        return Trust(self.ruling.trust).label if self.ruling.trust else ""

    @property
    def names(self) -> str:
        """Of the senders who agreed to be named."""
        signatures = (each.signature for each in self.ruling.suggestions.all())
        return ", ".join(dict.fromkeys(filter(None, signatures)))

    @property
    def differences(self) -> list[Difference]:
        before, after = self.ruling.before, self.ruling.after
        if before is None or after is None or self._replaces_a_sample:
            return []
        return differences(value_of(before), value_of(after))


def latest(rulings: QuerySet[Ruling]) -> list[Told]:
    rows = rulings.select_related("unit", "before", "after", "curator").prefetch_related(
        "suggestions"
    )
    return [Told(ruling) for ruling in rows.reverse()[:MOST_SHOWN]]


@dataclass(frozen=True)
class Outcome:
    suggestion: Suggestion

    @property
    def _accepted(self) -> Statlist | None:
        ruling = self.suggestion.ruling
        return ruling.after if ruling and not ruling.reverted_at else None

    @property
    def url(self) -> str:
        """Of the site's card once it is accepted, and until then of the sender's own."""
        copy = self.suggestion.copy
        is_kept = (
            copy
            and not copy.unit.pack.deleted
            and copy.unit.statlists.filter(edition=copy.edition, current=True).exists()
        )
        row = self._accepted or (copy if is_kept else None) or self.suggestion.against
        return card_url(value_of(row)) if row else ""

    @property
    def differences(self) -> list[Difference]:
        """What it would correct."""
        against = self.suggestion.against
        if against is None or against.source == Source.SAMPLE:
            return []
        return differences(value_of(against), self.suggestion.card)

    @property
    def face(self) -> Card:
        return catalogue_card(self.suggestion.card)

    @property
    def amendments(self) -> list[Difference]:
        row = self._accepted
        return differences(self.suggestion.card, value_of(row)) if row else []
