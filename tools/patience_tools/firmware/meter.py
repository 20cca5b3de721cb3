"""How often the stand-ins were used, by kind, so that the benchmark can take off their cost."""

from array import array

CALL = 0  # any short call
KEY_EVENT = 1  # the extra work of handing over an event
SOUND = 2
TILE_READ = 3
TILE_WRITE = 4
TILE_PAIR = 5  # the extra work of `grid[x, y]`
NEW_LAYER = 6
KINDS = 7

uses = array("I", [0] * KINDS)
