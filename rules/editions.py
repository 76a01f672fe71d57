"""The editions, by key."""

from rules import edition2002, edition2005

DEFAULT_EDITION = edition2005.EDITION
EDITIONS = {edition.key: edition for edition in (edition2005.EDITION, edition2002.EDITION)}
