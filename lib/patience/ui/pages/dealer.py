"""Starts a new game for the player, and shows the controls before their first."""

from __future__ import annotations

import random

from patience import GAMES, load, unload
from patience.rules.cards import LAST_DEAL
from patience.session import Session

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.app import App


def deal_new(app: App, game: int, deal: int, strict: bool) -> None:
    """Deal 0 is a random one."""
    profile = app.profile
    app.make_room(game)
    if not deal and profile.winnable:
        deal = load("winnable").pick(GAMES[game])
        unload("winnable")
    app.begin(Session(GAMES[game], deal or random.randrange(1, LAST_DEAL + 1), strict))
    if not profile.taught >> game & 1:
        profile.taught |= 1 << game
        app.open("controls")
