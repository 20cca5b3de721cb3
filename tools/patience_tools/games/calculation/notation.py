"""Calculation's moves as text."""

from patience_tools.notation import moves_between, numbered

_PLACES = ["w1", "w2", "w3", "w4", "f1", "f2", "f3", "f4", "s"]
MOVES = moves_between(numbered(_PLACES), numbered(_PLACES[:-1]))
FORMS = "s-w2, s-f3 or w1-f4, with piles and foundations 1 to 4"
