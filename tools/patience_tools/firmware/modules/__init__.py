"""Each file stands in for the firmware's module of that name, as far as the game uses it."""
