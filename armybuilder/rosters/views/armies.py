"""The home page and "My armies"."""

from collections.abc import Iterable
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from armybuilder.catalogue.browsing import current_factions
from armybuilder.catalogue.models import BUNDLED, Statlist
from armybuilder.players.guests import current_player, writing_player
from armybuilder.rosters.access import own_roster, own_rosters
from armybuilder.rosters.forms import StartForm
from armybuilder.rosters.models import FrozenRoster, Roster
from armybuilder.rosters.reading import armies_of
from armybuilder.rosters.writer import lifecycle
from armybuilder.site.editions import remember_edition, usual_edition
from armybuilder.site.http import idempotency_key, render_part
from armybuilder.site.notices import offer_undo
from rules.editions import EDITIONS
from rules.evaluation import Evaluation, evaluate
from rules.statlist import Kind

RECENT, PAGE = 4, 30


@require_http_methods(["GET", "HEAD", "POST"])
def home(request: HttpRequest) -> HttpResponse:
    form = StartForm(request.POST or None)
    if form.is_valid():
        roster, _made = lifecycle.start(
            writing_player(request), idempotency_key(request), **form.cleaned_data
        )
        return remember_edition(redirect(roster), roster.edition)
    edition = EDITIONS.get((request.POST or request.GET).get("edition", ""), usual_edition(request))
    squads = Statlist.objects.filter(unit__pack=BUNDLED, kind=Kind.SQUAD, current=True)
    playable = set(squads.order_by().values_list("faction", "edition").distinct())
    context = {
        "form": form,
        "edition": edition,
        "editions": EDITIONS.values(),
        "budget": request.POST.get("budget", edition.default_budget),
        "factions": [
            (faction, [key for key in EDITIONS if (faction.pk, key) in playable])
            for faction in current_factions()
        ],
        "armies": _evaluated(own_rosters(request)[:RECENT]),
    }
    return render(request, "home.html", context, status=422 if form.errors else 200)


@require_safe
def armies(request: HttpRequest) -> HttpResponse:
    query, rosters = request.GET.get("q", ""), list(own_rosters(request))
    if query:
        # In Python: SQLite folds neither Cyrillic case nor ё.
        pairs = zip(rosters, armies_of(rosters), strict=True)
        rosters = [roster for roster, army in pairs if army.matches(query)]
    page = Paginator(rosters, PAGE).get_page(request.GET.get("page"))
    player = current_player(request)
    frozen = player.frozen.filter(revoked=False) if player else FrozenRoster.objects.none()
    context = {
        "q": query,
        "page": page,
        "armies": _evaluated(page),
        "deleted": player.rosters.exclude(deleted_at=None)
        .select_related("faction")
        .order_by("-deleted_at")[:PAGE]
        if player
        else (),
        "orphans": frozen.exclude(roster__in=own_rosters(request)),
    }
    return render_part(request, "rosters/armies.html", "results", context)


@require_POST
def copy(request: HttpRequest, pk: UUID) -> HttpResponse:
    roster = lifecycle.copy(own_roster(request, pk), idempotency_key(request))
    offer_undo(request, _("Copied: %s") % roster, reverse("delete-army", args=[roster.pk]))
    return redirect("armies")


@require_POST
def variant(request: HttpRequest, pk: UUID) -> HttpResponse:
    return redirect(lifecycle.copy(own_roster(request, pk), idempotency_key(request)))


@require_POST
def delete(request: HttpRequest, pk: UUID) -> HttpResponse:
    roster = own_roster(request, pk, even_deleted=True)
    lifecycle.set_deleted(roster, deleted=True)
    offer_undo(request, _("Deleted: %s") % roster, reverse("restore-army", args=[pk]))
    return redirect("armies")


@require_POST
def restore(request: HttpRequest, pk: UUID) -> HttpResponse:
    roster = own_roster(request, pk, even_deleted=True)
    lifecycle.set_deleted(roster, deleted=False)
    messages.info(request, _("Restored: %s") % roster)
    return redirect("armies")


def _evaluated(rosters: Iterable[Roster]) -> list[tuple[Roster, Evaluation]]:
    rosters = list(rosters)
    return list(zip(rosters, map(evaluate, armies_of(rosters)), strict=True))
