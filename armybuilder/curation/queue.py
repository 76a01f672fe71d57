"""What waits for a curator: suggestions that agree, and revisions that a release has brought."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from typing import Any

from django.db.models import Count, Min, QuerySet

from armybuilder.catalogue.models import BUNDLED, Statlist
from armybuilder.catalogue.statlists import value_of, values_of
from armybuilder.curation.models import Ruling, Suggestion
from armybuilder.formats import corrections
from armybuilder.formats.bundled import FIRST_SITE_REVISION, Bundle, wording
from rules import statlist as values
from rules.card import Card
from rules.printing.cards import catalogue_card
from rules.printing.differences import Difference, differences
from rules.provenance import Trust
from rules.statlist import Source


def fingerprint(*shown: object) -> str:
    return hashlib.sha256(repr(shown).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Group:
    """Waiting suggestions that say the same of one card, the earliest first."""

    members: list[Suggestion]
    site: Bundle

    @property
    def first(self) -> Suggestion:
        return self.members[0]

    @property
    def card(self) -> values.Statlist:
        return self.first.card

    @property
    def face(self) -> Card:
        return catalogue_card(self.card)

    @cached_property
    def _corrected(self) -> values.Statlist | None:
        against = self.first.against
        if against is None or corrections.is_another_unit(self.card, value_of(against)):
            return None
        return self.site.revisions[against.edition, against.unit.slug][-1]

    @cached_property
    def namesakes(self) -> list[values.Statlist]:
        """Of a card that was sent as a new one."""
        return [] if self._corrected else corrections.namesakes(self.card, self.site)

    @property
    def target(self) -> values.Statlist | None:
        """The card that it most likely corrects."""
        alike = (each for each in self.namesakes if each.faction == self.card.faction)
        return self._corrected or next(alike, None)

    @property
    def places(self) -> list[values.Statlist]:
        """The cards whose place it may take."""
        others = (x for x in self.site.cards(self.card.edition) if x.kind is self.card.kind)
        samples = (x for x in others if x.source is Source.SAMPLE)
        return list(dict.fromkeys(filter(None, [self.target, *self.namesakes, *samples])))

    @property
    def likely_place(self) -> str:
        """Failing a card to correct, the sample that it was typed over."""
        opened = self.first.against.unit.slug if self.first.against else ""
        samples = (x.id for x in self.places if x.id == opened and x.source is Source.SAMPLE)
        return self.target.id if self.target else next(samples, "")

    @property
    def has_one_place(self) -> bool:
        """A file's word is not taken for which card it corrects."""
        return self.places == [self._corrected] and not self.first.origin

    @property
    def is_invented(self) -> bool:
        return corrections.sample_with_figures_of(self.card) is not None

    @property
    def differences(self) -> list[Difference]:
        return differences(self.target, self.card) if self.target else []

    @property
    def is_same(self) -> bool:
        return self.target is not None and wording(self.target) == wording(self.card)

    @property
    def shows_card(self) -> bool:
        """Where a list of differences would say less than the card itself."""
        return not self.differences or (
            self.target is not None and self.target.source is Source.SAMPLE
        )

    @property
    def is_retired(self) -> bool:
        return self.target is not None and not self.site.is_current(self.target)

    @cached_property
    def outdated(self) -> values.Statlist | None:
        """The revision that a sender saw, if another has taken its place since."""
        seen = (value_of(each.against) for each in self.members if each.against and self._corrected)
        return next((card for card in seen if self.site.is_superseded(card)), None)

    @property
    def since(self) -> list[Difference]:
        return differences(self.outdated, self.target) if self.outdated and self.target else []

    @property
    def has_foreign_faction(self) -> bool:
        return self.card.faction is not None and self.card.faction.id not in self.site.factions

    @property
    def photos(self) -> list[str]:
        return list(dict.fromkeys(x.photo.get_absolute_url() for x in self.members if x.photo))

    @property
    def senders(self) -> int:
        return len({(each.sender_id, each.origin) for each in self.members})

    @property
    def rivals(self) -> int:
        """Suggestions for the same card that say otherwise."""
        if not (self._corrected and (against := self.first.against)):
            return 0
        others = Suggestion.objects.waiting().exclude(agreement=self.first.agreement)
        return others.filter(
            against__unit=against.unit_id, against__edition=against.edition
        ).count()

    @property
    def likely_trust(self) -> Trust:
        """What the form offers first."""
        if self.photos:
            return Trust.CHECKED
        known = self.site.revisions[self.card.edition, self.target.id] if self.target else []
        for each in reversed(known):
            if each.trust and wording(each) == wording(self.card):
                return each.trust
        return Trust.AGREED if self.senders > 1 else Trust.SINGLE

    @property
    def seen(self) -> str:
        target = self.target and (self.target.id, self.target.revision, self.target.trust)
        return fingerprint(
            [each.pk for each in self.members], target, self.is_retired, self.likely_place
        )


