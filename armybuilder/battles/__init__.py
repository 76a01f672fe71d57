"""The odds pages and the table companion."""
