"""A club's season: its tournaments and evening games in one table."""
