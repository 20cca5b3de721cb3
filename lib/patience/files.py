"""Opens the read-only files that are installed with the game, and names an install's faults."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from io import BufferedReader

END = b"\nEND\n"  # of every such file, to show that it is whole
_PACKAGE = __file__[: __file__.rfind("files")]
# What the modules of two releases raise when they meet, or bytecode that the firmware refuses.
MISMATCHED = (AttributeError, NameError, TypeError, ValueError)


class DamagedFile(OSError):
    """One of the game's own files is missing, or cut short."""


class SetupError(Exception):
    """The board is unknown, or wrongly set up. The text says what to do."""


BROKEN = (DamagedFile, SetupError, ImportError, SyntaxError) + MISMATCHED


def open_data(path: str) -> BufferedReader:
    """`path` starts at lib/patience."""
    try:
        file = open(_PACKAGE + path, "rb")
        file.seek(-2 * len(END), 2)  # an editor may have changed the line ends
        if END.strip() in file.read():
            file.seek(0)
            return file
        file.close()
    except OSError:
        pass
    raise DamagedFile(path + " is missing or damaged. Install the game again.")
