"""What a tournament and a league have in common: each is a `Competition`.

It has links and organisers (`running`, `link_views`), people (`nicknames`), `settings`, games
(`meetings`, `points`) and pages that take actions (`live_page`). Nothing here knows either kind.
"""
