"""What a game's package offers. Its methods import their parts, which load only when wanted."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from patience.drawing.stage import Stage
    from patience.games.advice import Coach, Review
    from patience.games.controls import Controls
    from patience.games.view import View
    from patience.rules.interface import Rules


class Game:
    """Its data/ folder has `rules.txt` and `controls.txt`, which ui/pages/reader.py shows."""

    title: str
    cards = 52  # here too, so that a page need not load the rules
    has_coach = False
    has_warning = False
    has_lessons = False  # in data/lessons.txt
    shows_unseen = False  # whether Down counts the ranks that are still to come
    has_fair_deals = False  # graded, and as challenges, in data/deals.bin

    def rules(self) -> Rules:
        raise NotImplementedError

    def controls(self) -> Controls:
        raise NotImplementedError

    def view(self, stage: Stage) -> View:
        raise NotImplementedError

    def coach(self) -> Coach:
        raise NotImplementedError

    def review(self, start: bytearray, moves: bytes) -> Generator[int, None, Review]:
        """Of the game from `start`, for a game that has a coach. Yields the percent done."""
        raise NotImplementedError

    def is_lost(self, seen: bytearray) -> Generator[None, None, bool]:
        """True only if that is proved. It yields every few milliseconds, for a game's warning."""
        raise NotImplementedError
