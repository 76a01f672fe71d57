"""A notice with an Undo button, shown on the next page. Plain ones are Django's messages."""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from functools import wraps
from typing import cast

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from armybuilder.site.changes import Refused
from armybuilder.site.http import Handler

COOKIE = "armybuilder_undo"
LASTS = 600  # seconds
View = Callable[..., HttpResponse]


@dataclass(frozen=True)
class UndoOffer:
    text: str
    url: str  # its button posts here
    fields: dict[str, str] = field(default_factory=dict)


class _RequestWithOffers(HttpRequest):
    undo_offer: UndoOffer | None  # for the next page
    took_undo_offer: bool


def offer_undo(
    request: HttpRequest, text: str, undo_url: str, fields: dict[str, str] | None = None
) -> None:
    cast(_RequestWithOffers, request).undo_offer = UndoOffer(text, undo_url, fields or {})


def refusal_on(page: str, *arguments: str) -> Callable[[View], View]:
    """For a button's view: a refusal goes back to the button's page, named with these arguments."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, **route: object) -> HttpResponse:
            try:
                return view(request, **route)
            except Refused as refusal:
                messages.warning(request, str(refusal))
                return redirect(page, *(route[name] for name in arguments))

        return guarded

    return decorate


def take_undo_offer(request: HttpRequest) -> UndoOffer | None:
    """The one that the last response made. Showing it uses it up."""
    stored = request.get_signed_cookie(COOKIE, None, max_age=LASTS)
    cast(_RequestWithOffers, request).took_undo_offer = stored is not None
    return UndoOffer(**json.loads(stored)) if stored else None


def undo_offers(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        request = cast(_RequestWithOffers, request)
        request.undo_offer, request.took_undo_offer = None, False
        response = get_response(request)
        if offer := request.undo_offer:
            value, secure = json.dumps(asdict(offer)), settings.SESSION_COOKIE_SECURE
            response.set_signed_cookie(COOKIE, value, httponly=True, samesite="Lax", secure=secure)
        elif request.took_undo_offer:
            response.delete_cookie(COOKIE, samesite="Lax")
        return response

    return middleware
