"""The only code that changes a league. The tournaments' `boundary.apply` runs each operation.

`organising` makes one and sets it up, `members` has its people, `stages` its tournaments, `games`
its evening games, `twins` those logged twice and `results` their confirmation. `accounts` follows
its people's accounts.
"""