def agreements() -> QuerySet[Suggestion, Any]:
    """One row a group, the longest waiting first."""
    rows = Suggestion.objects.waiting().values("agreement")
    return rows.annotate(earliest=Min("pk")).order_by("earliest")


def groups(keys: Iterable[str], site: Bundle) -> list[Group]:
    rows = Suggestion.objects.waiting().for_showing().filter(agreement__in=keys)
    rows = rows.select_related("sender").order_by("agreement", "pk")
    found = (Group(list(same), site) for _key, same in groupby(rows, attrgetter("agreement")))
    return sorted(found, key=lambda group: group.first.pk)


def group_of(pk: int, site: Bundle) -> Group | None:
    """None once that suggestion no longer waits."""
    keys = Suggestion.objects.waiting().filter(pk=pk).values_list("agreement", flat=True)
    return next(iter(groups(list(keys), site)), None)


@dataclass(frozen=True)
class Clash:
    """A release has brought its own word on a card that the site had changed, retired or added."""

    ours: Statlist | None  # None if it is retired
    released: Statlist

    @property
    def card(self) -> values.Statlist:
        return value_of(self.released)

    @property
    def is_namesake(self) -> bool:
        """The release files it under another id, so both are in the catalogue."""
        return self.ours is not None and self.ours.unit_id != self.released.unit_id

    @property
    def differences(self) -> list[Difference]:
        return differences(value_of(self.ours), self.card) if self.ours else []

    @property
    def seen(self) -> str:
        return fingerprint(self.ours and self.ours.pk, self.released.pk)


def clashes(site: Bundle) -> Iterator[Clash]:
    ruled = Ruling.objects.filter(reverted_at=None)
    known = {
        (unit, edition): n for unit, edition, n in ruled.values_list("unit", "edition", "released")
    }
    rows = Statlist.objects.filter(unit__in=ruled.values("unit")).select_related("unit")
    rows = rows.order_by("unit", "edition", "revision")
    values_of((row.pk, row.digest) for row in rows)  # parses them all at once
    for key, same in groupby(rows, attrgetter("unit_id", "edition")):
        revisions = list(same)
        ours = next((row for row in revisions if row.current), None)
        released = [row for row in revisions if row.revision < FIRST_SITE_REVISION]
        if released and key in known:
            if released[-1].revision > known[key] and not site.is_current(value_of(released[-1])):
                yield Clash(ours, released[-1])
        elif ours and not released:
            yield from _namesakes_released_since(ours, site)


def _namesakes_released_since(ours: Statlist, site: Bundle) -> Iterator[Clash]:
    card = value_of(ours)
    twins = [x for x in corrections.namesakes(card, site) if x.id != card.id]
    slugs = [x.id for x in twins if x.faction == card.faction]
    rows = Statlist.objects.filter(unit__pack=BUNDLED, unit__slug__in=slugs, edition=card.edition)
    first = rows.filter(revision=1, pk__gt=ours.pk).values("unit")
    for row in rows.filter(unit__in=first, current=True) if slugs else ():
        yield Clash(ours, row)


def most_confirmed(most: int) -> list[tuple[values.Statlist, int]]:
    """Cards whose level of trust a curator might raise, with how many players confirm each."""
    rows = Statlist.objects.filter(unit__pack=BUNDLED, current=True, source=Source.UNVERIFIED)
    counted = rows.annotate(players=Count("confirmations")).filter(players__gt=0)
    return [(value_of(row), row.players) for row in counted.order_by("-players", "pk")[:most]]
