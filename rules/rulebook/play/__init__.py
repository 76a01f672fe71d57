"""What 2005 and 2025 share at the table."""
