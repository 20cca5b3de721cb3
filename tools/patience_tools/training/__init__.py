"""Trains the coaches' tables by self-play. Needs the `train` extra."""
