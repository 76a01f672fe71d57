"""The edition that a visitor last chose."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from rules.edition import Edition
from rules.editions import DEFAULT_EDITION, EDITIONS

COOKIE = "armybuilder_edition"  # site.js sets it too, when the choice changes


def usual_edition(request: HttpRequest) -> Edition:
    return EDITIONS.get(request.COOKIES.get(COOKIE, ""), DEFAULT_EDITION)


@require_safe
def to_usual_edition(request: HttpRequest, route: str) -> HttpResponse:
    return redirect(route, usual_edition(request).key)


def remember_edition(response: HttpResponse, key: str) -> HttpResponse:
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(COOKIE, key, settings.YEAR_AND_MORE, samesite="Lax", secure=secure)
    return response
