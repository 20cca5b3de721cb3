"""The settings are a bytearray. These are the places in it, in the order of the save."""

AUTOMATIC_MOVES = 0
SOUND = 1
LIGHTS = 2
FOUR_COLOURS = 3
WARNS = 4  # of a lost game; these five are 0 or 1
GRADE = 5  # of new deals: 0 for any, or a list of games/deals.py
BRIGHTNESS = 6  # 1 to BRIGHTEST

HARDEST = 3
BRIGHTEST = 5
DEFAULTS = b"\1\1\1\0\0\1\4"
