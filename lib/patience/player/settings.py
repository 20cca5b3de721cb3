"""The settings are a bytearray. These are the places in it, in the order of the save."""

STRICT_PLAY = 0  # for new games
AUTOMATIC_MOVES = 1
SOUND = 2
LIGHTS = 3
FOUR_COLOURS = 4
GRADE = 5  # of new deals: a place in GRADES
BRIGHTNESS = 6  # 1 to BRIGHTEST; the first five are 0 or 1
FLAGS = 7  # a bit for each game whose lesson has been offered, and this one:
WARNS = 0x80  # of a lost game. Releases that don't know this bit ignore it.

GRADES = ("any deal", "easy", "medium", "hard")
BRIGHTEST = 5
DEFAULTS = b"\1\1\1\1\0\0\4\0"
