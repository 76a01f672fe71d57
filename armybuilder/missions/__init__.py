"""Missions, a first game, and the rules on a page."""
