"""The curator's queue, and the answer to a suggestion."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from armybuilder.catalogue import browsing, editing
from armybuilder.curation import amending, curators, deciding, history, queue
from armybuilder.curation.forms import AcceptForm, DeclineForm, cleaned
from armybuilder.curation.models import Receipt, Ruling, Suggestion
from armybuilder.curation.views.access import for_curators
from armybuilder.curation.views.rulings import offer_revert
from armybuilder.formats import corrections
from armybuilder.formats.bundled import bundle
from armybuilder.players.models import Player
from armybuilder.site.changes import Refused
from armybuilder.site.http import idempotency_key, next_page, wants_fragment
from armybuilder.site.notices import offer_undo
from rules import statlist as values

PAGE = 10
ANY_METHOD = require_http_methods(["GET", "HEAD", "POST"])


@require_safe
@for_curators
def suggestions(request: HttpRequest, curator: Player) -> HttpResponse:
    site = bundle()
    page = Paginator(queue.agreements(), PAGE).get_page(request.GET.get("page"))
    declined = Suggestion.objects.filter(state=Suggestion.State.DECLINED).order_by(
        "-decided_at", "pk"
    )
    context = {
        "page": page,
        "groups": queue.groups([row["agreement"] for row in page], site),
        "clashes": list(queue.clashes(site)),
        "confirmed": [(card, browsing.card_url(card), n) for card, n in queue.most_confirmed(PAGE)],
        "rulings": history.latest(Ruling.objects.all()),
        "declined": {(x.agreement, x.decided_at): x for x in declined[:PAGE]}.values(),
        "corrected": len(corrections.made_on(site)),
        "has_curator": curators.appointed().exists(),
        "back": request.get_full_path(),
    }
    return render(request, "curation/queue.html", context)


@ANY_METHOD
@for_curators
def suggestion(request: HttpRequest, curator: Player, pk: int) -> HttpResponse:
    """One group alone. A refusal shows here, with what was typed and what is new."""
    back, refusal = next_page(request) or reverse("suggestions"), ""
    if request.method == "POST":
        try:
            _answer(request, curator, pk)
        except Refused as error:
            refusal = str(error)
        else:
            return redirect(back)
    if (group := queue.group_of(pk, bundle())) is None:
        return _no_longer_waits(request, back)
    context = {"group": group, "refusal": refusal, "answer": request.POST, "back": back}
    return render(request, "curation/suggestion.html", context, status=422 if refusal else 200)


def _no_longer_waits(request: HttpRequest, back: str) -> HttpResponse:
    messages.warning(
        request, _("This suggestion has already been answered, replaced or withdrawn.")
    )
    # htmx would follow a redirect itself, and put the queue in the editor's preview.
    return HttpResponseClientRedirect(back) if wants_fragment(request) else redirect(back)


def _answer(request: HttpRequest, curator: Player, pk: int) -> None:
    if request.POST.get("do") == "accept":
        _accept(request, curator, pk)
        return
    form = DeclineForm(request.POST)
    if declined := deciding.apply(
        idempotency_key(request), lambda: deciding.decline(pk, **cleaned(form))
    ):
        offer_undo(request, _("Declined: %s") % declined, reverse("reopen-suggestion", args=[pk]))


def _accept(
    request: HttpRequest, curator: Player, pk: int, amended: values.Statlist | None = None
) -> None:
    form = AcceptForm(request.POST)
    ruling = deciding.apply(
        idempotency_key(request),
        lambda: deciding.accept(curator, pk, amended=amended, **cleaned(form)),
    )
    if ruling:
        offer_revert(request, _("Accepted: %s") % ruling, ruling, reverse("suggestions"))


@ANY_METHOD
@for_curators
def amend(request: HttpRequest, curator: Player, pk: int) -> HttpResponse:
    if (group := queue.group_of(pk, bundle())) is None:
        if Receipt.objects.filter(once=idempotency_key(request)).exists():
            return redirect("suggestions")
        return _no_longer_waits(request, reverse("suggestions"))

    def finish(amended: values.Statlist) -> HttpResponse:
        _accept(request, curator, pk, amended)
        return redirect("suggestions")

    subject = amending.Suggested(group.card.edition, group.card.kind, correcting=True, group=group)
    return editing.show_form(request, subject, finish, amending.page(request, group))


@require_POST
@for_curators
def reopen(request: HttpRequest, curator: Player, pk: int) -> HttpResponse:
    try:
        deciding.apply(idempotency_key(request), lambda: deciding.reopen(pk))
    except Refused as error:
        messages.warning(request, str(error))
    return redirect("suggestions")
