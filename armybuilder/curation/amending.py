"""The card editor as a curator uses it, to accept a suggestion with changes."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _

from armybuilder.catalogue.editing import Subject
from armybuilder.curation.queue import Group
from rules import statlist as values


@dataclass(frozen=True, kw_only=True)
class Suggested(Subject):
    group: Group

    @property
    def card(self) -> values.Statlist:
        return self.group.card

    @property
    def may_be_price_only(self) -> bool:
        return False


def page(request: HttpRequest, group: Group) -> dict[str, Any]:
    seen = request.POST.get("seen") or group.seen
    is_saving = request.POST.get("do", "save") == "save"
    return {
        "extension": {
            "beside": "curation/editor/evidence.html",
            "within": "curation/editor/decision.html",
        },
        "heading": _("Amend: %s") % group.card.name,
        "save_label": _("Accept as amended"),
        "group": group,
        "answer": request.POST,
        # Adding a row renews the form, but not what the curator has seen. A refusal does.
        "seen": group.seen if is_saving else seen,
    }
