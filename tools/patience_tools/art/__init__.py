"""Draws the sheets in lib/patience/data. `python -m patience_tools.art` writes them."""
