"""Pocket Patience: everything that runs on the board. docs/development.md has the structure."""

# Each is a package in games/. Saves refer to games by their place here, so a new one goes last.
GAMES = ("calculation", "hypotenuse")
