"""Loads the bundled cards into the database. Running it again changes nothing."""

from dataclasses import replace

from django.core.exceptions import ImproperlyConfigured
from django.db import transaction

from armybuilder.catalogue.models import BUNDLED, Faction, Pack, Statlist
from armybuilder.catalogue.stamp import fixtures_stamp
from armybuilder.catalogue.statlists import digest_of, make_current, store, value_of
from armybuilder.formats.bundled import Bundle, bundle, same_card
from armybuilder.formats.card_json import write_provenance
from rules import statlist as values


@transaction.atomic
def load_bundled(source: Bundle | None = None) -> None:
    source = source or bundle()
    pack, _ = Pack.objects.update_or_create(pk=BUNDLED, defaults={"stamp": fixtures_stamp()})
    factions = {slug: _faction_row(pack, faction) for slug, faction in source.factions.items()}
    rows = Statlist.objects.filter(unit__pack=pack).select_related("unit")
    stored = {(row.edition, row.unit.slug, row.revision): row for row in rows}
    new = []
    for revisions in source.revisions.values():
        for card in revisions:
            faction = factions[card.faction.id] if card.faction else None
            card = replace(card, faction=faction.value if faction else None)
            row = stored.get((card.edition, card.id, card.revision))
            if row is None:
                new.append((card, faction))
            elif row.digest != digest_of(card):
                _relabel(row, card)
    make_current(store(new))


def _faction_row(pack: Pack, faction: values.Faction) -> Faction:
    fields = Faction.fields_of(faction)
    return pack.factions.update_or_create(slug=faction.id, defaults=fields)[0]


def _relabel(row: Statlist, card: values.Statlist) -> None:
    """Aliases, provenance and the spelling of a name may be mended in place, and nothing else."""
    if not same_card(value_of(row), card):
        raise ImproperlyConfigured(
            f"Revision {card.revision} of {card.id} has changed in fixtures/. "
            "Keep it as it was and add the correction as a new revision."
        )
    row.aliases, row.source, row.digest = list(card.aliases), card.source, digest_of(card)
    row.name_ru, row.name_en, row.provenance = card.name.ru, card.name.en, write_provenance(card)
    row.save(update_fields=["name_ru", "name_en", "aliases", "source", "provenance", "digest"])
