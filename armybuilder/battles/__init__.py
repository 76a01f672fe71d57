"""The odds pages and battles."""
