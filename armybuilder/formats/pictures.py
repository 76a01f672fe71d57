"""Any photo to smaller, upright sRGB JPEGs that say nothing of where it was taken."""

import io
import struct
import warnings
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from armybuilder.formats.documents import Unreadable, check_size
from rules import limits

SMALL, CARD, LEGIBLE = 96, 600, 2000  # pixels a side
ORIENTATION = 0x0112  # the EXIF tag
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
    from PIL import ImageOps  # on first use, as it would slow every start

    plain = _plain(data, CARD, decoded=2 * CARD)
    return Picture(_jpeg(ImageOps.fit(plain, (SMALL, SMALL))), _jpeg(plain))


def read_legible(data: bytes) -> bytes:
    """Large enough for the small print of a card."""
    return _jpeg(_plain(data, LEGIBLE, decoded=LEGIBLE))


def _plain(data: bytes, side: int, decoded: int) -> Any:
    from PIL import Image, ImageOps

    check_size(data, limits.PHOTO_BYTES)
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=list(MOST_PIXELS))
            if image.width * image.height > (most := _most_pixels(image, data)):
                raise _too_large(most)
            image.draft(None, (decoded, decoded))  # a JPEG is then decoded at a fraction
            shrunk = _shrinkable(image)
            shrunk.thumbnail((side, side))
            shrunk.load()  # a small one has not been decoded yet, and may be damaged
            orientation = _orientation(image)
    except Image.DecompressionBombError as error:
        raise _too_large(limits.PHOTO_PIXELS) from error
    except (OSError, RuntimeError, SyntaxError, ValueError) as error:
        raise Unreadable(_("This is not a picture. Choose a JPEG, PNG or WebP photo.")) from error
    plain = Image.new("RGB", shrunk.size, "white")  # pixels alone are copied into it
    colours = _in_srgb(shrunk, image.info.get("icc_profile"))
    plain.paste(colours, mask=shrunk if shrunk.mode == "RGBA" else None)
    # By that one tag: Pillow would write all the others back, and fail on a mistyped one.
    plain.getexif()[ORIENTATION] = orientation
    ImageOps.exif_transpose(plain, in_place=True)
    return plain


def _shrinkable(image: Any) -> Any:
    """In a mode that Pillow can resample, and where possible the one that its profile is for."""
    if image.mode == "I;16":  # `convert` alone would clip all but the darkest greys to white
        return image.point(lambda grey: grey / 257).convert("L")
    if image.mode == "RGBA" or (
        image.mode in ("RGB", "L", "CMYK") and not image.has_transparency_data
    ):
        return image
    return image.convert("RGBA")


def _orientation(image: Any) -> int:
    """Damaged EXIF is no reason to refuse a photo."""
    try:
        return int(image.getexif().get(ORIENTATION, 1))
    except (ArithmeticError, OSError, SyntaxError, TypeError, ValueError, struct.error):
        return 1


def _in_srgb(image: Any, profile: bytes | None) -> Any:
    """The profile is dropped with all metadata, so an iPhone's Display P3 would look dull."""
    from PIL import ImageCms

    if not profile:
        return image
    try:
        source, target = io.BytesIO(profile), ImageCms.createProfile("sRGB")
        return ImageCms.profileToProfile(image, source, target, outputMode="RGB")
    except ImageCms.PyCMSError:  # it is damaged, or for another kind of picture
        return image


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
