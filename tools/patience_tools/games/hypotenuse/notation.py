"""Hypotenuse's moves as text."""

from patience.games.hypotenuse.rules import DEAL
from patience_tools.notation import moves_between, numbered

_PILES = [f"t{number}" for number in range(1, 11)]
MOVES = moves_between(numbered(_PILES), numbered([*_PILES, "f"])) | {"d": DEAL}
FORMS = "t3-t7, t3-f or d, with piles t1 to t10"
