"""Puts a game in play: a new one, or one that was waiting. A `game` is a place in GAMES."""

from __future__ import annotations

from patience import GAMES
from patience.games import entry
from patience.games.picking import challenge_of
from patience.player.format import packed
from patience.player.play import Play
from patience.player.progress import CARDS_UP, CHALLENGE, FINISHED, LISTED, OPENED, STREAK
from patience.player.reading import unpack
from patience.player.standing import can_resume, open_challenges
from patience.rules import WON
from patience.rules.piles import VARIANT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.player import Player
    from patience.player.progress import Progress
    from patience.session import Session


def begin(player: Player, session: Session) -> Play:
    """Give up the game in progress of this kind, for a new one."""
    name = session.rules.NAME
    progress = turn_to(player, GAMES.index(name))
    _close(progress)
    if session.made or not session.deal:
        progress.flags = OPENED | (FINISHED if session.status() == WON else 0)
    elif entry(name).deals and session.position[VARIANT] == entry(name).usual:
        challenge = challenge_of(name, session.deal)  # however the deal was reached
        if 0 <= challenge < open_challenges(progress):
            progress.flags = CHALLENGE
            progress.challenge = challenge
    player.play = Play(session, progress, player)
    return player.play


def resume(player: Player, game: int) -> Play | None:
    """A packed game whose moves the rules refuse is dropped."""
    progress = turn_to(player, game)
    if not player.play:
        try:
            player.play = Play(unpack(game, progress.packed), progress, player)
            progress.packed = b""
        except ValueError:
            _close(progress)
    return player.play


def turn_to(player: Player, game: int) -> Progress:
    """Pack away the game in play, if it is another. One that stands won is not kept."""
    play = player.play
    if play and game != player.game:
        if can_resume(player, player.game):
            play.progress.packed = packed(play.session)
        player.play = None
    player.game = game
    player.note()
    return player.progress[game]


def _close(progress: Progress) -> None:
    """The game in progress is over, for good."""
    for row in progress.rows():
        row[CARDS_UP] += progress.recent[1] if progress.flags & LISTED else 0
        if progress.at_stake:
            row[STREAK] = 0
    progress.packed = b""
    progress.flags = progress.seconds = progress.cursor = 0
