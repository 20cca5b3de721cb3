"""Measures the installed game's heap, instructions and repainted pixels on a small VM."""
