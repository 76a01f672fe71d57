"""The largest things the builder accepts, and the field types that enforce them."""

from decimal import Decimal
from typing import Annotated

from annotated_types import Interval, Len, MaxLen

ENTRIES = 500
PLATES = 999
CARDS = 2000
OWNED = 999  # models of one unit
ROWS = 24  # troopers or arsenal items on one card
LIVES = 20
DICE = 20
FACES = 100
NAME = 120
NOTE = 2000
COST = 9999
GAUGE = 60
FIGURE = 99
DISCOUNT = 90  # per cent
BUDGET = Decimal(9_999_999)
UPLOAD_BYTES = 5 * 1024 * 1024
UNPACKED_BYTES = 20 * 1024 * 1024
COLLECTION_BYTES = 30 * 1024 * 1024  # Download everything, zipped in parts
REQUEST_BYTES = 50 * 1024 * 1024
ENTRANTS = 256
ROUNDS = 15
MEMBERS = 500  # of a league
LEAGUE_GAMES = 5000  # evening ones
LEAGUE_TOURNAMENTS = 100
UNCONFIRMED = 20  # evening games that one member has logged
PHOTOS = 500  # for a player
PHOTO_BYTES = 15 * 1024 * 1024
PHOTO_PIXELS = 52_000_000  # a “50 megapixel” camera writes a little more, such as 8160 × 6144
SUGGESTIONS = 200  # of a player's, waiting
ARMY_NOTES = 50_000  # characters, in all the notes of one army
NOTE_UNDOS = 100  # earlier texts of notes that an army keeps for Undo
# What one player keeps.
ARMIES = 5000
FROZEN = 2000
BATTLES = 2000
TOURNAMENTS = 200  # founded
ENTERED = 2000  # tournaments
LEAGUES = 200  # founded
MEMBERSHIPS = 2000
PACKS = 200
PACKS_EVER = 2000  # with the deleted
REVISIONS = 100_000  # of cards, with the deleted
UNSENT = 500  # suggestions
KEPT_BYTES = 250 * 1024 * 1024  # of each kind: past it, no more are made
CEILING_BYTES = 500 * 1024 * 1024  # past it, none grows or comes from a download
DOWNLOAD_FACTOR = 5  # Download everything may bring a player to this many times each count
COLLECTION_PARTS = 50
# In one import of a collection.
COLLECTION_ITEMS = 2000  # armies, frozen lists, photos, battles, competitions and their players
COLLECTION_ENTRIES = 150_000  # with battles' actions and tournaments' games
COLLECTION_CARDS = 5000
COLLECTION_PACKS = 200  # with their factions

AMOUNT = Interval(ge=0, le=BUDGET)  # of points
Figure = Annotated[int, Interval(ge=0, le=FIGURE)]
Price = Annotated[int, Interval(ge=0, le=COST)]
Discount = Annotated[int, Interval(ge=0, le=DISCOUNT)]
GaugeMark = Annotated[int, Interval(ge=0, le=GAUGE)]
GaugeSize = Annotated[int, Interval(ge=1, le=GAUGE)]
Lives = Annotated[int, Interval(ge=1, le=LIVES)]
RowNumber = Annotated[int, Interval(ge=1, le=ROWS)]
Title = Annotated[str, Len(1, NAME)]
Remark = Annotated[str, MaxLen(NAME)]
Paragraph = Annotated[str, Len(1, NOTE)]
