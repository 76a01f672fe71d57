"""How many withdrawn and imported suggestions a player keeps."""

from django.db.models.functions import Coalesce, Length
from django.utils.translation import gettext_lazy as _

from armybuilder.curation.models import Suggestion
from armybuilder.players.quotas import Quota
from armybuilder.site import sizes
from rules import limits

UNSENT = Quota(
    title=_("Suggestions"),
    most=limits.UNSENT,
    refusal=_(
        "A player can keep at most %s suggestions that are not sent. "
        "Delete some in My suggestions first."
    ),
    kept=lambda player: player.suggestions.filter(state=Suggestion.State.UNSENT),
    size=sizes.of_row("document", "comment", "reply") + Coalesce(Length("photo__jpeg"), 0),
)
