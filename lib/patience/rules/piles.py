"""A position: all piles of a game, packed into one bytearray that never changes its size.

The first bytes are offsets: pile `n` is `position[position[n]:position[n + 1]]`, bottom card
first. The cards follow, and the last byte is the place of the rules in the game's `variants`.
"""

from patience.rules.cards import FACE_DOWN

VARIANT = -1
STRICT = VARIANT  # in a game whose variants are free and strict


def pack(piles: list[list[int]], variant: int) -> bytearray:
    position = bytearray(len(piles) + 1)
    position[0] = len(position)
    for number, cards in enumerate(piles):
        position.extend(bytes(cards))
        position[number + 1] = len(position)
    position.append(int(variant))
    return position


def pile(position: bytearray, number: int) -> bytearray:
    return position[position[number] : position[number + 1]]


def height(position: bytearray, number: int) -> int:
    return position[number + 1] - position[number]


def top(position: bytearray, number: int) -> int:
    """A pile's top card, or 0 if it is empty."""
    end = position[number + 1]
    return position[end - 1] if end > position[number] else 0


def transfer(position: bytearray, source: int, target: int, count: int) -> None:
    """Move the top `count` cards of one pile onto another, sliding the piles between them."""
    end = position[source + 1]
    start = end - count
    landing = position[target + 1]
    if source < target:
        position[start:landing] = position[end:landing] + position[start:end]
        first, last, shift = source, target, -count
    else:
        position[landing:end] = position[start:end] + position[landing:start]
        first, last, shift = target, source, count
    while first < last:
        first += 1
        position[first] += shift


def turn_up(position: bytearray, number: int) -> bool:
    """Turn a pile's top card face up. True if it was face down."""
    last = position[number + 1] - 1
    if position[last] < FACE_DOWN or last < position[number]:
        return False
    position[last] ^= FACE_DOWN
    return True


def turn_down(position: bytearray, number: int) -> None:
    position[position[number + 1] - 1] |= FACE_DOWN


def seen(position: bytearray) -> bytearray:
    """A copy that holds only what the player can see: every face-down card is just FACE_DOWN."""
    copy = bytearray(position)
    for index in range(copy[0], len(copy) - 1):
        if copy[index] > FACE_DOWN:
            copy[index] = FACE_DOWN
    return copy
