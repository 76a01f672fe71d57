"""Template tags and filters that every template has."""

from functools import cache
from importlib.metadata import version

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from armybuilder.site.editions import usual_edition
from armybuilder.site.http import is_loopback, new_token
from armybuilder.site.notices import take_undo_offer
from rules import limits
from rules.text import number, percent, plain_number, rounded

register = template.Library()
register.filter(number)
register.filter(percent)
register.filter(rounded)
register.filter(plain_number)
register.filter(is_loopback)
register.filter(usual_edition)
register.simple_tag(take_undo_offer)


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("icons.svg"), name
    )


@register.filter
def emblem(faction_id: str) -> SafeString:
    """A bundled faction's is the icon of its id."""
    return icon("banner" if "/" in faction_id else faction_id)


@register.simple_tag
@cache
def htmx_url() -> str:
    """Versioned here, as the digest in STATIC_URL covers only our own files."""
    return f"{static('django_htmx/htmx-2.min.js')}?v={version('django-htmx')}"


@register.simple_tag
def idempotency_key() -> SafeString:
    """Marks a form's submission, so that the server can tell a retry from a second wish."""
    return format_html('<input type="hidden" name="once" value="{}">', new_token())


@register.simple_tag
def limit(name: str) -> str:
    return str(getattr(limits, name))


@register.simple_tag
def qr_code(url: str, label: str) -> SafeString:
    import segno

    svg = segno.make_qr(url).svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None)
    return format_html('<div class="qr" role="img" aria-label="{}">{}</div>', label, mark_safe(svg))
