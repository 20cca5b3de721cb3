"""The game is always in one scene. Each is a module here, whose `enter` the shell calls.

Only that scene's code is in memory, besides the core. docs/development.md shows how they join.
"""
