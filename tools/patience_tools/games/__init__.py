"""Solvers that see every card. Each game has a module with `solve(position, seconds)`.

It returns `(result, moves)`: "winnable" with the moves to the win, "unwinnable" after a
complete search, or else "unknown".
"""
