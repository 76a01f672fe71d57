"""The health check, Help and the error pages."""

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

from armybuilder.site.database import Trouble, trouble
from armybuilder.site.editions import usual_edition
from armybuilder.site.http import Missing, wants_fragment
from rules import limits


def healthz(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError:
        return HttpResponse("database unavailable", "text/plain", status=503)
    return HttpResponse("ok", "text/plain")


@require_safe
def help_page(request: HttpRequest) -> HttpResponse:
    context = {"contact": settings.CONTACT, "edition": usual_edition(request).key}
    return render(request, "help.html", context)


def error_page(request: HttpRequest, status: int, title: str, advice: str) -> HttpResponse:
    """htmx gets plain words, which the page shows in its "not saved" alert."""
    if wants_fragment(request):
        return HttpResponse(f"{title}. {advice}", "text/plain; charset=utf-8", status=status)
    context = {"status": status, "title": title, "advice": advice}
    return render(request, "error.html", context, status=status)


def bad_request(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    advice = _("The server could not understand that. Go back and try again.")
    if isinstance(exception, RequestDataTooBig):
        advice = _("The file is over the limit of %d MB.") % (limits.UPLOAD_BYTES >> 20)
    return error_page(request, 400, _("Bad request"), advice)


@csrf_exempt
def too_large(request: HttpRequest) -> HttpResponse:
    """It has a route too, by which a proxy answers a request that it will not pass on."""
    advice = _(
        "The limits are %(file)d MB for a file, %(photo)d MB for a photo, "
        "and %(all)d MB for a zip from “Download everything”."
    )
    sizes = {
        "file": limits.UPLOAD_BYTES,
        "photo": limits.PHOTO_BYTES,
        "all": limits.COLLECTION_BYTES,
    }
    most = {name: size >> 20 for name, size in sizes.items()}
    return error_page(request, 413, _("The file is too large"), advice % most)


def forbidden(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    return error_page(request, 403, _("Not allowed"), _("This belongs to another player."))


def refused(request: HttpRequest, refusal: Exception) -> HttpResponse:
    return error_page(request, 422, _("Not allowed"), str(refusal))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = _("Nothing was changed. Allow cookies for this site, reload the page and try again.")
    return error_page(request, 403, _("The page has expired"), advice)


def not_found(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    advice = _("The link may be mistyped or revoked, or the army may belong to another browser.")
    if isinstance(exception, Missing):
        advice = str(exception)
    return error_page(request, 404, _("Nothing here"), advice)


def server_error(request: HttpRequest) -> HttpResponse:
    advice = _("The fault is ours. Everything saved before it is safe; try again in a moment.")
    return error_page(request, 500, _("Something broke"), advice)


def too_many(request: HttpRequest, *_from_axes: object, seconds: int = 600) -> HttpResponse:
    minutes = -(-seconds // 60)
    advice = ngettext(
        "Nothing is lost. Wait %d minute and try again.",
        "Nothing is lost. Wait %d minutes and try again.",
        minutes,
    )
    response = error_page(request, 429, _("Too many tries"), advice % minutes)
    response.headers["Retry-After"] = str(seconds)
    return response


def database_trouble(request: HttpRequest, error: Exception) -> HttpResponse:
    match trouble(error):
        case Trouble.FULL:
            return _not_now(request, _("The server's storage is full"))
        case Trouble.BUSY:
            return _not_now(request, _("The database is busy"))
    return _not_now(request, _("The database cannot be reached"))


def busy(request: HttpRequest) -> HttpResponse:
    return _not_now(request, _("The server is busy"))


def _not_now(request: HttpRequest, title: str) -> HttpResponse:
    advice = _("Your last action did not go through. Everything before it is safe; try again.")
    return error_page(request, 503, title, advice)


def pdf_busy(request: HttpRequest) -> HttpResponse:
    advice = _("Try again in a minute, or print the page from your browser.")
    response = error_page(request, 503, _("Other PDFs are being made"), advice)
    response.headers["Retry-After"] = "60"
    return response


def pdf_unfinished(request: HttpRequest) -> HttpResponse:
    advice = _("Choose fewer cards, or print the page from your browser.")
    return error_page(request, 503, _("The PDF could not be finished"), advice)
