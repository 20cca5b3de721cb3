"""Pocket Patience: everything that runs on the board."""

from __future__ import annotations

import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Each game has a module of this name in rules/, ui/tables/ and coach/. Its helpers there start
# with the name too, so that they are unloaded with it. Saves refer to games by their place here,
# so a new one goes at the end.
GAMES = ("calculation", "hypotenuse")


def title_of(game: int) -> str:
    """A game's name as the player sees it, without loading its rules."""
    return GAMES[game][0].upper() + GAMES[game][1:]


def load(name: str) -> Any:
    """Import `patience.<name>` on first use, and return it."""
    name = "patience." + name
    if name not in sys.modules:
        gc.collect()  # so that what stays is not scattered among garbage
    __import__(name)
    return sys.modules[name]


def unload(prefix: str) -> None:
    """Forget the modules whose names start with `patience.<prefix>`, to free their memory."""
    prefix = "patience." + prefix
    for name in [name for name in sys.modules if name.startswith(prefix)]:
        del sys.modules[name]
        package, child = name.rsplit(".", 1)
        if hasattr(sys.modules.get(package), child):
            delattr(sys.modules[package], child)
