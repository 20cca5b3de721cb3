"""`patience review`, as a user runs it."""

import json
import re

from games import after
from patience.games import entry
from patience.games.hypotenuse.coach import splits
from patience.rules import PLACES, WON
from patience.session import HISTORY, Session
from patience_tools.cli import main
from patience_tools.coaching import finished
from patience_tools.games.calculation import beginner as calculation_beginner
from patience_tools.games.hypotenuse import beginner
from patience_tools.notation import move_text, parse_move
from patience_tools.record import format_record


def written(folder, *texts):
    paths = [folder / f"{number}.txt" for number in range(len(texts))]
    for path, text in zip(paths, texts, strict=True):
        path.write_text(text)
    return [str(path) for path in paths]


def answers(capsys, paths):
    assert main(["review", *paths]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_it_prints_the_board_s_reviews_in_the_order_given(tmp_path, capsys):
    sessions = [beginner.play(deal, "free") for deal in (2, 4)] + [Session("hypotenuse", 1)]
    lines = answers(capsys, written(tmp_path, *map(format_record, sessions)))
    for session, line in zip(sessions, lines, strict=True):
        review = finished(entry("hypotenuse").review(session.start(), session.moves()))
        said = [(each["move"], each["better"]) for each in line["mistakes"]]
        assert said == [(m.number, move_text("hypotenuse", m.better)) for m in review.mistakes]
        assert (line["win"], line["verdict"]) == (None, review.verdict)
    assert lines[0]["mistakes"] and lines[-1]["verdict"]


def test_a_win_and_the_steps_cards_are_written_as_in_a_record(tmp_path, capsys):
    loss = next(calculation_beginner.lost_games())
    (line,) = answers(capsys, written(tmp_path, format_record(loss)))
    (mistake,) = line["mistakes"]
    assert set(mistake) == {"move", "better", "reason", "steps"} and len(mistake["steps"]) == 5
    for step in mistake["steps"]:
        names = re.findall(r"(10|\w)([♣♠♥♦])", step["text"])
        cards = [rank.replace("10", "T") + "CSHD"["♣♠♥♦".index(suit)] for rank, suit in names]
        assert cards == step["cards"]
    session = after(loss, mistake["move"] - 1)
    for move in line["win"]:
        session.play(parse_move("calculation", move))
    assert session.status() == WON and line["win"][0] == mistake["better"]


def test_a_very_long_record_keeps_its_own_numbers(tmp_path, capsys):
    moves, session = beginner.play(2, "free").moves(), Session("hypotenuse", 2, False)
    rules = session.rules
    while not (
        sideways := [m for m in rules.legal_moves(session.position) if splits(session.position, m)]
    ):
        session.play(moves[session.made])
    index, there = session.made, sideways[0]
    circles = bytes([there, there % PLACES * PLACES + there // PLACES]) * HISTORY
    records = [
        format_record(session, moves[:index] + extra + moves[index:]) for extra in (b"", circles)
    ]
    short, long = (line["mistakes"] for line in answers(capsys, written(tmp_path, *records)))
    later = {each["move"] + len(circles) for each in short if each["move"] > index}
    assert later & {each["move"] for each in long}
    assert all(each["steps"][-2]["text"].startswith(f"Move {each['move']}:") for each in long)
    assert all(each["move"] > index + len(circles) for each in long)


def test_one_bad_record_stops_it_before_any_answer(tmp_path, capsys):
    paths = written(tmp_path, "game hypotenuse\ndeal 2\n", "game hypotenuse\ndeal 2\nmoves t1-t1\n")
    assert main(["review", *paths]) == 1
    out, err = capsys.readouterr()
    assert not out and err.count("\n") == 1 and "1.txt, line 3" in err
