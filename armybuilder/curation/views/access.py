from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from armybuilder.curation.curators import is_curator
from armybuilder.players.guests import current_player
from armybuilder.site.views import error_page

View = Callable[..., HttpResponse]


def for_curators(view: View) -> View:
    """The view is given the curator, after the request."""

    @wraps(view)
    def guarded(request: HttpRequest, **route: Any) -> HttpResponse:
        if is_curator(player := current_player(request)):
            return view(request, player, **route)
        if request.method != "POST" and not request.user.is_authenticated:
            return redirect_to_login(reverse("suggestions"))
        return error_page(request, 403, _("Not allowed"), _("This is for the site's curators."))

    return guarded
