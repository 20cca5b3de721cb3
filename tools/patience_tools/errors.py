"""How a command ends on bad input, a broken stream or Ctrl-C: never with a traceback."""

import io
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

INTERRUPTED = 130


class UserError(Exception):
    """Something that the user can put right. Its text says what and how."""


class _ClosedOutput(io.StringIO):
    """Takes what a command prints, so that only one with something to say fails."""


class _ForgivingOutput(io.FileIO):
    """A progress bar or a warning that nobody can read is no reason to stop the work."""

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError:
            return len(data)


def _mend_streams() -> None:
    # Else the next files opened would take the numbers of closed streams, and get their output.
    while (number := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(number, True)
    os.close(number)
    sys.stdout = sys.stdout or _ClosedOutput()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # for the names of files
    if sys.stderr is sys.__stderr__ and not (sys.stderr and sys.stderr.isatty()):
        file = _ForgivingOutput(2, "w", closefd=False)
        sys.stderr = io.TextIOWrapper(file, errors="backslashreplace", write_through=True)


def _flush_output() -> None:
    if isinstance(sys.stdout, _ClosedOutput) and sys.stdout.tell():
        raise UserError("cannot write standard output: it is closed")
    try:
        sys.stdout.flush()
    except OSError as error:
        # Without this, Python complains again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        error.filename = "standard output"
        raise


def quit_at_ctrl_c() -> None:
    """From now on, Ctrl-C ends the process on the spot, unless it is being ignored.

    Imports and compilers garble a KeyboardInterrupt into another error, or print and drop it.
    """
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, lambda *_: os._exit(INTERRUPTED))


@contextmanager
def quitting_at_ctrl_c() -> Iterator[None]:
    """For a stretch that leaves nothing to tidy up."""
    before = signal.getsignal(signal.SIGINT)
    quit_at_ctrl_c()
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def exit_code(command: Callable[[], int], prefix: str = "") -> int:
    """Run a command. Bad input and file errors are printed after `prefix`, and give 1."""
    try:
        try:
            _mend_streams()
            return command()
        finally:
            _flush_output()
    except UserError as error:
        message = str(error)
    except BrokenPipeError:
        return 1  # the reader has what it wanted
    except OSError as error:
        message = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    except MemoryError:
        message = "out of memory"
    except KeyboardInterrupt:
        return INTERRUPTED
    print(prefix + message, file=sys.stderr)
    return 1
