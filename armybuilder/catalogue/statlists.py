"""Statlist rows to frozen values and back."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace

from django.db.models import QuerySet

from armybuilder.catalogue.models import BUNDLED, Equipment, Faction, Pack, Statlist, Unit
from armybuilder.formats.card_json import read_figures, write_card, write_figures, write_provenance
from armybuilder.formats.documents import checked
from rules import statlist as values
from rules.provenance import Provenance

# A revision never changes, so it is parsed once. The digest, unlike a primary key, cannot come
# to mean another card after a restore.
_parsed: dict[str, values.Statlist] = {}
_MOST_PARSED = 20_000


def values_of(keys: Iterable[tuple[int, str]]) -> dict[int, values.Statlist]:
    """The cards with these (primary key, digest) pairs, in at most two queries."""
    found = {pk: _parsed.get(digest) for pk, digest in keys}
    if missing := [pk for pk, value in found.items() if value is None]:
        if len(_parsed) > _MOST_PARSED:
            _parsed.clear()
        rows = Statlist.objects.filter(pk__in=missing).select_related("unit__pack", "faction")
        for row in rows.prefetch_related("arsenal"):
            found[row.pk] = _parsed[row.digest] = _parse(row)
    return {pk: value for pk, value in found.items() if value}


def cards_in(rows: QuerySet[Statlist]) -> dict[int, values.Statlist]:
    return values_of(rows.values_list("pk", "digest"))


def value_of(row: Statlist) -> values.Statlist:
    return values_of([(row.pk, row.digest)])[row.pk]


def _parse(row: Statlist) -> values.Statlist:
    arsenal = [{"name": asdict(box.name), **box.figures} for box in row.arsenal.all()]
    figures = row.figures | ({"arsenal": arsenal} if arsenal else {})
    return values.Statlist(
        id=row.unit.slug,
        pack=None if row.unit.pack_id == BUNDLED else row.unit.pack_id,
        revision=row.revision,
        edition=row.edition,
        name=row.name,
        aliases=tuple(row.aliases),
        faction=row.faction.value if row.faction else None,
        source=values.Source(row.source),
        provenance=checked(Provenance, row.provenance) if row.provenance else None,
        figures=read_figures(row.edition, values.Kind(row.kind), figures),
        replaces=row.replaces or None,
        pack_name=row.unit.pack.name if row.replaces else "",
    )


def digest_of(card: values.Statlist) -> str:
    document = write_card(card)
    if provenance := write_provenance(card):
        document["provenance"] = provenance
    return hashlib.sha256(json.dumps(document, sort_keys=True).encode()).hexdigest()[:32]


def store(cards: Sequence[tuple[values.Statlist, Faction | None]]) -> list[Statlist]:
    """Adds revisions to their packs, in a few queries. None of them is current yet."""
    keys = [(card.pack or BUNDLED, card.id) for card, _ in cards]
    Unit.objects.bulk_create([Unit(pack_id=p, slug=s) for p, s in keys], ignore_conflicts=True)
    units = {(u.pack_id, u.slug): u for u in Unit.objects.filter(pack__in={p for p, _ in keys})}
    marked = {card.pack for card, _ in cards if card.pack and card.replaces}
    pack_names = dict(Pack.objects.filter(pk__in=marked).values_list("pk", "name"))
    rows, boxes = [], []
    for key, (card, faction) in zip(keys, cards, strict=True):
        figures = write_figures(card)
        arsenal = figures.pop("arsenal", [])
        row = Statlist(
            unit=units[key],
            edition=card.edition,
            revision=card.revision,
            current=False,
            kind=card.kind,
            name_ru=card.name.ru,
            name_en=card.name.en,
            faction=faction,
            source=card.source,
            provenance=write_provenance(card),
            aliases=list(card.aliases),
            figures=figures,
            replaces=card.replaces or "",
            digest=digest_of(replace(card, pack_name=pack_names.get(key[0], ""))),
        )
        rows.append(row)
        for position, box in enumerate(arsenal, 1):
            names = {f"name_{language}": text for language, text in box.pop("name").items()}
            boxes.append(Equipment(statlist=row, position=position, figures=box, **names))
    Statlist.objects.bulk_create(rows)
    Equipment.objects.bulk_create(boxes)
    return rows


def make_current(rows: Iterable[Statlist]) -> None:
    """Each supersedes its unit's other revisions in its edition. Of two, the later wins."""
    chosen = {(row.unit_id, row.edition): row.pk for row in rows}
    for edition in {edition for _, edition in chosen}:
        units = [unit for unit, key in chosen if key == edition]
        revisions = Statlist.objects.filter(unit__in=units, edition=edition)
        revisions.update(current=False, moved_to=None)
    Statlist.objects.filter(pk__in=chosen.values()).update(current=True)
