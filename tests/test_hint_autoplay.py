"""`patience hint` and `patience autoplay`, for every game."""

import re
import subprocess
import sys

import pytest

from games import after, records
from patience import GAMES
from patience.rules import PLAYING, WON
from patience_tools.commands.autoplay import wilson_interval
from patience_tools.notation import parse_move
from patience_tools.record import format_record, parse_record

each_game = pytest.mark.parametrize("game", GAMES)


@each_game
def test_hint_prints_a_line_for_each_record_in_order(patience, tmp_path, game):
    won, lost = records(game)[0], records(game, "lost")[0]
    live = after(won, 9)
    (tmp_path / "won").write_text(format_record(won))
    (tmp_path / "lost").write_text(format_record(lost))
    code, out, err = patience("hint won - lost", format_record(live))
    first, second, third = out.splitlines()
    assert (code, err) == (0, "")
    assert (first, third) == ("none The game is won.", "none The game is lost.")
    move, reason = second.split(" ", 1)
    assert parse_move(game, move) in live.rules.legal_moves(live.position)
    assert len(reason) > 5


def test_hint_warns_of_a_hopeless_game(patience):
    """All four fives are buried, each under a king, so no ladder can get to its own king."""
    cards = "AC 2C 3C 4C 5C 5S 5H 5D KC KS KH KD".split()
    cards += [r + s for r in "A23456789TJQK" for s in "CSHD" if r + s not in cards]
    start = f"game calculation\ncards {' '.join(cards)}\nmoves s-w1 s-w2 s-w3 s-w4 s-w1 s-w2 s-w3"
    assert "Warning" not in patience("hint -", start)[1]
    for moves, least in (("s-w4", 1), ("s-w4 s-w1 s-w1", 3)):
        code, out, _ = patience("hint -", f"{start} {moves}")
        said = re.fullmatch(r"s-w\d .* Warning: no win is possible now; undo (\d+) moves?.\n", out)
        assert code == 0 and int(said[1]) >= least


def test_hint_prints_nothing_if_any_record_is_bad(patience):
    code, out, err = patience("hint - missing.txt", "game calculation\ndeal 1\n")
    assert (code, out) == (1, "") and "missing.txt" in err and err.count("\n") == 1


@pytest.mark.parametrize(
    "game", ["calculation", pytest.param("hypotenuse", marks=pytest.mark.soak)]
)
def test_autoplay_writes_finished_games_and_counts_their_wins(tmp_path, game):
    """As a program of its own, since it starts workers."""
    folder = tmp_path / "new" / "games"
    command = ["autoplay", game, "--deals", "4-5", "--rules", "free", "--out", str(folder)]
    result = subprocess.run(
        [sys.executable, "-m", "patience_tools", *command], capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr
    assert sorted(path.name for path in folder.iterdir()) == ["4.txt", "5.txt"]
    games = [parse_record((folder / f"{deal}.txt").read_text()) for deal in (4, 5)]
    assert [(each.deal, each.strict) for each in games] == [(4, False), (5, False)]
    assert all(each.status() != PLAYING for each in games)
    wins = sum(each.status() == WON for each in games)
    assert re.fullmatch(
        rf"{game}, free: won {wins} of 2, {wins * 50}\.0% \(95% interval .*% to .*%\)\n",
        result.stdout,
    )


def test_autoplay_takes_one_deal_and_is_strict_by_default(patience, tmp_path):
    code, out, _ = patience("autoplay Calculation --deals 999999")
    assert code == 0 and re.match("calculation, strict: won [01] of 1,", out)
    assert not list(tmp_path.iterdir())


def test_autoplay_takes_any_case_and_pysolfcs_numbers(patience, tmp_path):
    code, out, _ = patience("AUTOPLAY CALCULATION --deals ms123456-MS123456 --rules FREE --out .")
    assert code == 0 and out.startswith("calculation, free: ")
    text = (tmp_path / "123456.txt").read_text()
    assert text.startswith("game calculation\ndeal 123456\nrules free\n")


@pytest.mark.soak
def test_autoplay_with_a_fresh_coach_makes_the_moves_that_hint_gives(patience, tmp_path):
    assert patience("autoplay calculation --deals 3 --fresh --out .")[0] == 0
    session = parse_record((tmp_path / "3.txt").read_text())
    while session.move_count:
        move = session.moves()[-1]
        session.undo()
        out = patience("hint -", format_record(session))[1]
        assert parse_move("calculation", out.split()[0]) == move


@pytest.mark.parametrize("deals", ["0-5", "5-4", "1-1000000", "1-", "-", "a-b", "1-2-3", "1.5"])
def test_autoplay_refuses_a_bad_range(patience, deals):
    code, out, err = patience(f"autoplay calculation --deals={deals}")
    assert (code, out) == (1, "") and err.count("\n") == 1
    assert err.startswith("patience autoplay: --deals") and deals in err


@pytest.mark.parametrize("folder", ["file", "file/games"])
def test_autoplay_refuses_a_folder_that_it_cannot_make(patience, tmp_path, folder):
    (tmp_path / "file").write_text("kept")
    code, out, err = patience(f"autoplay calculation --deals 1 --out {folder}")
    assert (code, out) == (1, "") and "file" in err and err.count("\n") == 1
    assert (tmp_path / "file").read_text() == "kept"


@pytest.mark.parametrize("wins, games", [(0, 10), (7, 10), (10, 10), (1940, 2000)])
def test_each_end_of_the_interval_is_1_96_of_its_own_standard_errors_away(wins, games):
    low, high = wilson_interval(wins, games)
    assert 0 <= low < (wins + 1) / (games + 2) < high <= 1
    for end in (low, high):
        error = (end * (1 - end) / games) ** 0.5
        assert abs(wins / games - end) == pytest.approx(1.96 * error, rel=1e-4, abs=1e-7)
