"""The palette colour nearest to one of the app's."""

import colorsys
import re

from rules.statlist import Color

_HEX = re.compile(r"#?([0-9a-f]{6}|[0-9a-f]{3})", re.IGNORECASE)
_HUES = {
    Color.RED: 0,
    Color.ORANGE: 25,
    Color.OCHRE: 48,
    Color.GREEN: 120,
    Color.TEAL: 180,
    Color.BLUE: 220,
    Color.VIOLET: 280,
}


def nearest_color(css: str) -> Color:
    """By hue, as a pale blue is still blue to the player."""
    if not (match := _HEX.fullmatch(css)):
        return Color.GREY
    digits = match[1] if len(match[1]) == 6 else "".join(digit * 2 for digit in match[1])
    red, green, blue = (channel / 255 for channel in bytes.fromhex(digits))
    hue, saturation, value = colorsys.rgb_to_hsv(red, green, blue)
    if saturation < 0.2 or value < 0.15:
        return Color.GREY
    return min(_HUES, key=lambda color: abs((_HUES[color] - hue * 360 + 180) % 360 - 180))
