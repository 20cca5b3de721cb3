"""Screens and controls. They read a position and propose moves; only the rules change it."""
