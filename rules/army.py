"""An army as the player chose it, before any rule is applied."""

from collections import Counter
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

from django.utils.translation import gettext as _

from rules.statlist import Faction, Kind, Statlist
from rules.text import fold


@dataclass(frozen=True)
class Pick:
    """One trooper of the army: his squad's entry and his row on its card, from 1."""

    entry: str
    trooper: int
    auto: bool = False  # chosen by the builder, and pinned only because the list is frozen


@dataclass(frozen=True, kw_only=True)
class Entry:
    id: str
    statlist: Statlist | None = None  # None is a stack of armorite plates
    plates: int = 0
    troopers: tuple[int, ...] | None = None  # None is the whole squad
    equipment: tuple[int, ...] | None = None  # None is the standard fit
    crew: tuple[Pick | None, ...] = ()  # a seat with no pick is automatic
    nickname: str = ""
    note: str = ""
    number: int | None = None  # pinned in a frozen list
    price: int | None = None  # the player's own, in place of the card's

    @property
    def ref(self) -> str:
        """Its card's; plates have none."""
        return self.statlist.ref if self.statlist else ""

    @property
    def kind(self) -> Kind | None:
        return self.statlist.kind if self.statlist else None

    @property
    def name(self) -> str:
        return str(self.statlist.name) if self.statlist else _("Armorite plates")

    @property
    def fielded(self) -> tuple[int, ...]:
        if self.troopers is not None:
            return self.troopers
        return tuple(range(1, self.statlist.size + 1)) if self.statlist else ()

    @property
    def mounted(self) -> tuple[int, ...]:
        if self.equipment is not None:
            return self.equipment
        return self.statlist.standard_fit if self.statlist else ()


@dataclass(frozen=True, kw_only=True)
class Army:
    edition: str
    faction: Faction
    name: str = ""
    budget: Decimal | None = None
    entries: tuple[Entry, ...] = ()
    vehicle_discount: int = 0  # per cent

    @property
    def roll_call(self) -> str:
        """Its units in a line: “Tribunators, Raptor ×2”."""
        names = Counter(entry.name for entry in self.entries)
        return ", ".join(name if n == 1 else f"{name} ×{n}" for name, n in names.items())

    @property
    def title(self) -> str:
        return self.name or str(self.faction)

    @cached_property
    def own_prices(self) -> dict[str, int]:
        """By `Statlist.ref`. A further copy of a card costs what the others do."""
        return {e.statlist.ref: e.price for e in self.entries if e.statlist and e.price is not None}

    def at_own_price(self, entry: Entry) -> Entry:
        price = self.own_prices.get(entry.statlist.ref) if entry.statlist else None
        return entry if price is None else replace(entry, price=price)

    def matches(self, query: str) -> bool:
        """Whether each word is in the army's name, faction or edition, or in one of its units."""
        names = [self.name, self.edition, self.faction.name.ru, self.faction.name.en]
        own = fold(" ".join([*names, *(entry.nickname for entry in self.entries)]))
        cards = [entry.statlist for entry in self.entries if entry.statlist]
        return all(w in own or any(c.matches(w) for c in cards) for w in fold(query).split())


def may_field(faction: Faction, statlist: Statlist) -> bool:
    own = statlist.faction
    if own is None or own.id == faction.id or own.for_hire or own.is_allied_with(faction):
        return True
    return faction.for_hire and statlist.kind is not Kind.SQUAD
