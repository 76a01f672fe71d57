"""An army with the costs and verdict that it had when it was frozen."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import UTC, datetime
from decimal import Decimal
from typing import Annotated, Any

from annotated_types import Interval, MaxLen
from django.utils import translation
from django.utils.translation import gettext as _

from armybuilder.formats import roster_json
from armybuilder.formats.documents import checked
from rules import limits
from rules.army import Army
from rules.evaluation import Evaluation, evaluate
from rules.pricing import Cost
from rules.problems import Problem, Severity
from rules.text import in_russian, number

Amount = Annotated[Decimal, limits.AMOUNT]
Moment = Annotated[
    datetime, Interval(gt=datetime(2000, 1, 1, tzinfo=UTC), lt=datetime(3000, 1, 1, tzinfo=UTC))
]
Wording = Annotated[str, MaxLen(limits.NOTE)]


@dataclass(frozen=True, kw_only=True)
class ProblemDoc:
    code: limits.Title
    severity: Severity
    entry: limits.Title | None = None
    ru: Wording
    en: Wording


@dataclass(frozen=True, kw_only=True)
class _EntryCost:
    cost: Amount | None = None


@dataclass(frozen=True, kw_only=True)
class _Record:
    total: Amount | None = None
    entries: tuple[_EntryCost, ...]
    problems: tuple[ProblemDoc, ...] | None = None


@dataclass(frozen=True)
class Thawed:
    then: Evaluation
    today: Evaluation

    @property
    def differs(self) -> bool:
        return (self.then.total, self.then.legal) != (self.today.total, self.today.legal)


def past(moment: datetime | None) -> datetime:
    """A file's date: UTC if it has no zone, and now if it is missing or yet to come."""
    now = datetime.now(UTC)
    return min(moment.replace(tzinfo=moment.tzinfo or UTC), now) if moment else now


def problems_of(army: Army) -> list[dict[str, Any]]:
    """In both languages, to store beside its export."""
    worded = []
    for language in ("ru", "en"):
        with translation.override(language):
            worded.append(evaluate(army).problems)
    return [
        asdict(
            ProblemDoc(
                code=ru.code, severity=ru.severity, entry=ru.entry, ru=ru.message, en=en.message
            )
        )
        for ru, en in zip(*worded, strict=True)
    ]


def thaw(document: Mapping[str, Any], problems: Sequence[Any] | None) -> Thawed:
    """What the document does not record is worked out by today's rules."""
    today = evaluate(roster_json.read(document, frozen=True))
    record = checked(_Record, {**document, "problems": problems})
    lines = tuple(
        line
        if each.cost is None or each.cost == line.cost.value
        else replace(line, cost=Cost(each.cost))
        for line, each in zip(today.lines, record.entries, strict=True)
    )
    then = replace(today, lines=lines, total=today.total if record.total is None else record.total)
    if record.problems is not None and _gist(record.problems) != _gist(today.problems):
        then = replace(then, problems=tuple(map(_problem, record.problems)))
    return Thawed(then, today)


def import_note(claim: tuple[Decimal, bool] | None) -> str:
    """`claim` is the file's total and whether it called the list legal, if this site disagrees."""
    if claim is None:
        return _("Imported from a file.")
    message = _(
        "Imported from a file. The total and verdict are this site's; "
        "the file said: %(verdict)s · %(total)s."
    )
    return message % {
        "total": number(claim[0]),
        "verdict": _("Legal") if claim[1] else _("Not legal"),
    }


def _gist(problems: Sequence[Problem | ProblemDoc]) -> list[tuple[str, str, str | None]]:
    return [(each.code, each.severity, each.entry) for each in problems]


def _problem(doc: ProblemDoc) -> Problem:
    return Problem(doc.code, doc.ru if in_russian() else doc.en, doc.entry, doc.severity)
