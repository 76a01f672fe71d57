from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from armybuilder.curation import curators, photos
from armybuilder.formats.documents import Unreadable
from armybuilder.players.guests import known_player, writing_player
from armybuilder.site.load_limits.queues import reads_uploads

TEXT = "text/plain; charset=utf-8"


@reads_uploads
@require_POST
def upload(request: HttpRequest) -> HttpResponse:
    """Answers with the photo's token, for the editor to send with the card."""
    if not curators.appointed().exists():
        return HttpResponse(_("This site has no curator now."), TEXT, status=422)
    try:
        jpeg = photos.read(request.FILES.get("photo"))
    except Unreadable as error:
        return HttpResponse(str(error), TEXT, status=422)
    return HttpResponse(photos.keep(writing_player(request), jpeg).token, TEXT, status=201)


@require_safe
def photo(request: HttpRequest, token: str) -> HttpResponse:
    found = get_object_or_404(photos.visible_to(known_player(request)), token=token)
    return HttpResponse(bytes(found.jpeg), "image/jpeg")
