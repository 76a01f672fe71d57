"""The game itself: frozen values and pure functions, with no database."""
