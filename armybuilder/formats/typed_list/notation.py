"""What the export's writer and reader agree on.

The labels are not in the translations: a list must read back in any language, and after
any rewording of the site.
"""

import json
from contextlib import suppress
from hashlib import sha256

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
