"""Where the editor puts a card, and whether it takes a bundled card's place there."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.http import HttpRequest

from armybuilder.catalogue import homes, versions
from armybuilder.catalogue.access import own_packs
from armybuilder.catalogue.editing import Subject
from armybuilder.catalogue.models import Pack, Statlist
from armybuilder.players.guests import current_player
from armybuilder.players.models import Player


@dataclass(frozen=True)
class Placing:
    packs: list[Pack]  # to choose from
    usual: UUID | None  # it may not be made yet; None for a visitor who has never written
    chosen: Pack | None
    original: Statlist | None  # the bundled card that it may replace
    replaces: str | None
    replaced: bool  # as the card stands
    held: list[Statlist]  # the versions of `original` that those packs have

    @property
    def overwritten(self) -> Statlist | None:
        """The version that saving would revise."""
        return next((row for row in self.held if row.unit.pack == self.chosen), None)

    @property
    def context(self) -> dict[str, Any]:
        return {
            "packs": self.packs,
            "pack": str(self.chosen.pk) if self.chosen else "",
            "has_usual_pack": any(pack.pk == self.usual for pack in self.packs),
            "original": self.original,
            "replacing": bool(self.replaces),
            "replaced": "1" if self.replaced else "",
            "versions_held": [row.unit.pack for row in self.held],
            "held": " ".join(str(row.pk) for row in self.held),
        }


def placing_of(request: HttpRequest, subject: Subject) -> Placing:
    """As the form has it, or else as is usual for this subject."""
    player, packs = current_player(request), own_packs(request)
    original = versions.original_for(subject.source) if subject.source else None
    held = list(versions.of(original, packs)) if original else []
    usual = _usual(player, subject, held) if player else None
    wanted = (request.POST or request.GET).get("pack") or str(usual)
    chosen = next((pack for pack in packs if str(pack.pk) == wanted), None)
    replaces = stored = subject.source.replaces if subject.source and subject.in_place else ""
    if original:
        replaces = original.unit.slug if _is_ticked(request, subject) else ""
    return Placing(packs, usual, chosen, original, replaces or None, bool(stored), held)


def _usual(player: Player, subject: Subject, held: list[Statlist]) -> UUID:
    """A correction goes where the player's last one of that card is, if nobody else sees it."""
    if not subject.correcting:
        return homes.first_pack(player)
    packs = (row.unit.pack for row in held)
    private = (x.pk for x in packs if not (x.came_with_army or homes.is_exposed(x)))
    return next(private, None) or homes.corrections_pack(player)


def _is_ticked(request: HttpRequest, subject: Subject) -> bool:
    # A box that is not ticked sends nothing, so the form also says how the box began.
    began = request.POST.get("replaced")
    is_ticked = bool(request.POST.get("replace"))
    if subject.in_place and subject.source:
        # Left alone, it follows the card, which someone else may have changed meanwhile.
        is_touched = began is not None and is_ticked != bool(began)
        return is_ticked if is_touched else bool(subject.source.replaces)
    return is_ticked or (began is None and subject.correcting)
