"""Corrections as pack files."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from armybuilder.catalogue.access import own_packs
from armybuilder.catalogue.models import Statlist
from armybuilder.catalogue.statlists import value_of
from armybuilder.curation import deciding, importing
from armybuilder.curation.views.access import for_curators
from armybuilder.formats import corrections
from armybuilder.formats.bundled import bundle
from armybuilder.formats.documents import Unreadable, dump_json
from armybuilder.players.models import Player
from armybuilder.site.changes import Refused
from armybuilder.site.http import download, new_token, public_url
from armybuilder.site.load_limits.queues import reads_uploads
from rules import limits
from rules import statlist as values

LONGEST_NOTICE = 250  # notices travel in a cookie


def _pack_file(name: str, cards: list[values.Statlist]) -> HttpResponse:
    name = name[: limits.NAME]
    return download(dump_json(corrections.write(name, cards)), "application/json", name, "json")


@require_safe
def one_correction(request: HttpRequest, statlist: int) -> HttpResponse:
    card = value_of(get_object_or_404(Statlist, pk=statlist, unit__pack__in=own_packs(request)))
    return _pack_file(_("Correction: %s") % card.name, [card])


@require_safe
@for_curators
def export(request: HttpRequest, curator: Player) -> HttpResponse:
    site = public_url(request, "").partition("//")[2].partition("/")[0]
    return _pack_file(_("Corrections from %s") % site, corrections.made_on(bundle()))


@reads_uploads
@require_POST
@for_curators
def import_pack(request: HttpRequest, curator: Player) -> HttpResponse:
    upload = request.FILES.get("file")
    try:
        data = upload.read(limits.UPLOAD_BYTES + 1) if upload else b""
        pack, notes = importing.read(data, upload.name or "" if upload else "")
        # A second try replaces the first's suggestions, so it needs no key.
        done = deciding.apply(new_token(), lambda: importing.as_suggestions(curator, pack))
    except (Unreadable, Refused) as error:
        messages.error(request, Truncator(str(error)).chars(2 * LONGEST_NOTICE))
        return redirect("suggestions")
    assert done
    messages.info(request, _("Added to the queue: %d.") % len(done.queued))
    left_out = [
        (_("The site already has these (%(count)d): %(names)s"), done.known),
        (_("Left out, as they have only a price (%(count)d): %(names)s"), done.priced),
    ]
    for words, cards in left_out:
        if cards:
            names = Truncator(", ".join(str(card.name) for card in cards)).chars(LONGEST_NOTICE)
            messages.info(request, words % {"count": len(cards), "names": names})
    if notes:
        messages.warning(request, Truncator(" ".join(notes)).chars(2 * LONGEST_NOTICE))
    return redirect("suggestions")
