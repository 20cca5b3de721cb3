"""Boots the installed tree on a desktop build of MicroPython or CircuitPython."""
