"""A site's own changes to the bundled pack. The caller holds that pack's lock."""

from dataclasses import replace

from django.db.models import QuerySet

from armybuilder.catalogue.models import BUNDLED, Faction, Statlist
from armybuilder.catalogue.statlists import cards_in, digest_of, store, value_of
from armybuilder.formats.bundled import FIRST_SITE_REVISION, shipped, wording
from armybuilder.formats.card_json import write_provenance
from rules import statlist as values
from rules.provenance import Provenance, Record, Trust
from rules.statlist import Source


def revisions(edition: str, slug: str) -> QuerySet[Statlist]:
    return Statlist.objects.filter(unit__pack=BUNDLED, unit__slug=slug, edition=edition)


def standing(edition: str, slug: str) -> Statlist | None:
    return revisions(edition, slug).filter(current=True).first()


def latest(edition: str, slug: str) -> Statlist | None:
    """The one that stands, or a retired card's last."""
    return revisions(edition, slug).order_by("current", "revision").last()


def last_released(edition: str, slug: str) -> Statlist | None:
    released = revisions(edition, slug).filter(revision__lt=FIRST_SITE_REVISION)
    return released.order_by("revision").last()


def revision_for(card: values.Statlist) -> Statlist:
    """One that reads the same, or else a new one, which does not stand yet."""
    rows = revisions(card.edition, card.id)
    known = cards_in(rows)
    real = {pk: each for pk, each in known.items() if each.source is not Source.SAMPLE}
    alike = rows.filter(pk__in=[pk for pk, each in real.items() if wording(each) == wording(card)])
    if row := alike.order_by("current", "revision").last():
        return row
    number = max([FIRST_SITE_REVISION - 1, *(each.revision for each in known.values())]) + 1
    faction = Faction.objects.get(pack=BUNDLED, slug=card.faction.id) if card.faction else None
    card = replace(card, pack=None, revision=number, faction=faction.value if faction else None)
    return store([(card, faction)])[0]


def let_stand(edition: str, slug: str, row: Statlist | None) -> None:
    """With no row, the card leaves the catalogue. Armies keep whichever they have."""
    revisions(edition, slug).update(current=False, moved_to=None)
    if row:
        Statlist.objects.filter(pk=row.pk).update(current=True)


def judge(row: Statlist, trust: str) -> None:
    """An empty level gives a released revision its own back."""
    card = shipped().revision(row.edition, row.unit.slug, row.revision) or value_of(row)
    row.judged = trust
    relabel(row, as_judged(card, trust))


def as_judged(card: values.Statlist, trust: str) -> values.Statlist:
    if not trust or (trust == card.trust and card.revision < FIRST_SITE_REVISION):
        return card
    known = card.provenance or Provenance(trust=Trust(trust), records=())
    records = tuple(dict.fromkeys([*card.records, Record.PLAYERS]))
    return replace(
        card,
        source=Source.VERIFIED if trust == Trust.CHECKED else Source.UNVERIFIED,
        provenance=replace(known, trust=Trust(trust), records=records),
    )


def relabel(row: Statlist, card: values.Statlist) -> None:
    """Stores what may change of a revision: its spelling, and what is said about it."""
    row.aliases, row.source, row.digest = list(card.aliases), card.source, digest_of(card)
    row.name_ru, row.name_en, row.provenance = card.name.ru, card.name.en, write_provenance(card)
    row.save(
        update_fields=["name_ru", "name_en", "aliases", "source", "provenance", "digest", "judged"]
    )
