"""Reads the armies, custom sources and unit files of the app at bronepehota.github.io."""

from armybuilder.formats.bronepehota_app.files import read, recognises

__all__ = ["read", "recognises"]
