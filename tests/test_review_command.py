"""`patience review`, as a user runs it."""

import json

from patience.games import entry
from patience.games.advice import Mistake, Review
from patience.games.hypotenuse.coach import splits
from patience.rules import PLACES
from patience.session import HISTORY, Session
from patience_tools.cli import main
from patience_tools.coaching import finished
from patience_tools.games.hypotenuse import beginner
from patience_tools.notation import move_text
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
        mistakes = [
            {"move": m.number, "better": move_text("hypotenuse", m.better), "reason": m.reason}
            for m in review.mistakes
        ]
        assert line == {"mistakes": mistakes, "win": None, "verdict": review.verdict}
    assert lines[0]["mistakes"] and lines[-1]["verdict"]


def test_a_win_is_written_as_in_a_record(tmp_path, capsys, monkeypatch):
    def review(self, start, moves):
        yield 0
        first, second = Session("calculation", 1).rules.legal_moves(start)[:2]
        return Review([Mistake(1, second, "Why")], bytes([second, first]))

    monkeypatch.setattr(type(entry("calculation")), "review", review)
    paths = written(tmp_path, "game calculation\ndeal 1\nmoves s-w1\n")
    mistakes = [{"move": 1, "better": "s-w2", "reason": "Why"}]
    assert answers(capsys, paths) == [
        {"mistakes": mistakes, "win": ["s-w2", "s-w1"], "verdict": ""}
    ]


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
    later = [each | {"move": each["move"] + len(circles)} for each in short if each["move"] > index]
    assert later and all(each in long for each in later)
    assert all(each["move"] > index + len(circles) for each in long)


def test_one_bad_record_stops_it_before_any_answer(tmp_path, capsys):
    paths = written(tmp_path, "game hypotenuse\ndeal 2\n", "game hypotenuse\ndeal 2\nmoves t1-t1\n")
    assert main(["review", *paths]) == 1
    out, err = capsys.readouterr()
    assert not out and err.count("\n") == 1 and "1.txt, line 3" in err
