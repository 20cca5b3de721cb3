"""Lessons and puzzles, which are played at a table of their own."""
