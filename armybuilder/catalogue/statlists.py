"""Statlist rows to frozen values and back."""

import hashlib
import json
from collections.abc import Iterable

from django.db.models import QuerySet

from armybuilder.catalogue.models import BUNDLED, Equipment, Faction, Statlist, Unit
from rules import statlist as values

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
        rows = Statlist.objects.filter(pk__in=missing).select_related("unit", "faction")
        for row in rows.prefetch_related("arsenal"):
            found[row.pk] = _parsed[row.digest] = _parse(row)
    return {pk: value for pk, value in found.items() if value}


def cards_in(rows: QuerySet[Statlist]) -> dict[int, values.Statlist]:
    return values_of(rows.values_list("pk", "digest"))


def value_of(row: Statlist) -> values.Statlist:
    return values_of([(row.pk, row.digest)])[row.pk]


def _parse(row: Statlist) -> values.Statlist:
    from armybuilder.exchange.card_json import read_figures

    arsenal = [{"name": vars(box.name), **box.figures} for box in row.arsenal.all()]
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
        figures=read_figures(row.edition, values.Kind(row.kind), figures),
    )


def digest_of(card: values.Statlist) -> str:
    from armybuilder.exchange.card_json import write_card

    return hashlib.sha256(json.dumps(write_card(card), sort_keys=True).encode()).hexdigest()[:32]


def store(card: values.Statlist, faction: Faction | None, *, current: bool = True) -> Statlist:
    """Adds a revision to the card's pack. A current one supersedes the last."""
    from armybuilder.exchange.card_json import write_figures

    unit, _ = Unit.objects.get_or_create(pack_id=card.pack or BUNDLED, slug=card.id)
    if current:
        unit.statlists.filter(edition=card.edition, current=True).update(current=False)
    figures = write_figures(card)
    arsenal = figures.pop("arsenal", [])
    row = unit.statlists.create(
        edition=card.edition,
        revision=card.revision,
        current=current,
        kind=card.kind,
        name_ru=card.name.ru,
        name_en=card.name.en,
        faction=faction,
        source=card.source,
        aliases=list(card.aliases),
        figures=figures,
        digest=digest_of(card),
    )
    boxes = []
    for position, box in enumerate(arsenal, 1):
        name = box.pop("name")
        names = {"name_ru": name["ru"], "name_en": name["en"]}
        boxes.append(Equipment(statlist=row, position=position, figures=box, **names))
    Equipment.objects.bulk_create(boxes)
    return row
