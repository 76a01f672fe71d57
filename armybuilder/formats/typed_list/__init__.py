"""Army lists as plain text: typed by people, or exported for a chat."""

from armybuilder.formats.typed_list.notation import LINK
from armybuilder.formats.typed_list.reading import NoUnits, read
from armybuilder.formats.typed_list.writing import write, write_line, write_message

__all__ = ["LINK", "NoUnits", "read", "write", "write_line", "write_message"]
