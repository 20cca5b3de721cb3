"""Imports pygame, and keeps it and the libraries under it from chattering."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame

__all__ = ["hushed", "pygame"]


@contextmanager
def hushed() -> Iterator[None]:
    """ALSA and Wayland complain straight to standard error while SDL looks for a driver."""
    sys.stderr.flush()
    stderr = os.dup(2)
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(stderr, 2)
        os.close(stderr)
