"""A Raspberry Pi Pico 2, wired as the Pico is."""

from patience.boards.raspberry_pi_pico import Board, scanner  # noqa: F401
