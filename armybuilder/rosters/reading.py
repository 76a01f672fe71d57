"""Roster rows to frozen values, in a fixed number of queries."""

from collections.abc import Mapping, Sequence
from typing import Any
from uuid import UUID

from armybuilder.catalogue.statlists import values_of
from armybuilder.rosters.models import Entry, Roster
from rules import army as values
from rules.statlist import Statlist

_Row = tuple[Any, ...]
_ENTRIES = Entry.objects.filter(removed=False)
_CARD = ("statlist", "statlist__digest")
_FIELDS = ("key", "plates", "troopers", "equipment", "crew", "price", "nickname", "note")


def army_of(roster: Roster) -> values.Army:
    rows = list(_ENTRIES.filter(roster=roster).values_list(*_CARD, *_FIELDS))
    return _army(roster, rows, values_of({row[:2] for row in rows if row[0]}))


def armies_of(rosters: Sequence[Roster]) -> list[values.Army]:
    found = list(_ENTRIES.filter(roster__in=rosters).values_list("roster", *_CARD, *_FIELDS))
    cards = values_of({row[1:3] for row in found if row[1]})
    rows: dict[UUID, list[_Row]] = {roster.pk: [] for roster in rosters}
    for row in found:
        rows[row[0]].append(row[1:])
    return [_army(roster, rows[roster.pk], cards) for roster in rosters]


def _army(roster: Roster, rows: Sequence[_Row], cards: Mapping[int, Statlist]) -> values.Army:
    return values.Army(
        name=roster.name,
        edition=roster.edition,
        faction=roster.faction.value,
        budget=roster.budget,
        vehicle_discount=roster.vehicle_discount,
        entries=tuple(_entry(cards.get(row[0]), *row[len(_CARD) :]) for row in rows),
    )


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
