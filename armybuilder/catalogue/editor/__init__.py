"""Cards as text in named cells. The editor's form and spreadsheets both go through this."""
