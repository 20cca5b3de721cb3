"""Trains the Calculation coach."""
