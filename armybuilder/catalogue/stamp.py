"""Tells whether the database has these very fixtures, without parsing them."""

import hashlib

from armybuilder import paths
from armybuilder.catalogue.models import BUNDLED, Pack


def fixtures_stamp() -> str:
    files = sorted((paths.ASSETS / "fixtures").glob("*.json"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def bundle_is_loaded() -> bool:
    return Pack.objects.filter(pk=BUNDLED, stamp=fixtures_stamp()).exists()
