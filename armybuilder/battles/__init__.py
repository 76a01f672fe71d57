"""The table companion: a battle's sides, its log of events and its page."""
