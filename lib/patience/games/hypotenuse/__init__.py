"""Hypotenuse."""
