"""Turns the source into the files that a board gets, checks them, and puts them on a drive."""
