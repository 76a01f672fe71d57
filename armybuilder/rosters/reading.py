"""Roster rows to frozen values, in a fixed number of queries."""

from collections.abc import Sequence
from typing import Any

from armybuilder.catalogue.statlists import values_of
from armybuilder.rosters.models import Entry, Roster
from rules import army as values
from rules.statlist import Statlist

_FIELDS = ("key", "plates", "troopers", "equipment", "crew", "price", "nickname", "note")


def army_of(roster: Roster) -> values.Army:
    return armies_of([roster])[0]


def armies_of(rosters: Sequence[Roster]) -> list[values.Army]:
    rows = list(
        Entry.objects.filter(roster__in=rosters, removed=False).values_list(
            "roster", "statlist", "statlist__digest", *_FIELDS
        )
    )
    cards = values_of({(row[1], row[2]) for row in rows if row[1]})
    entries: dict[Any, list[values.Entry]] = {roster.pk: [] for roster in rosters}
    for roster_pk, statlist_pk, _, *fields in rows:
        entries[roster_pk].append(_entry(cards.get(statlist_pk), *fields))
    return [
        values.Army(
            name=roster.name,
            edition=roster.edition,
            faction=roster.faction.value,
            budget=roster.budget,
            vehicle_discount=roster.vehicle_discount,
            entries=tuple(entries[roster.pk]),
        )
        for roster in rosters
    ]


def entry_of(row: Entry) -> values.Entry:
    cards = values_of([(row.statlist.pk, row.statlist.digest)] if row.statlist else [])
    return _entry(next(iter(cards.values()), None), *(getattr(row, name) for name in _FIELDS))


def _entry(statlist: Statlist | None, *fields: Any) -> values.Entry:
    key, plates, troopers, equipment, crew, price, nickname, note = fields
    return values.Entry(
        id=key,
        statlist=statlist,
        plates=plates,
        troopers=None if troopers is None else tuple(troopers),
        equipment=None if equipment is None else tuple(equipment),
        crew=tuple(values.Pick(*pick) if pick else None for pick in crew),
        price=price,
        nickname=nickname,
        note=note,
    )
