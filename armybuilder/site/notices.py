"""A notice with an Undo button, shown on the next page. Plain ones are Django's messages."""

import json
from dataclasses import asdict, dataclass, field

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from armybuilder.site.middleware import Handler

COOKIE = "armybuilder_undo"
LASTS = 600  # seconds


@dataclass(frozen=True)
class UndoOffer:
    text: str
    url: str  # its button posts here
    fields: dict[str, str] = field(default_factory=dict)


def offer_undo(
    request: HttpRequest, text: str, undo_url: str, fields: dict[str, str] | None = None
) -> None:
    vars(request)["next_undo_offer"] = UndoOffer(text, undo_url, fields or {})


def take_undo_offer(request: HttpRequest) -> UndoOffer | None:
    """The one that the last response made. Showing it uses it up."""
    stored = request.get_signed_cookie(COOKIE, None, max_age=LASTS)
    vars(request)["undo_offer_taken"] = stored is not None
    return UndoOffer(**json.loads(stored)) if stored else None


def undo_offers(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if offer := vars(request).get("next_undo_offer"):
            value, secure = json.dumps(asdict(offer)), settings.SESSION_COOKIE_SECURE
            response.set_signed_cookie(COOKIE, value, httponly=True, samesite="Lax", secure=secure)
        elif vars(request).get("undo_offer_taken"):
            response.delete_cookie(COOKIE, samesite="Lax")
        return response

    return middleware
