"""The people of a competition: their names, and the private links that claim them."""

import unicodedata
from collections.abc import Sequence
from typing import Any, TypeVar

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from armybuilder.site.changes import Refused
from armybuilder.site.http import new_token
from armybuilder.tournaments.competition.boundary import Done, Stale, update
from armybuilder.tournaments.competition.models import Competition, Nickname

N = TypeVar("N", bound=Nickname)


def spelling(name: str) -> str:
    """Names that differ only in case, ё, spaces or unseen marks are one. Signs tell them apart."""
    letters = (x for x in unicodedata.normalize("NFKC", name) if unicodedata.category(x) != "Cf")
    return " ".join("".join(letters).casefold().replace("ё", "е").split())


def taken(people: QuerySet[Any]) -> set[str]:
    return set(map(spelling, people.values_list("name", flat=True)))


def find(competition: Competition, people: QuerySet[N], pk: int) -> N:
    if row := people.filter(pk=pk).first():
        return row
    raise Refused(competition.kind.no_such_person)


def check_free(name: str, others: QuerySet[Any]) -> None:
    if spelling(name) in taken(others):
        raise Refused(_("“%s” is entered already. Choose another name.") % name)


def check_room(competition: Competition, more: int) -> None:
    if competition.present.count() + more > competition.kind.most_people:
        raise Refused(competition.kind.full % competition.kind.most_people)


def check_new(competition: Competition, name: str) -> None:
    check_free(name, competition.present)
    check_room(competition, 1)


def check_own_choice(competition: Competition, name: str) -> None:
    """Of a player who enters by the public link."""
    if spelling(name) in taken(competition.present):
        message = _(
            "“%s” is entered already. If that is you, ask the organiser for your link. "
            "If not, choose another name."
        )
        raise Refused(message % name)
    check_room(competition, 1)


def check_unrenamed(row: Nickname, name: str, was: str) -> None:
    if row.name not in (was or row.name, name):
        raise Stale(row.name)


def sift(competition: Competition, names: Sequence[str]) -> tuple[list[str], Done]:
    """Those that are new, and what to say once they are added."""
    known = taken(competition.present)
    new: list[str] = []
    repeated: list[str] = []
    for name in names:
        (repeated if spelling(name) in known else new).append(name)
        known.add(spelling(name))
    check_room(competition, len(new))
    text = _("Players added: %d.") % len(new)
    if repeated:
        text += " " + _("Entered already, so not added again: %s.") % ", ".join(repeated)
    return new, Done(text)


def put_back(competition: Competition, row: Nickname) -> None:
    check_new(competition, row.name)
    update(row, removed_at=None)


def by_link(people: QuerySet[N], token: str) -> N:
    if row := people.filter(token=token).first():
        return row
    raise Refused(_("The link no longer works."))


def renew_link(row: Nickname, seen: str) -> Done:
    if seen != row.token:
        raise Refused(_("The link has just been changed. Look at it again."))
    update(row, token=new_token())
    return Done(_("The old link no longer works."))
