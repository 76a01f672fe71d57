"""Chance against distance, as coordinates for the template's SVG."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

LEFT, RIGHT, TOP, BOTTOM = 36, 352, 8, 148


def chart(curve: Sequence[tuple[int, Fraction]], marked: int | None) -> dict[str, Any]:
    """Whole numbers only, which no language writes with a comma."""
    step = (RIGHT - LEFT) / len(curve)

    def level(chance: Fraction) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * chance)

    return {
        "grid": [(level(Fraction(quarter, 4)), quarter * 25) for quarter in range(5)],
        "bars": [
            {
                "x": round(LEFT + index * step) + 1,
                "middle": round(LEFT + (index + 0.5) * step),
                "y": level(chance),
                "width": max(round(step) - 2, 1),
                "height": BOTTOM - level(chance),
                "label": steps if steps % -(-len(curve) // 12) == 0 else "",
                "marked": steps == marked,
            }
            for index, (steps, chance) in enumerate(curve)
        ],
    }
