"""Parts of pages, each rendered once for what it shows and sent once to a page that has it."""

import hashlib
import re
from collections.abc import Hashable
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached
from django.conf import settings
from django.http import HttpRequest
from django.template import Context, Engine
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from armybuilder.site.http import new_token, wants_fragment

HELD = "X-Parts"  # the digests of the parts that a page holds
MOST_CHARACTERS = 8_000_000
# Filled in for each request. No player's text can spell them, as it is escaped.
_CSRF, _ONCE = mark_safe("<csrf>"), mark_safe("<once>")
_OPENING = re.compile(r"<!--\((\w+)-->")


class _Reader(NamedTuple):
    language: str | None
    is_fragment: bool
    holds_parts: bool


def part(context: Context, template: str, **values: Hashable) -> SafeString:
    """Like `include ... only`, so it sees nothing that is not in its key.

    A value must be equal to another only if it shows the same, which a model is not. Figures
    are not localized, which is slow: a fraction needs the `number` filter.
    """
    if reader := context.get("part_reader"):  # within another part
        return _rendered(template, reader, **values)
    if "parts_asked" not in vars(context):  # once for a page, which has dozens of parts
        vars(context)["parts_asked"] = _asked(context["request"])
    reader, held = vars(context)["parts_asked"]
    html: str = _rendered(template, reader, **values)
    if held:
        html = _without(html, held)
    if _CSRF in html:
        html = html.replace(_CSRF, str(context["csrf_token"])).replace(_ONCE, new_token())
    return mark_safe(html)


def _asked(request: HttpRequest) -> tuple[_Reader, str | None]:
    if settings.DEBUG:  # templates are being edited
        _rendered.cache_clear()
    held = request.headers.get(HELD)
    return _Reader(get_language(), wants_fragment(request), held is not None), held


@cached(LRUCache(MOST_CHARACTERS, getsizeof=lambda html: len(html) + 500), lock=Lock())
def _rendered(template: str, reader: _Reader, /, **values: Hashable) -> SafeString:
    given = {"csrf_token": _CSRF, "once": _ONCE, "is_fragment": reader.is_fragment}
    context = Context(values | given | {"part_reader": reader}, use_l10n=False)
    html = Engine.get_default().get_template(template).render(context)
    if not reader.holds_parts:
        return html
    digest = hashlib.sha256(html.encode()).hexdigest()[:10]
    return mark_safe(f"<!--({digest}-->{html}<!--){digest}-->")


def _without(html: str, held: str) -> str:
    """Each held part gives way to its digest, and outbox.js puts it back."""
    kept, start = [], 0
    while found := _OPENING.search(html, start):
        digest = found[1]
        if digest in held:
            closing = f"<!--){digest}-->"
            kept += [html[start : found.start()], f"<!--={digest}-->"]
            start = html.index(closing, start) + len(closing)
        else:
            kept.append(html[start : found.end()])
            start = found.end()
    return "".join([*kept, html[start:]])
