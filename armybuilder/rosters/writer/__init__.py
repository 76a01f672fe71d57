"""The only code that writes rosters.

`lifecycle` makes, deletes and shares them. `operations` are the small edits, and `journal` runs
each in a transaction, once, and keeps the way back.
"""
