"""Writes the files that commands are asked for, so that a failure leaves the old one whole."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from patience_tools.errors import UserError


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        # Asked first, because `exists` and `mkdir` hide a loop of links or a file in the way.
        with suppress(FileNotFoundError):
            path.stat()
        yield
    except NotADirectoryError as error:
        raise UserError(f"cannot write {path}: part of its path is a file") from error
    except BrokenPipeError:
        raise
    except OSError as error:
        raise UserError(f"cannot write {path}: {error.strerror}") from error


def real_path(path: str | Path) -> Path:
    """Unlike `Path.resolve`, this leaves a loop of links to fail where the file is opened."""
    return Path(os.path.realpath(path))


def make_folder(path: Path) -> None:
    with _blaming(path):
        real_path(path).mkdir(parents=True, exist_ok=True)


def is_stream(path: Path) -> bool:
    """A pipe, a device or the like, which can be neither read back nor replaced."""
    if path.parent.as_posix() in ("/dev", "/dev/fd", "/proc/self/fd"):
        return True
    return path.exists() and not (path.is_file() or path.is_dir())


@contextmanager
def _draft_for(target: Path) -> Iterator[Path]:
    target.parent.mkdir(parents=True, exist_ok=True)
    if target.exists():
        target.open("ab").close()  # replacing would get round a file's being read-only
    draft = target.with_name(f".patience-{os.getpid()}.tmp")
    try:
        draft.touch()
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def check_writable(path: Path) -> None:
    """Fail now rather than after an hour's work."""
    with _blaming(path):
        if not is_stream(path):
            with _draft_for(real_path(path)):
                pass


def write_file(path: Path, data: bytes) -> None:
    with _blaming(path):
        if is_stream(path):
            path.write_bytes(data)
            return
        target = real_path(path)
        with _draft_for(target) as draft:
            with suppress(OSError):  # a new file, or a drive that has no modes
                shutil.copymode(target, draft)
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
