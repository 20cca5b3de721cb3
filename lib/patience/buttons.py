"""The eight buttons, numbered as the PyBadge's shift register numbers them."""

B = 0
A = 1
START = 2
SELECT = 3
RIGHT = 4
DOWN = 5
UP = 6
LEFT = 7

# An event is a button for a press, or `button | RELEASED`.
RELEASED = 8
NO_EVENT = -1
