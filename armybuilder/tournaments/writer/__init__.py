"""The only code that changes a tournament. `boundary.apply` runs each operation.

`organising` makes one and sets it up, `entrants` has its players, `lists` their lists, `pairings`
its rounds and `results` its games. `accounts` follows what becomes of its people's accounts.
"""
