"""The engine of games that build down on columns, in alternating colours, and up by suit.

rules.py has what they share. dealt.py, drawn.py and cells.py each add one kind of reserve.
"""
