"""The 2002 edition, after a published summary: no rulebook could be found."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.edition import Edition
from rules.edition2002 import (
    cards,
    costs,
    crew,
    glossary,
    layouts,
    matchups,
    play,
    questions,
    reference,
)
from rules.edition2002.statlists import BLANKS, Gun, Squad, Vehicle

EDITION = Edition(
    key="2002",
    blurb=gettext_lazy("The first boxes"),
    credit=gettext_lazy(
        "The builder comes with no real 2002 card: those marked as samples are invented."
    ),
    figures={figures.kind: figures for figures in (Squad, Vehicle, Gun)},
    budgets=(15, 25, 40, 60, 100),
    default_budget=40,
    has_plates=True,
    splits_squads=True,
    needs_pilots=False,
    crews_by_rank=False,
    cost=costs.cost,
    amount=costs.amount,
    army_facts=costs.army_facts,
    line_facts=costs.line_facts,
    candidates=crew.candidates,
    crew_need=crew.crew_need,
    face=cards.face,
    glance=cards.glance,
    profile=cards.profile,
    glossary=glossary.glossary,
    reference=reference.topics,
    blanks={figures.kind: figures for figures in BLANKS},
    layouts=layouts.LAYOUTS,
    examples=("sample-polaris-heavy-squad", "robotech-1", "sample-fixed-gun"),
    questions={"shot": questions.ShotForm, "melee": questions.MeleeForm},
    advice=lambda line: None,
    threats=lambda: {
        _("One shot from each trooper"): matchups.fire_threat,
        _("Melee, all in contact"): matchups.melee_threat,
    },
    play=lambda: play.PLAY,
)
