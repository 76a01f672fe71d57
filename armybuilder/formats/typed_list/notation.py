"""What the export's writer and reader agree on.

The labels are not in the translations: a list must read back in any language, and after
any rewording of the site.
"""

import json
from contextlib import suppress
from hashlib import sha256

from rules.statlist import Kind
from rules.text import Name, storable

GAME = Name("Бронепехота", "Bronepekhota")
NAME = Name("Название", "Name")
TOTAL = Name("Итого", "Total")
EQUIPMENT = Name("Оснащение", "Equipment")
TROOPERS = Name("Бойцы", "Troopers")
PILOT = Name("Пилот", "Pilot")
GUNNER = Name("Стрелок", "Gunner")
NICKNAME = Name("Позывной", "Nickname")
NOTE = Name("Заметка", "Note")
PRICE = Name("Цена", "Price")
DISCOUNT = Name("Скидка на технику", "Vehicle discount")
PLATES = Name("Брониты", "Armorite plates")
POINTS = Name("очков", "points")
PROBLEM = "⚠"
CUSTOM = Name("Своя карта", "Custom card")
RANK = Name("ранг", "rank")
SIZE = Name("бойцов", "size")
PRICE_ONLY = {
    Kind.SQUAD: Name("Отряд по цене", "Squad by price"),
    Kind.VEHICLE: Name("Машина по цене", "Vehicle by price"),
    Kind.GUN: Name("Орудие по цене", "Gun by price"),
}
LABELS = (NICKNAME, NOTE, PRICE, CUSTOM, TROOPERS, EQUIPMENT, PILOT, GUNNER, *PRICE_ONLY.values())


def either(*labels: Name) -> str:
    """A pattern for any of them, in either language."""
    return f"(?:{'|'.join(text for label in labels for text in (label.ru, label.en))})"


LINK = r"/(?:r|armies)/[\w-]{8,}"  # to an army on this site
# In the one-line form.
OWN_UNIT = rf'"(?:[^"\\]|\\.){{1,120}}"(?=(?:\*\d+)? \[{either(CUSTOM, *PRICE_ONLY.values())}: \d)'
DETAILS = (
    rf"\[{either(EQUIPMENT, PRICE, CUSTOM, *PRICE_ONLY.values())}: [^\]]{{1,3000}}\]"
    rf"|[(\[]{either(TROOPERS)}:? ?\d[\d, –-]{{0,99}}[)\]]"
)


def mark(ref: str) -> str:
    """Tells a player's card or faction from every other of the same name."""
    return sha256(ref.encode()).hexdigest()[:8]


def one_line(text: str) -> str:
    return " ".join(text.split())


def quoted(text: str) -> str:
    """A player's words as they are, or as a JSON string if a line would not keep them."""
    if text == one_line(text) and not text.startswith('"'):
        return text
    return json.dumps(text, ensure_ascii=False)


def unquoted(text: str) -> str:
    if text.startswith('"'):
        with suppress(ValueError):
            return storable(json.loads(text))
    return text
