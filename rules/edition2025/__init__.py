"""The community's Star System edition, after its rulebook of 2025 as revised in v0.3."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.edition2025 import cards, glossary, layouts, matchups, play, questions, reference
from rules.edition2025._calculator import CALCULATOR
from rules.edition2025.statlists import BLANKS
from rules.rulebook.edition import rulebook_edition
from rules.text import Name

EDITION = rulebook_edition(
    key="2025",
    nicknames=("Star System", "Стар Систем", "Звёздная система"),
    blurb=gettext_lazy("What clubs play today"),
    credit=gettext_lazy(
        "The rules and cards are the Star System community's. The cards were recorded by "
        "bronepehota.github.io and by the «Уральская версия» site."
    ),
    budgets=(250, 350, 500, 700, 1000),
    default_budget=700,
    offers_discount=True,
    discounts=(30,),
    unrecorded=(
        Name("ЛНТ", "LNT"),
        Name("МСТ", "MST"),
        Name("МЗСТ", "MZST"),
        Name("Скверные парни", "Bad Guys"),
        Name("Шахматисты", "Chess Players"),
    ),
    examples=("heavy-clone-infantry", "gryphon", "mortar"),
    figures={figures.kind: type(figures) for figures in BLANKS},
    blanks={figures.kind: figures for figures in BLANKS},
    layouts=layouts.LAYOUTS,
    calculator=CALCULATOR,
    play=lambda: play.PLAY,
    face=cards.face,
    glossary=glossary.glossary,
    reference=reference.topics,
    questions={"shot": questions.ShotForm, "melee": questions.MeleeForm},
    advice=matchups.weapon_advice,
    threats=lambda: {_("One volley, in the open"): matchups.fire_threat},
)
