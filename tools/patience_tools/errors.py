"""How a command ends on bad input: with one clear message, and no traceback."""

import sys
from collections.abc import Callable


class UserError(Exception):
    """Something that the user can put right. Its text says what and how."""


def exit_code(command: Callable[[], int], prefix: str = "") -> int:
    """Run a command. Bad input and file errors are printed after `prefix`, and give 1."""
    try:
        return command()
    except UserError as error:
        message = str(error)
    except OSError as error:
        message = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    except KeyboardInterrupt:
        return 130
    print(prefix + message, file=sys.stderr)
    return 1
