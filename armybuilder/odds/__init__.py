"""The odds pages, and the comparison of two armies."""
