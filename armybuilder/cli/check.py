"""`armybuilder check`: is each of these rosters legal?"""

import json
import sys
from argparse import Namespace
from typing import Any

from django.utils.translation import gettext as _

from armybuilder.cli.files import read_army
from armybuilder.formats.bundled import bundle
from armybuilder.formats.documents import Unreadable, json_number
from rules.evaluation import Evaluation, evaluate

LEGAL, ILLEGAL, UNREADABLE = 0, 1, 2


def run(options: Namespace) -> int:
    return max(_check(path, options) for path in options.files)


def _check(path: str, options: Namespace) -> int:
    try:
        result = evaluate(read_army(path, options))
    except Unreadable as error:
        if options.json:
            print(json.dumps({"file": path, "error": str(error)}))
        else:
            print(f"{path}: {error}", file=sys.stderr)
        return UNREADABLE
    print(json.dumps({"file": path, **_as_json(result)}) if options.json else _report(path, result))
    return LEGAL if result.legal else ILLEGAL


def _as_json(result: Evaluation) -> dict[str, Any]:
    return {
        "total": json_number(result.total),
        "legal": result.legal,
        "entries": [
            {
                "id": line.entry.id,
                "unit": line.entry.statlist.ref if line.entry.statlist else None,
                "cost": json_number(line.cost.value),
            }
            for line in result.lines
        ],
        "problems": [
            {"code": p.code, "severity": p.severity, "entry": p.entry, "message": p.message}
            for p in result.problems
        ],
    }


def _report(path: str, result: Evaluation) -> str:
    verdict = _("Legal") if result.legal else _("Not legal")
    problems = (f"  {p.severity} {p.code}: {p.message}" for p in result.problems)
    lines = [f"{path}: {verdict}, {result.amount}", *problems]
    if older := bundle().superseded_in(result.army):
        lines.append("  " + _("Older versions of cards, since corrected") + f": {', '.join(older)}")
    return "\n".join(lines)
