"""Any photo to two small, upright JPEGs that say nothing of where it was taken."""

import io
import warnings
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from armybuilder.formats.documents import Unreadable, check_size
from rules import limits

SMALL, CARD = 96, 600  # pixels a side
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF")


@dataclass(frozen=True)
class Picture:
    small: bytes
    card: bytes


def read(data: bytes) -> Picture:
    from PIL import Image, ImageOps  # on first use, as it would slow every start

    check_size(data, limits.PHOTO_BYTES)
    too_large = _("The picture is over the limit of %d megapixels.") % (
        limits.PHOTO_PIXELS // 10**6
    )
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=FORMATS)
            if image.width * image.height > limits.PHOTO_PIXELS:
                raise Unreadable(too_large)
            image.draft(None, (2 * CARD, 2 * CARD))  # a JPEG is then decoded at a fraction
            ImageOps.exif_transpose(image, in_place=True)
            shrunk = image if image.mode in ("RGB", "RGBA") else image.convert("RGBA")
            shrunk.thumbnail((CARD, CARD))
    except Image.DecompressionBombError as error:
        raise Unreadable(too_large) from error
    except (OSError, SyntaxError, ValueError) as error:
        raise Unreadable(_("This is not a picture. Choose a JPEG, PNG or WebP photo.")) from error
    plain = Image.new("RGB", shrunk.size, "white")  # pixels alone are copied into it
    plain.paste(shrunk, mask=shrunk if shrunk.mode == "RGBA" else None)
    return Picture(_jpeg(ImageOps.fit(plain, (SMALL, SMALL))), _jpeg(plain))


def _jpeg(image: Any) -> bytes:
    image.save(buffer := io.BytesIO(), "JPEG", quality=78, optimize=True)
    return buffer.getvalue()
