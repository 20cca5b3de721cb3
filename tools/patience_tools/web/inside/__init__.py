"""Runs beside the board's code on MicroPython. Only the page calls it, and it never calls back.

One JavaScript exception thrown through Python would stop garbage collection for good.
The shell unloads modules, so any that is not of its core is imported where it is used.
"""
