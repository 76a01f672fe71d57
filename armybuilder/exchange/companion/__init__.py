"""Reads the armies, custom sources and unit files of the companion app, bronepehota.github.io."""

from armybuilder.exchange.companion.files import read, recognises

__all__ = ["read", "recognises"]
