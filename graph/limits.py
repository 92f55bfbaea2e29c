"""The limits on a query that only reads. The first two are defaults, which the user may raise."""

SECONDS = 60.0
MOST_ROWS = 1_000_000
MOST_CHARACTERS = 100_000
