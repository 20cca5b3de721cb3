"""Tells a review in five sentences at most: what was stuck at the end, and then the mistake."""

from __future__ import annotations

from patience.games.naming import named
from patience.rules import NO_MOVE
from patience.rules.cards import FACE_DOWN, SUIT_SHIFT
from patience.rules.piles import height, pile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from patience.games import Game
    from patience.games.advice import Marks, Mistake

    # A sentence and its marks, to show after that many moves, with a move or NO_MOVE on offer.
    Point = tuple[str, Marks, int, int]

_SUITS = ("Clubs", "Spades", "Hearts", "Diamonds")


def stuck(game: Game, start: bytearray, moves: Sequence[int], first: int) -> list[Point]:
    """A card that was wanted at the end, what lay on it, and since when. It needs no search.

    `first` is the number of the first of the `moves`. It names only cards that were face up.
    """
    rules = game.rules()
    position = bytearray(start)
    # For each card of a column, how many moves had been made once it lay on the one beneath.
    # That is negative for a deal.
    since = [[0] * height(position, column) for column in range(rules.PILES)]
    for made, move in enumerate(moves):
        for source, target, count in rules.flights(position, move):
            run, dealt = [0], source == rules.STOCK and not game.ladders
            if source < rules.PILES:
                run = since[source][-count:]
                del since[source][-count:]
            if target < rules.PILES:
                since[target] += [-made - 1 if dealt else made + 1] + run[1:]
        rules.play(position, move)
    found = []
    for column in range(rules.PILES):
        cards = pile(position, column)
        for depth in range(len(cards) - 1):
            if cards[depth] < FACE_DOWN and rules.home(position, cards[depth]):
                # Best is a cover that the player chose, that is of no use, and that lies alone.
                useless = not rules.home(position, cards[depth + 1])
                above = len(cards) - depth - 1
                found.append((since[column][depth + 1] > 0, useless, -above, column, depth))
    if not found:
        return _hidden(game, position, len(moves))
    _, _, above, column, depth = max(found)
    wanted, cover = (column, depth), (column, depth + 1)
    card = position[position[column] + depth]
    home = rules.home(position, card) - rules.FOUNDATIONS[0]
    taker = game.ladders[home] if game.ladders else _SUITS[card >> SUIT_SHIFT]
    more = " and more" if above < -1 else ""
    points = [
        named(position, "Stuck: " + taker + " wanted the %s next", wanted),
        named(position, "But the %s lay under the %s" + more, wanted, cover),
    ]
    made = since[column][depth + 1]
    words = (
        f"Move {first + abs(made) - 1} " + ("put" if made > 0 else "dealt") + " the %s on the %s"
    )
    if not made:
        words = "The %s lay on the %s from the start" if first == 1 else ""
    points += [named(position, words, cover, wanted)] if words else []
    last = len(moves)
    # From that move on the two stayed together, but perhaps not in this column.
    return [(text + ".", marks, last, NO_MOVE) for text, marks in points]


def _hidden(game: Game, position: bytearray, made: int) -> list[Point]:
    """The column with the most face-down cards, if its face-up ones cannot move."""
    rules = game.rules()
    count, column = max(
        (sum(card >= FACE_DOWN for card in pile(position, n)), n) for n in range(rules.PILES)
    )
    for move in rules.legal_moves(position):
        source, _, moved = rules.flights(position, move)[0]
        if source == column and count + moved == height(position, column):
            return []
    if not count:
        return []
    words = f"Stuck: the %s could not leave its {count} hidden card" + "s" * (count > 1)
    text, marks = named(position, words, (column, count))
    return [(text + ".", marks, made, NO_MOVE)]


def lesson(game: Game, before: bytearray, mistake: Mistake, first: int, wins: bool) -> list[Point]:
    """What the mistake did, and what to do instead. `before` is the position just before it."""
    made = mistake.number - 1
    fault = f"Move {first + made}: {mistake.fault}."
    words, marks = _instead(game, before, mistake.better)
    gain, more = mistake.gain
    cure = "Instead, " + words + (gain or ", and it can be won" * wins) + "."
    marks = list(marks) + [mark for mark in more if mark not in marks]
    return [(fault, mistake.marks, made, NO_MOVE), (cure, marks, made, mistake.better)]


def _instead(game: Game, position: bytearray, move: int) -> tuple[str, Marks]:
    rules = game.rules()
    source, target, count = rules.flights(position, move)[0]
    if source == rules.STOCK and not game.ladders:
        return game.controls().words(position, source, 0, target).lower(), ()
    card, size = (source, height(position, source) - count), height(position, target)
    if target < rules.PILES:
        if size:
            return named(position, "put the %s on the %s", card, (target, size - 1))
        return named(position, "put the %s on an empty pile", card)
    if target not in rules.FOUNDATIONS:
        return named(position, "put the %s in a cell", card)
    ladder = " " + game.ladders[target - rules.FOUNDATIONS[0]] if game.ladders else ""
    return named(position, "send the %s up" + ladder, card)
