"""Games to test with: recorded ones, those played on PySolFC's engine, random and made-up ones."""

import json
import random
from functools import cache
from pathlib import Path

from patience.games import entry
from patience.rules import PLAYING
from patience.rules.cards import FACE_DOWN
from patience.rules.piles import pack
from patience.session import Session
from patience_tools import games
from patience_tools.notation import parse_card, parse_move
from patience_tools.record import read_record

DATA = Path(__file__).parent / "data"
PYSOLFC = [json.loads(line) for line in (DATA / "pysolfc-games.jsonl").read_text().splitlines()]
WINS = [game for game in PYSOLFC if game["status"] == "won"]
CLASSICS = [json.loads(line) for line in (DATA / "pysolfc-classics.jsonl").read_text().splitlines()]


def label(game):
    return f"{game['game']}-{game['deal']}-{game.get('status') or game['rules']}"


def moves_of(game):
    return [parse_move(game["game"], text) for text in game["moves"].split()]


def session_of(game, moves=0):
    """One of PYSOLFC or CLASSICS after that many of its moves, or after all for None."""
    session = Session(game["game"], game["deal"], variant=game.get("rules", "free"))
    for move in moves_of(game)[:moves]:
        session.play(move)
    return session


@cache
def records(game, outcome="won"):
    """The finished games in its records/ folder. They are shared, so change only an `after`."""
    paths = Path(games.__file__).parent.glob(f"{game}/records/{outcome}-*")
    return [read_record(str(path)) for path in sorted(paths)]


def after(record, moves=0):
    """A new session of that one's deal, after that many of its moves, or all for None."""
    session = Session(record.rules.NAME, record.deal, variant=record.variant)
    for move in record.moves()[:moves]:
        session.play(move)
    return session


def _named(variant):
    return {True: "strict", False: "free"}.get(variant, variant)


def positions(game, variant, played, seeds=3):
    """The rules, with each position of random games and of those `played`, which get further."""
    last_byte = bytes([entry(game).variants.index(_named(variant))])
    for seed in range(seeds):
        for session in random_play(game, seed, variant, limit=120):
            yield session.rules, bytearray(session.position)
    for record in played:
        session = after(record)
        for move in record.moves():
            session.play(move)
            yield session.rules, session.position[:-1] + last_byte


def random_play(game, seed, variant, limit=300):
    """Yields one session again and again: at the deal, and after each random legal move.

    For `variant`, True is "strict" and False "free".
    """
    chance = random.Random(seed)
    session = Session(game, chance.randrange(1, 1_000_000), variant=_named(variant))
    yield session
    while session.status() == PLAYING and session.move_count < limit:
        session.play(chance.choice(session.rules.legal_moves(session.position)))
        yield session


def hypotenuse_position(piles, stock="", up=(0,) * 8, strict=True):
    """Piles as text from the bottom, lower case for face down; `up` has CCSSHHDD heights."""

    def cards(text):
        return [parse_card(word) | FACE_DOWN * word.islower() for word in text.split()]

    tableau = [cards(text) for text in piles] + [[]] * (10 - len(piles))
    foundations = [[n // 2 << 4 | rank + 1 for rank in range(count)] for n, count in enumerate(up)]
    return pack([*tableau, cards(stock.lower()), *foundations], strict)
