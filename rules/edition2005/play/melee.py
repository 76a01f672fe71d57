"""Hand to hand."""

from rules.edition2005 import odds
from rules.edition2005.play import harm
from rules.rulebook.play.melee import fighting

fight = fighting(odds.RESOLUTION, harm.wound)
