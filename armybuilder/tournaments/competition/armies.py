"""Choosing an army for a competition, and starting one in its format."""

from django import forms
from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _

from armybuilder.catalogue import browsing, versions
from armybuilder.catalogue.models import Faction
from armybuilder.players.models import Player
from armybuilder.rosters.access import ReadableArmy, open_link
from armybuilder.rosters.models import Roster
from armybuilder.rosters.writer import lifecycle
from armybuilder.tournaments.competition.access import offered_pack
from armybuilder.tournaments.competition.models import Competition
from rules import limits

MOST_OFFERED = 30  # of a player's armies, to choose from


class NewArmyForm(forms.Form):
    faction = forms.ModelChoiceField(browsing.current_factions(), to_field_name="slug")


def open_chosen(request: HttpRequest, text: str) -> ReadableArmy:
    """For a form's field, which holds an army's id or a link to it."""
    try:
        return open_link(request, text)
    except Http404 as error:
        gone = _("This army was deleted. You can restore it in My armies.")
        raise forms.ValidationError(gone) from error


def factions_for(competition: Competition) -> QuerySet[Faction]:
    with_squads = {"statlists__edition": competition.edition, "statlists__kind": "squad"}
    return browsing.current_factions().filter(**with_squads).distinct()


def start(
    competition: Competition, player: Player, idempotency_key: str, faction: Faction
) -> Roster:
    """Its pack must have been lent already."""
    fields = {
        name: getattr(competition, name) for name in ("edition", "budget", "vehicle_discount")
    }
    base = f"{faction} · {competition}"[: limits.NAME - 10]
    taken = set(player.rosters.filter(deleted_at=None).values_list("name", flat=True))
    names = (base if n == 1 else f"{base} ({n})" for n in range(1, len(taken) + 2))
    name = next(each for each in names if each not in taken)
    # Other packs' versions would be flagged, and would hide the cards that are allowed.
    packs, allowed = browsing.packs_for(player.pk), offered_pack(competition)
    off = versions.packs_with(competition.edition, [pack for pack in packs if pack != allowed])
    fields["packs"] = [str(pack.pk) for pack in packs if pack.pk not in off]
    fields["packs_off"] = sorted(map(str, off))
    return lifecycle.start(player, idempotency_key, faction=faction, name=name, **fields)[0]
