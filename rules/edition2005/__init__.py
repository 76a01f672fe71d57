"""The 2005 edition, after Tehnolog's rulebook of August 2008."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.edition2005 import cards, glossary, layouts, matchups, play, questions, reference
from rules.edition2005.statlists import BLANKS
from rules.rulebook.edition import rulebook_edition

EDITION = rulebook_edition(
    key="2005",
    blurb=gettext_lazy("Tehnolog's own rules"),
    budgets=(250, 350, 500, 700, 1000),
    default_budget=500,
    examples=("heavy-clone-infantry", "werewolf", "mortar"),
    play=lambda: play.PLAY,
    figures={figures.kind: type(figures) for figures in BLANKS},
    blanks={figures.kind: figures for figures in BLANKS},
    layouts=layouts.LAYOUTS,
    face=cards.face,
    glossary=glossary.glossary,
    reference=reference.topics,
    questions={"shot": questions.ShotForm, "melee": questions.MeleeForm},
    advice=matchups.weapon_advice,
    threats=lambda: {_("One volley, in the open"): matchups.fire_threat},
)
