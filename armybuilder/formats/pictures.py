"""Any photo to two small, upright JPEGs that say nothing of where it was taken."""

import io
import warnings
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from armybuilder.formats.documents import Unreadable, check_size
from rules import limits

SMALL, CARD = 96, 600  # pixels a side
MOST_PIXELS = {
    "JPEG": 16_000_000,
    "PNG": 13_000_000,
    "GIF": 13_000_000,
    "WEBP": 9_000_000,
    "AVIF": 9_000_000,
}


@dataclass(frozen=True)
class Picture:
    small: bytes
    card: bytes


def read(data: bytes) -> Picture:
    from PIL import Image, ImageOps  # on first use, as it would slow every start

    check_size(data, limits.PHOTO_BYTES)
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=list(MOST_PIXELS))
            if image.width * image.height > (most := _most_pixels(image, data)):
                raise _too_large(most)
            image.draft(None, (2 * CARD, 2 * CARD))  # a JPEG is then decoded at a fraction
            shrunk = image if image.mode in ("RGB", "RGBA") else image.convert("RGBA")
            shrunk.thumbnail((CARD, CARD))
            ImageOps.exif_transpose(shrunk, in_place=True)
    except Image.DecompressionBombError as error:
        raise _too_large(limits.PHOTO_PIXELS) from error
    except (OSError, SyntaxError, ValueError) as error:
        raise Unreadable(_("This is not a picture. Choose a JPEG, PNG or WebP photo.")) from error
    plain = Image.new("RGB", shrunk.size, "white")  # pixels alone are copied into it
    plain.paste(shrunk, mask=shrunk if shrunk.mode == "RGBA" else None)
    return Picture(_jpeg(ImageOps.fit(plain, (SMALL, SMALL))), _jpeg(plain))


def _most_pixels(image: Any, data: bytes) -> int:
    """Only a JPEG of one scan is decoded without being held whole, at up to 17 bytes a pixel."""
    if image.format not in ("JPEG", "MPO"):
        return MOST_PIXELS[image.format]
    from PIL.JpegImagePlugin import JpegImageFile

    JpegImageFile(file := io.BytesIO(data))  # which reads up to the first scan
    scan = file.tell() - 8 - 2 * image.layers  # its header, if it has all the colours
    is_one_scan = data.startswith(b"\xff\xda", scan) and not image.info.get("progressive")
    return limits.PHOTO_PIXELS if is_one_scan else MOST_PIXELS["JPEG"]


def _too_large(most: int) -> Unreadable:
    return Unreadable(_("The picture is over the limit of %d megapixels.") % (most // 10**6))


def _jpeg(image: Any) -> bytes:
    image.save(buffer := io.BytesIO(), "JPEG", quality=78, optimize=True)
    return buffer.getvalue()
