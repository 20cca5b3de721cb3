"""The public name of Calculation's rules."""

from patience.games.calculation.rules import *  # noqa: F403
