"""Zip files, opened only if they are small enough."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from armybuilder.formats.documents import Unreadable
from rules import limits


def is_zip(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


@contextmanager
def opened(data: bytes) -> Iterator[zipfile.ZipFile]:
    """zipfile stops at a member's declared size, so the sum of them is a true bound."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > limits.UNPACKED_BYTES:
                message = _("Unpacked, the file is over the limit of %d MB.")
                raise Unreadable(message % (limits.UNPACKED_BYTES >> 20))
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError) as error:
        raise Unreadable(_("The file is damaged or cut short.")) from error


def zipped(name: str, data: bytes) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, data)
    return buffer.getvalue()
