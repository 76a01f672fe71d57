"""Cards that players suggest for the whole site, and their review."""
