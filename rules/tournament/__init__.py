"""Swiss pairings and places."""
