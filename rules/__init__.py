"""The game itself: frozen values and pure functions, with no database."""

from rules import released

released.install()
