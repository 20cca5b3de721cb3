"""Layouts, sheets, text and layers. Nothing here knows a game."""
