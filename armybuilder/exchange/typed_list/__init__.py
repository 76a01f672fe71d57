"""Army lists as plain text: typed by people, or exported for a chat."""

from armybuilder.exchange.typed_list.reading import read
from armybuilder.exchange.typed_list.writing import write

__all__ = ["read", "write"]
