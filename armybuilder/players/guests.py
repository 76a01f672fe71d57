"""Players who never signed up. They get a row at their first write, never on a read."""

import hashlib
from dataclasses import dataclass
from typing import cast

from django.contrib.auth.hashers import make_password
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from armybuilder.players.models import Player
from armybuilder.site.http import Handler, Missing, new_token, set_lasting_cookie
from armybuilder.site.load_limits.throttle import throttle

COOKIE = "armybuilder_guest"


def key_for(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


@dataclass
class _Visit:
    token: str  # from the cookie
    guest: Player | None = None
    is_looked_up: bool = False


class _RequestWithVisit(HttpRequest):
    visit: _Visit


def _visit(request: HttpRequest) -> _Visit:
    request = cast(_RequestWithVisit, request)
    if not hasattr(request, "visit"):  # an error page may come before the middleware
        request.visit = _Visit(request.COOKIES.get(COOKIE, ""))
    return request.visit


def current_guest(request: HttpRequest) -> Player | None:
    visit = _visit(request)
    if visit.token and not visit.is_looked_up:
        visit.guest = Player.objects.filter(guest_key=key_for(visit.token), is_active=True).first()
    visit.is_looked_up = True
    return visit.guest


def current_player(request: HttpRequest) -> Player | None:
    return request.user if request.user.is_authenticated else current_guest(request)


def forget_guest(request: HttpRequest) -> None:
    """After the guest's work has gone to an account, or been erased."""
    _visit(request).guest = None


def known_player(request: HttpRequest) -> Player:
    """For pages that belong to someone: a stranger is told that there is nothing here."""
    if player := current_player(request):
        return player
    raise Missing(_("You are signed out. Sign in, or use the browser that this was made in."))


def writing_player(request: HttpRequest) -> Player:
    if player := current_player(request):
        return player
    throttle(request, "guest")
    visit = _visit(request)
    visit.token = new_token()
    visit.guest = Player.objects.create(
        username=f"guest:{new_token()}",
        password=make_password(None),
        guest_key=key_for(visit.token),
    )
    return visit.guest


def guest_middleware(get_response: Handler) -> Handler:
    """Sets the cookie, and renews it whenever it is used."""

    def middleware(request: HttpRequest) -> HttpResponse:
        visit = _visit(request)
        response = get_response(request)
        if visit.guest:
            set_lasting_cookie(response, COOKIE, visit.token)
        return response

    return middleware
