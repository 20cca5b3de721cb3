"""Solves Hypotenuse with every card known, by best-first search."""

import time
from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count, cycle, takewhile
from math import log2
from random import Random

from patience.games.hypotenuse.tableau import STOCK
from patience_tools.games.hypotenuse.solver.moves import Game, Node, Step

Answer = tuple[str, list[int]]

_FIRST_ROUND = 4_000  # positions
_LARGEST_ROUND = 300_000  # bounds the memory
_GROWTH = 1.4
_NOISE = 8
# Positions made of much-visited piles wait, or the search would spend its time on the orders in
# which the same few moves can be made. These weigh the doublings of a pile's visits.
_FRESHEST_PILE = 7
_EACH_PILE = 2.5


def solve(position: bytearray, seconds: float) -> Answer:
    """Returns "winnable" with the moves, "unwinnable" after a complete search, or "unknown"."""
    deadline = time.monotonic() + seconds
    return _search(position, takewhile(lambda _: time.monotonic() < deadline, count()))


def _search(position: bytearray, visits: Iterator[int]) -> Answer:
    """Searches in ever larger rounds, until it has an answer or `visits` runs out.

    A fresh start in another order gets out of a bad opening, and frees the memory. Sideways moves
    are many and seldom help, so they join in only once everything else has failed.
    """
    size = _FIRST_ROUND
    sideways = False
    for seed in count():
        try:
            answer = _round(Game(position), size, sideways, Random(seed), visits)
        except StopIteration:
            return "unknown", []
        if answer[0] == "unknown":
            size = min(int(size * _GROWTH), _LARGEST_ROUND)
        elif answer[0] == "winnable" or sideways:
            break
        else:
            sideways = True
    return answer


def _round(game: Game, size: int, sideways: bool, chance: Random, visits: Iterator[int]) -> Answer:
    """Costs compare only between the same two deals, so each stretch has a queue and a turn."""
    queues: list[list[tuple[float, int, Node, Step]]] = [[] for _ in range(game.deals + 1)]
    met: list[set[object]] = [set() for _ in queues]
    turns = cycle(queues)
    order = count()

    def next_node() -> Node | None:
        while any(queues):
            queue = next(turns)
            while queue:
                node = game.take(*heappop(queue)[2:])
                if node.piles not in met[node.dealt]:
                    return node
        return None

    node: Node | None = game.start
    for _ in range(size):
        if node is None:
            return "unwinnable", []
        if game.won(node):
            return "winnable", node.line()
        next(visits)
        met[node.dealt].add(node.piles)
        cost = sum(pile.cost for pile in node.piles)
        staleness = _visit(node)
        for step in game.steps(node, sideways):
            dealing = step.source == STOCK
            rating = cost + step.change + chance.random() * _NOISE + (0 if dealing else staleness)
            heappush(queues[node.dealt + dealing], (rating, next(order), node, step))
        node = next_node()
    return "unknown", []


def _visit(node: Node) -> float:
    """Counts a visit to each of the position's piles, and returns how stale they are."""
    product = 1
    for pile in node.piles:
        pile.visits += 1
        product *= pile.visits
    fewest = min([pile.visits for pile in node.piles])
    return _EACH_PILE * log2(product) + _FRESHEST_PILE * log2(fewest)
