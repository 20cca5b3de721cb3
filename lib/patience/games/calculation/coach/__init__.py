"""Calculation's hints, warning and review. Each loads only the modules that it needs."""
