"""Pocket Patience: everything that runs on the board. docs/development.md has the structure."""

# Each is a package in games/. The title screen lists them in this order.
GAMES = ("calculation", "hypotenuse", "klondike", "freecell")
