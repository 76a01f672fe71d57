"""Parts of pages, each rendered once for what it shows."""

from collections.abc import Hashable
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached
from django.conf import settings
from django.template import Context, Engine
from django.utils.functional import Promise
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from armybuilder.site.http import new_token, wants_fragment

MOST_CHARACTERS = 8_000_000
# Filled in for each request. No player's text can spell them, as it is escaped.
_CSRF, _ONCE = mark_safe("<csrf>"), mark_safe("<once>")


class _Reader(NamedTuple):
    language: str | None
    is_fragment: bool


def part(context: Context, template: str, **values: Hashable) -> SafeString:
    """Like `include ... only`, so it sees nothing that is not in its key.

    A value must be equal to another only if it shows the same, which a model is not. Figures
    are not localized, which is slow: a fraction needs the `number` filter.
    """
    # A lazy translation's hash changes with the language, and the cache could then never drop it.
    values = {name: str(x) if isinstance(x, Promise) else x for name, x in values.items()}
    if reader := context.get("part_reader"):  # within another part
        return _rendered(template, reader, **values)
    if settings.DEBUG:  # templates are being edited
        _rendered.cache_clear()
    reader = _Reader(get_language(), wants_fragment(context["request"]))
    html: str = _rendered(template, reader, **values)
    if _CSRF in html:
        html = html.replace(_CSRF, str(context["csrf_token"])).replace(_ONCE, new_token())
    return mark_safe(html)


@cached(LRUCache(MOST_CHARACTERS, getsizeof=lambda html: len(html) + 500), lock=Lock())
def _rendered(template: str, reader: _Reader, /, **values: Hashable) -> SafeString:
    given = {"csrf_token": _CSRF, "once": _ONCE, "is_fragment": reader.is_fragment}
    context = Context(values | given | {"part_reader": reader}, use_l10n=False)
    return Engine.get_default().get_template(template).render(context)
