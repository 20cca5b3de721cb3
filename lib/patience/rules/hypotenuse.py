"""The public name of Hypotenuse's rules."""

from patience.games.hypotenuse.rules import *  # noqa: F403
