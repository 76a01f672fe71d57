from django import template

from rules.statlist import Statlist

register = template.Library()


@register.simple_tag
def formula_price(card: Statlist) -> str:
    return ""


@register.simple_tag
def price_check(card: Statlist, like: Statlist | None = None) -> str:
    return ""
