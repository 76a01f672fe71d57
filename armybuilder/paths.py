"""Where the program's own files and the players' data are."""

import os
import secrets
import tempfile
from pathlib import Path

from platformdirs import user_data_path

PACKAGE = Path(__file__).resolve().parent
# A wheel keeps templates, static files and fixtures inside the package; a checkout, beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent


def _chosen(variable: str) -> Path | None:
    folder = os.environ.get(variable)
    return Path(folder).expanduser().absolute() if folder else None


def data_dir() -> Path:
    chosen = _chosen("ARMYBUILDER_DATA_DIR")
    return chosen or user_data_path("bronepekhota-armybuilder", appauthor=False)


def backup_dir() -> Path:
    return _chosen("ARMYBUILDER_BACKUP_DIR") or data_dir() / "backups"


def secret_key() -> str:
    """Empty until the data folder is made: commands that store nothing need no key."""
    try:
        return (data_dir() / "secret_key").read_text().strip()
    except OSError:
        return ""


def prepare_data_dir() -> None:
    """Make the folder and its secret key, readable by this user alone."""
    folder = data_dir()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    key = folder / "secret_key"
    if secret_key():
        return  # without writing, as the disk may be full
    descriptor, draft = tempfile.mkstemp(dir=folder)
    try:
        with os.fdopen(descriptor, "w") as file:
            file.write(secrets.token_urlsafe(50))
        try:
            key.hardlink_to(draft)  # of two processes that start together, the first wins
        except OSError:
            if not secret_key():
                Path(draft).replace(key)
    finally:
        Path(draft).unlink(missing_ok=True)
