"""Sheets to PDF and PNG, through typst. All text goes in as data, never as markup."""

import json
import logging
import re
import textwrap
from collections.abc import Callable, Mapping
from dataclasses import asdict
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from rules.card import Card
from rules.evaluation import Evaluation
from rules.printing import typesetter
from rules.printing.sheet import Sheet
from rules.printing.summary import list_rows
from rules.text import in_russian, number, undirected

Typeset = Callable[[str, dict[str, str], typesetter.Kind, float | None], typesetter.Result]
HERE = typesetter.HERE
MOST_NOTE_LINES = 20  # more are run together, or they would fill pages
logger = logging.getLogger(__name__)


def available() -> bool:
    return find_spec("typst") is not None


def render_pdf(sheet: Sheet, *more: Sheet, typeset: Typeset = typesetter.typeset) -> bytes:
    """Further sheets follow on, on the first one's paper."""
    return _compile(typeset, "sheet.typ", _sheet_data(sheet, *more), "pdf")[0]


def render_pages(sheet: Sheet, ppi: float, typeset: Typeset = typesetter.typeset) -> list[bytes]:
    return _compile(typeset, "sheet.typ", _sheet_data(sheet), "png", ppi)


def render_unfurl(
    result: Evaluation,
    photos: Mapping[str, str] | None = None,
    typeset: Typeset = typesetter.typeset,
) -> bytes:
    """The 1200×630 picture that a messenger shows for a link."""
    data: dict[str, Any] = {
        "list": _list_data(result),
        "site": _("Bronepekhota"),
        "more": _("and %s more"),
    }
    data["photos"] = [(photos or {}).get(line.entry.ref, "") for line in result.lines[:20]]
    return _compile(typeset, "unfurl.typ", data, "png", ppi=72)[0]


def _compile(
    typeset: Typeset,
    template: str,
    data: dict[str, Any],
    kind: typesetter.Kind,
    ppi: float | None = None,
) -> list[bytes]:
    data = {"language": "ru" if in_russian() else "en", **data}
    # Apart, as typst hashes all of `data` wherever a card uses it, which would be quadratic.
    parts = {"armies": data.pop("armies", []), "data": data}
    inputs = {name: undirected(json.dumps(x, ensure_ascii=False)) for name, x in parts.items()}
    files, warnings = typeset(template, inputs, kind, ppi)
    for warning in warnings:
        logger.warning("typst: %s", warning)
    return files


def _sheet_data(sheet: Sheet, *more: Sheet) -> dict[str, Any]:
    job = sheet.job
    return {
        "title": job.title,
        "paper": {"a4": "a4", "letter": "us-letter"}[sheet.options.paper],
        "mono": sheet.options.mono,
        "armies": list(map(_army_data, (sheet, *more))),
        "emblems": _emblems(),
        "reference": [asdict(topic) for topic in sheet.reference],
        "tables": [asdict(table) for table in sheet.tables],
        "preface": [asdict(topic) for topic in sheet.preface],
        "words": {
            "ruling": _("Our ruling"),
            "reference": sheet.reference_title,
            "cost": pgettext("on a card", "Cost"),
            "unit": _("Unit"),
            "total": _("Total"),
            "ammo": _("Ammo"),
            "range": pgettext("column", "Range"),
            "arsenal": _("Arsenal"),
            "speed": [_("Speed"), pgettext("speed", "Sp")],
            "armor": [_("Armor"), pgettext("armor", "Arm")],
            "continued": _("continued"),
            "error": _("Error"),
            "warning": _("Warning"),
        },
    }


def _army_data(sheet: Sheet) -> dict[str, Any]:
    job = sheet.job
    listed = _list_data(job.result) if job.result else None
    if listed and job.older:
        message = _("Older versions of cards, since corrected") + ": " + ", ".join(job.older)
        listed["problems"].insert(0, {"severity": "warning", "message": message})
    return {
        "list": listed,
        "qr": _qr(job.share_url) if job.share_url else None,
        "url": job.share_url,
        "cards": [_card_data(card) for card in sheet.cards],
    }


def _list_data(result: Evaluation) -> dict[str, Any]:
    army = result.army
    edition = _("%(edition)s edition") % {"edition": result.edition}
    return {
        "title": army.title,
        "color": army.faction.color,
        "side": f"{army.faction} · {edition}" if army.name else edition,
        "total": number(result.total)
        + ("" if army.budget is None else f" / {number(army.budget)}"),
        "discount": [_("vehicles −%d%%") % army.vehicle_discount] if army.vehicle_discount else [],
        "verdict": _("Legal") if result.legal else _("Not legal"),
        "facts": [asdict(fact) for fact in result.facts],
        "rows": [asdict(row) | {"note": _pieces(row.note)} for row in list_rows(result)],
        "problems": [{"severity": p.severity, "message": p.message} for p in result.problems],
    }


def _card_data(card: Card) -> dict[str, Any]:
    face = card.face
    return vars(card) | {
        "face": None,
        "heading": face.heading,
        "emblem": face.emblem,
        "stats": [vars(stat) for stat in face.stats],
        "columns": [column.label for column in face.columns],
        "rows": [vars(row) for row in face.rows],
        "boxes": [vars(b) | {"figures": [vars(stat) for stat in b.figures]} for b in face.boxes],
        "ammo": [list(column) for column in face.ammo_columns()],
        "gauge": face.gauge
        and {
            "label": face.gauge.label,
            "headings": ["armor"] * face.gauge.has_armors + ["speed"] * face.gauge.has_speeds,
            "rows": [[vars(band) for band in row] for row in face.gauge.rows()],
        },
        "crew": [vars(seat) for seat in card.crew],
        "remark": _pieces(card.remark),
        "note": _pieces(card.note),
    }


def _pieces(note: str) -> list[str]:
    """Short paragraphs, so that a long note can continue on another card."""
    lines = [line for line in note.splitlines() if line.strip()]
    if len(lines) > MOST_NOTE_LINES:
        lines = [" / ".join(lines)]
    return [piece for line in lines for piece in textwrap.wrap(line, 320, break_on_hyphens=False)]


def _qr(url: str) -> str:
    import segno

    svg = segno.make_qr(url).svg_inline(border=0, omitsize=True)
    return svg.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)


def _emblems() -> dict[str, str]:
    sprite = Path(settings.ICON_SPRITE).read_text("utf-8")
    frame = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" fill="none" '
        'stroke="currentColor" stroke-width="1.6" stroke-linecap="round" stroke-linejoin="round">'
    )
    symbols = re.findall(r'<symbol id="(\w+)"[^>]*>(.*?)</symbol>', sprite)
    return {name: f"{frame}{shapes}</svg>" for name, shapes in symbols}
