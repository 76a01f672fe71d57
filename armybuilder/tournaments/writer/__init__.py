"""The only code that changes a tournament. `competition.boundary.apply` runs each operation.

`organising` makes one and sets it up, `entrants` has its players, `lists` their lists, `pairings`
its rounds, and `results` and `byes` its games. `accounts` follows its people's accounts.
"""
