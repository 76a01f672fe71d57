"""The only code that changes a tournament. `organising.apply` runs each operation.

`organising` makes one and sets it up, `entries` has its players and their lists, and `games` its
pairings and results.
"""
