"""Adding, showing and removing a player's own photos."""

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from armybuilder.catalogue import browsing, photos, shelves
from armybuilder.catalogue.access import visible_packs
from armybuilder.catalogue.models import Photo, RemovedPhoto, Statlist
from armybuilder.catalogue.statlists import value_of
from armybuilder.formats import pictures
from armybuilder.formats.documents import Unreadable
from armybuilder.players.guests import current_player, known_player, writing_player
from armybuilder.players.quotas import Full
from armybuilder.site.http import next_page
from armybuilder.site.load_limits.queues import reads_uploads
from armybuilder.site.notices import offer_undo
from rules import limits


@require_safe
def photo(request: HttpRequest, photo: str, size: str) -> HttpResponse:
    return photos.respond(known_player(request).pk, photo, size, None)


@reads_uploads
@require_POST
def set_photo(request: HttpRequest, statlist: int) -> HttpResponse:
    usable = Q(unit__pack__in=visible_packs(request))
    if player := current_player(request):
        usable |= Q(entries__roster__owner=player)
    row = get_object_or_404(Statlist.objects.filter(usable).distinct(), pk=statlist)
    back = next_page(request) or browsing.card_url(value_of(row))
    unit = shelves.unit_for(row, Photo.objects.filter(player=player))
    if token := slugify(request.POST.get("restore", "")):
        removed = RemovedPhoto.objects.filter(player=player, token=token, unit=row.unit_id)
        unit = row.unit_id if removed.exists() else unit
    try:
        if "remove" in request.POST:
            if kept := photos.remove(known_player(request), unit):
                undo = {"restore": kept, "next": back}
                offer_undo(request, _("The photo is deleted."), request.path, undo)
        elif "restore" in request.POST:
            photos.restore(known_player(request), unit, token)
        else:
            upload = request.FILES.get("photo") or request.FILES.get("camera")
            picture = pictures.read(upload.read(limits.PHOTO_BYTES + 1) if upload else b"")
            photos.keep(writing_player(request), unit, picture)
    except (Unreadable, Full) as error:
        messages.error(request, str(error))
    return redirect(back)
