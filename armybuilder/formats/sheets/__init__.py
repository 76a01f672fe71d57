"""A pack as a spreadsheet: a row for each card, and under it rows for its parts."""
