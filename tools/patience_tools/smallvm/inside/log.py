"""What the VM writes out after each turn of the main loop, and what it reads as its script."""

# A turn is these numbers, and then the meter's.
ITEM = 0  # how many items of the script have been started
MOVE_COUNT = 1
HEAP_BEFORE = 2
HEAP_AFTER = 3
PIXELS = 4
FRAMES = 5
COLLECTIONS = 6  # of garbage, that the game asked for
DRAWING_US = 7
FIELDS = 8

# An item of a script is a byte: a button's number, or one of these.
PAUSE = 8  # one turn, a tenth of a second later
COLLECT = 9  # collect garbage before the next turn
OPEN = 10  # go to the table of the next prepared game
