"""The numbers that the VM writes out after each turn of the main loop. The PC reads them back."""

from array import array

ITEM = 0  # how many items of the script have been started
MOVE_COUNT = 1
HEAP_BEFORE = 2
HEAP_AFTER = 3
PIXELS = 4
FRAMES = 5
# From here on: uses of a light stand-in, by kind. Each kind has a cost that calibrate.py finds.
CALL = 6
TILE_READ = 7
TILE_WRITE = 8
TILE_PAIR = 9  # the extra work of `grid[x, y]`
NEW_GRID = 10
FIELDS = 11

counts = array("i", [0] * FIELDS)

# An item of a script is a byte: a button's number, or one of these.
PAUSE = 8  # one turn, a tenth of a second later
COLLECT = 9  # collect garbage before the next turn
OPEN = 10  # go to the table of the next prepared game
