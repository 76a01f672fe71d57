from dataclasses import replace

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from armybuilder.battles import writer
from armybuilder.catalogue.browsing import edition_or_404
from armybuilder.formats.bundled import bundle
from armybuilder.formats.missions import armies_of, missions
from armybuilder.players.guests import writing_player
from armybuilder.rosters.access import open_link, own_rosters
from armybuilder.rosters.writer import importing
from armybuilder.site.changes import Refused
from armybuilder.site.editions import usual_edition
from armybuilder.site.http import idempotency_key
from armybuilder.site.load_limits.throttle import throttle
from armybuilder.site.notices import refusal_on
from armybuilder.site.pdf.printing import pdf_of
from rules.battle.missions import Mission
from rules.battle.scenario import HINTS
from rules.card import Topic
from rules.editions import EDITIONS
from rules.printing import pdf
from rules.printing.cards import catalogue_card
from rules.printing.sheet import Job, Options, lay_out
from rules.statlist import Kind


def _mission(slug: str) -> Mission:
    if slug not in missions():
        raise Http404
    return missions()[slug]


def _topics(mission: Mission) -> list[Topic]:
    """What the page and the printed sheet both say."""
    armies = [each.army for each in armies_of(mission)]
    length = _("There is no round limit.")
    if rounds := mission.rounds:
        length = ngettext("It lasts %d round.", "It lasts %d rounds.", rounds) % rounds
    table = [
        length,
        _("The table is 120 × 80 cm. We have no map: agree on the terrain and places."),
    ]
    if mission.first:
        table.append(_("%s moves first in round 1.") % armies["ab".index(mission.first)].faction)
    goals = [f"{army.faction}. {goal}" for army, goal in zip(armies, mission.goals, strict=False)]
    any_rank = [_("Troopers may crew any machine, whatever their rank.")] if armies else []
    topics = [
        Topic(_("Briefing"), (str(mission.briefing),)),
        Topic(_("Winning"), tuple(goals or map(str, mission.goals))),
        Topic(
            _("Setting up"),
            (*table, *map(str, mission.rules)),
            (*map(str, mission.rulings), *any_rank),
        ),
    ]
    forces = tuple(f"{army.faction}: {army.roll_call}" for army in armies)
    return [*topics, Topic(_("Forces"), forces)] if forces else topics


@require_safe
def mission_list(request: HttpRequest) -> HttpResponse:
    listed = [(mission, armies_of(mission)) for mission in missions().values()]
    return render(request, "missions/list.html", {"missions": listed})


@require_http_methods(["GET", "HEAD", "POST"])
def mission(request: HttpRequest, slug: str) -> HttpResponse:
    found = _mission(slug)
    if request.method == "POST":
        armies = armies_of(found) or [open_link(request, request.POST.get("army", "")).result]
        markers = [
            n for n in found.markers if str(n) == request.POST.get("markers")
        ] or found.markers
        words = [slug, *map(str, markers[:1])]
        try:
            return redirect(
                writer.start_mission(
                    writing_player(request), idempotency_key(request), armies, words
                )
            )
        except Refused as refusal:
            messages.warning(request, str(refusal))
    context = {
        "mission": found,
        "topics": _topics(found),
        "armies": armies_of(found),
        "rosters": own_rosters(request).touched()[:30],
        "edition": found.edition or usual_edition(request).key,
        "has_pdf": pdf.available(),
    }
    return render(request, "missions/mission.html", context)


@require_POST
@refusal_on("mission", "slug")
def copy_force(request: HttpRequest, slug: str, force: int) -> HttpResponse:
    found = _mission(slug)
    if force >= len(found.forces):
        raise Http404
    army = armies_of(found)[force].army
    named = replace(army, name=f"{found.name}: {army.faction}")
    return redirect(importing.store(writing_player(request), idempotency_key(request), named))


@require_safe
def print_mission(request: HttpRequest, slug: str) -> HttpResponse:
    found = _mission(slug)
    if not pdf.available():
        return redirect("mission", slug)
    throttle(request, "pdf")
    job = Job(title=str(found.name), edition=usual_edition(request), lines=())
    sheets = [lay_out(Job.of_army(army), Options()) for army in armies_of(found)]
    cards = [card for sheet in sheets for card in sheet.cards]
    sheet = replace(lay_out(job, Options()), cards=cards, preface=_topics(found))
    return pdf_of(job.title, sheet)


@require_http_methods(["GET", "HEAD", "POST"])
@refusal_on("first-game")
def first_game(request: HttpRequest) -> HttpResponse:
    found = next(each for each in missions().values() if each.for_beginners)
    if request.method == "POST":
        words = [found.slug, HINTS, *(["plastic"] if "plastic" in request.POST else [])]
        player = writing_player(request)
        return redirect(
            writer.start_mission(player, idempotency_key(request), armies_of(found), words)
        )
    return render(request, "missions/first_game.html", {"mission": found, "topics": _topics(found)})


@require_safe
def rules(request: HttpRequest, edition: str) -> HttpResponse:
    found = edition_or_404(edition)
    examples = [bundle().revisions[edition, slug][-1] for slug in found.examples]
    context = {
        "edition": found,
        "editions": EDITIONS.values(),
        "topics": found.reference(),
        "cards": [
            (catalogue_card(x), found.glossary(x.kind)) for x in examples if x.kind is not Kind.GUN
        ],
    }
    return render(request, "missions/rules.html", context)
