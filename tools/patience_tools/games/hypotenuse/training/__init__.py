"""Trains the Hypotenuse coach."""
