"""A season, worked out from its games. No club's formula was found, so these rules are ours."""
