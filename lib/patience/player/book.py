"""The layout of a game's book: statistics by rules, recent games, medals and lessons.

A book is kept as the bytes that are saved, which is small and quick. booking.py writes in it, and
standing.py reads it.
"""

BRONZE = 1
SILVER = 2
GOLD_MEDAL = 3
CHALLENGE_COUNT = 100

FIGURES_SIZE = 36
RECENT_AT = 2 * FIGURES_SIZE  # after those of free play, and of strict
RECENT_SIZE = 6  # flags, the most cards that were up, and the deal; the newest game comes first
MEDALS_AT = RECENT_AT + 10 * RECENT_SIZE  # two bits each
CHALLENGE_AT = MEDALS_AT + CHALLENGE_COUNT // 4  # the last that was started, from 0
LESSONS_AT = CHALLENGE_AT + 1  # a bit for each that is done
BOOK_SIZE = LESSONS_AT + 2
