"""Pocket Patience: everything that runs on the board. docs/development.md has the structure."""

import sys

# Each is a package in games/. Saves refer to games by their place here, so a new one goes last.
GAMES = ("calculation", "hypotenuse")


def unload(package: str) -> None:
    """Forget a module or a whole package, so that its memory is freed once nothing uses it."""
    inside = package + "."
    for name in [name for name in sys.modules if name == package or name.startswith(inside)]:
        del sys.modules[name]
    parent, _, child = package.rpartition(".")
    if hasattr(sys.modules.get(parent), child):
        delattr(sys.modules[parent], child)
