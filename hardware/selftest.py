"""Checks a board's hardware."""
