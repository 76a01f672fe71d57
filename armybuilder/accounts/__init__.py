"""Sign-up, merging and deletion, which touch everything that a player owns."""
