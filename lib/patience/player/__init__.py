"""The player: settings, statistics, and the game in play. Nothing here knows of a screen."""
