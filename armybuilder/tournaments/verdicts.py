"""What a tournament's rules make of a list."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext as _

from armybuilder.catalogue import browsing
from armybuilder.catalogue.models import Pack, Statlist
from armybuilder.catalogue.statlists import cards_in
from armybuilder.formats import frozen, roster_json
from armybuilder.formats.bundled import bundle
from armybuilder.formats.standing import Versions, is_replaced, versions_of_bundled
from armybuilder.site.http import new_token
from armybuilder.tournaments.competition.access import offered_pack
from armybuilder.tournaments.competition.models import Competition
from armybuilder.tournaments.models import HandedList, summary_of
from rules import limits
from rules import statlist as values
from rules.army import Army
from rules.evaluation import evaluate
from rules.text import Name

RECHECKED = ("document", "summary", "problems", "flagged", "older", "accepted", "stamp")


@dataclass(frozen=True)
class Terms:
    budget: Decimal | None
    vehicle_discount: int
    # Of the pack. Copying an army copies its cards, so these are known by what they say.
    factions: frozenset[Hashable]
    cards: frozenset[Hashable]
    former_cards: frozenset[Hashable]
    versions: Versions  # of bundled cards, which are then older ones

    @classmethod
    def of(cls, played: Competition) -> "Terms":
        return cls.given(played.budget, played.vehicle_discount, offered_pack(played))

    @classmethod
    def given(cls, budget: Decimal | None, vehicle_discount: int, pack: Pack | None) -> "Terms":
        current = browsing.contents(pack) if pack else {}
        former = cards_in(Statlist.objects.filter(unit__statlists__in=current))
        factions = browsing.current_factions([pack] if pack else [])
        return cls(
            budget,
            vehicle_discount,
            factions=frozenset(_faction_gist(each.value) for each in factions),
            cards=frozenset(map(_card_gist, current.values())),
            former_cards=frozenset(map(_card_gist, former.values())),
            versions=versions_of_bundled(current.values()),
        )

    def applied_to(self, army: Army) -> Army:
        return replace(army, budget=self.budget, vehicle_discount=self.vehicle_discount)

    def verdict_on(self, army: Army) -> dict[str, Any]:
        """As the fields of a `HandedList`."""
        army = self.applied_to(army)
        document = roster_json.write(evaluate(army))
        return {
            "document": document,
            "summary": summary_of(document),
            "problems": frozen.problems_of(army),
            "flagged": self.flags_on(army),
            "older": self.older_in(army),
            "accepted": False,
            "stamp": new_token(),
        }

    def older_in(self, army: Army) -> list[str]:
        return _once(card.name for card in _cards(army) if self._is_older(card))

    def flags_on(self, army: Army) -> list[str]:
        """The names of a faction, cards or prices from outside."""
        flags = _once(self._foreign_cards(army))
        if self._has_foreign_faction(army):
            flags.insert(0, _("home-made faction “%s”") % str(army.faction)[: limits.NAME // 2])
        return flags

    def recheck(self, handed: HandedList, *, cards_too: bool) -> dict[str, Any]:
        """A list that is in. It stays accepted unless it is now worse in some way.

        Without `cards_too`, its flags stand, whatever has become of its cards since.
        """
        army = roster_json.read(handed.document)
        fields = self.verdict_on(army)
        if not cards_too:
            fields |= {"flagged": handed.flagged, "older": handed.older}
        is_worse = (
            not _errors(fields["problems"]) <= _errors(handed.problems)
            or _excess(fields["document"]) > _excess(handed.document)
            or (cards_too and self._has_new_flags(army, handed.flagged))
        )
        return fields | {"accepted": handed.accepted and not is_worse}

    def _has_new_flags(self, army: Army, flagged: list[str]) -> bool:
        """A flag was written in the language of whoever handed the list in."""
        if any({name.ru, name.en}.isdisjoint(flagged) for name in self._foreign_cards(army)):
            return True
        spellings = [x[: limits.NAME // 2] for x in (army.faction.name.ru, army.faction.name.en)]
        was_flagged = any(name in flag for name in spellings for flag in flagged)
        return self._has_foreign_faction(army) and not was_flagged

    def _has_foreign_faction(self, army: Army) -> bool:
        is_bundled = army.faction.id in bundle().factions
        return not is_bundled and _faction_gist(army.faction) not in self.factions

    def _foreign_cards(self, army: Army) -> list[Name]:
        return [
            card.name
            for entry in army.entries
            if (card := entry.statlist)
            and (entry.price is not None or not (self._is_current(card) or self._is_older(card)))
        ]

    def _is_current(self, card: values.Statlist) -> bool:
        if _card_gist(card) in self.cards:
            return True
        return bundle().is_current(card) and not is_replaced(card, self.versions)

    def _is_older(self, card: values.Statlist) -> bool:
        is_former = _card_gist(card) in self.former_cards or bundle().is_superseded(card)
        return (is_former or is_replaced(card, self.versions)) and not self._is_current(card)


def _faction_gist(faction: values.Faction | None) -> Hashable:
    if faction is None or faction.id in bundle().factions:
        return faction and faction.id
    return faction.name, faction.for_hire, frozenset(faction.allies)


def _card_gist(card: values.Statlist) -> Hashable:
    return card.name, card.figures, _faction_gist(card.faction)


def _cards(army: Army) -> list[values.Statlist]:
    return [entry.statlist for entry in army.entries if entry.statlist]


def _once(names: Iterable[Name]) -> list[str]:
    return list(dict.fromkeys(map(str, names)))


def _errors(problems: Iterable[Mapping[str, Any]]) -> set[tuple[str, str | None]]:
    return {(each["code"], each["entry"]) for each in problems if each["severity"] == "error"}


def _excess(document: Mapping[str, Any]) -> float:
    budget = document["budget"]
    return 0 if budget is None else max(float(document["total"] - budget), 0)
