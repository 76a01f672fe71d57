"""Zip files, opened only if they are small enough."""

import io
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from armybuilder.formats.documents import Unreadable
from rules import limits

_PART = "bronepekhota-%d.json"


def is_zip(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


@contextmanager
def opened(data: bytes, *, whole: bool = True) -> Iterator[zipfile.ZipFile]:
    """zipfile stops at a member's declared size, so that is a true bound.

    If it is not to be read `whole`, the limit is for each member.
    """
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            sizes = [member.file_size for member in archive.infolist()]
            if (sum(sizes) if whole else max(sizes, default=0)) > limits.UNPACKED_BYTES:
                message = _("Unpacked, the file is over the limit of %d MB.")
                raise Unreadable(message % (limits.UNPACKED_BYTES >> 20))
            yield archive
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        OSError,
        RuntimeError,
        ValueError,
        KeyError,
    ) as error:
        raise Unreadable(_("The file is damaged or cut short.")) from error


def zipped(members: Iterable[tuple[str, bytes]]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members:
            archive.writestr(name, data)
    return buffer.getvalue()


def zipped_parts(parts: Iterable[bytes]) -> bytes:
    return zipped((_PART % number, data) for number, data in enumerate(parts, 1))


def has_parts(data: bytes) -> bool:
    """By its first member's name, which follows a header of 30 bytes."""
    return is_zip(data) and data.startswith((_PART % 1).encode(), 30)


def parts_of(data: bytes) -> Iterator[bytes]:
    with opened(data, whole=False) as archive:
        count = len(archive.namelist())
        if count > limits.COLLECTION_PARTS:
            raise Unreadable(_("Too many: the limit is %s.") % limits.COLLECTION_PARTS)
        for number in range(1, count + 1):
            yield archive.read(_PART % number)
