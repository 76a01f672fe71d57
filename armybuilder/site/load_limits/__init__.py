"""Limits on how large, how often and how many at once, so that the site keeps answering."""
