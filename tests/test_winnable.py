"""The lists of winnable deals: their proofs, how the board reads them, and their rebuilding."""

import io
import random

import pytest

from games import DATA
from patience import GAMES
from patience.files import END
from patience.games import winnable
from patience.rules import WON
from patience.rules.cards import LAST_DEAL
from patience.session import Session
from patience_tools import lists
from patience_tools.games import part
from patience_tools.notation import parse_move

EACH_GAME = pytest.mark.parametrize("game", GAMES)


def proofs(game, folder=DATA):
    lines = [line.split() for line in (folder / f"winnable-{game}.txt").read_text().splitlines()]
    return {int(deal): [parse_move(game, text) for text in moves] for deal, *moves in lines}


def all_listed(game):
    return [
        deal for deal in range(part(game, "solver").DEALS[-1] + 100) if winnable.listed(game, deal)
    ]


@EACH_GAME
def test_a_list_has_2000_deals_and_the_stored_proofs_span_it(game):
    deals = all_listed(game)
    assert len(deals) >= 2000
    assert list(proofs(game)) == deals[:: lists.SAMPLE_EVERY]


@EACH_GAME
@pytest.mark.parametrize("strict", [True, False])
def test_the_stored_proofs_win(game, strict):
    for deal, moves in proofs(game).items():
        session = Session(game, deal, strict)
        for move in moves:
            session.play(move)
        assert session.status() == WON, deal


@EACH_GAME
def test_numbers_outside_a_list_are_not_listed(game):
    assert not any(winnable.listed(game, deal) for deal in (-1, 0, 100_000, LAST_DEAL))


@EACH_GAME
def test_picks_are_listed_and_spread_over_the_list(game):
    random.seed(1)
    picks = {winnable.pick(game) for _ in range(500)}
    assert picks <= set(all_listed(game))
    assert len(picks) > 400 and min(picks) < 100 and max(picks) > part(game, "solver").DEALS[-100]


@pytest.mark.parametrize("content", [b"", bytes(500)])
def test_a_blank_list_is_an_error_and_no_hang(monkeypatch, content):
    monkeypatch.setattr(winnable, "open_data", lambda name: io.BytesIO(content + END))
    with pytest.raises(ValueError):
        winnable.pick("hypotenuse")


@EACH_GAME
def test_rebuilding_gives_the_start_of_the_shipped_list(game, tmp_path, monkeypatch, capsys):
    shipped = [deal for deal in all_listed(game) if deal < 16]
    monkeypatch.setattr(part(game, "solver"), "DEALS", range(1, 16))
    assert lists.main(["--game", game, "--out", str(tmp_path)]) == 0
    assert capsys.readouterr().out == f"{game}: proved {len(shipped)} of deals 1 to 15\n"
    assert proofs(game, tmp_path) == {shipped[0]: proofs(game)[shipped[0]]}
    monkeypatch.setattr(
        winnable, "open_data", lambda _: open(tmp_path / game / "data/winnable.bin", "rb")
    )
    assert all_listed(game) == shipped


def test_moves_that_do_not_win_are_no_proof(monkeypatch):
    start = proofs("hypotenuse")
    deal = min(start)
    monkeypatch.setattr(part("hypotenuse", "solver"), "prove", lambda _: start[deal][:-1])
    with pytest.raises(RuntimeError, match="do not win"):
        lists.prove("hypotenuse", deal)
