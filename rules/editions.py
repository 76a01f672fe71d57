"""The registry: an edition is its package and a line here."""

from rules import edition2002, edition2005, edition2025
from rules.price_only import accepting_price_only

EDITIONS = {
    edition.key: accepting_price_only(edition)
    for edition in (
        edition2025.EDITION,
        edition2005.EDITION,
        edition2002.EDITION,
    )
}
DEFAULT_EDITION = EDITIONS[edition2005.EDITION.key]
