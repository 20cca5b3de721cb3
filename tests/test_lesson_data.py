"""The board's lessons are current, their proofs hold, and the tool refuses a lesson that fails."""

import tomllib
import zlib

import pytest

from patience.games import entry
from patience.rules.cards import FACE_DOWN, check_pack
from patience_tools.lessons import (
    CLOSING,
    LessonError,
    board_path,
    compile_game,
    compile_lesson,
    source_path,
)

LESSONS = {"calculation": 9, "hypotenuse": 5}


def read_lessons(game):
    """As the board reads them: each start, and the move of each checksum."""
    *lines, end = board_path(game).read_text(encoding="ascii").splitlines()
    assert end == "END"
    lessons = []
    for line in lines:
        if line[0] == "@":
            lessons.append((bytes.fromhex(line[2:]), {}))
        elif line[0] not in "=!":
            checksum, move, text = line.split(" ", 2)
            assert text.count("|") == 1
            lessons[-1][1][int(checksum, 16)] = int(move)
    return lessons


@pytest.mark.parametrize("game", LESSONS)
def test_the_files_are_proved_and_up_to_date(game):
    assert board_path(game).read_bytes() == compile_game(game), "python -m patience_tools.lessons"


def test_the_files_are_small():
    assert sum(board_path(game).stat().st_size for game in LESSONS) < 16_000


@pytest.mark.parametrize("game", LESSONS)
def test_every_line_is_reached_and_leads_on(game):
    rules = entry(game).rules()
    lessons = read_lessons(game)
    assert len(lessons) == LESSONS[game]
    for start, moves in lessons:
        check_pack(bytes(card & ~FACE_DOWN for card in start[start[0] : -1]), rules.CARDS // 52)
        assert next(iter(moves)) == zlib.crc32(start)
        reached = [start]
        for position in reached:
            ghost = moves[zlib.crc32(position)]
            if ghost == CLOSING:
                continue
            accepted = []
            for move in rules.legal_moves(bytearray(position)):
                after = bytearray(position)
                rules.play(after, move)
                if zlib.crc32(after) in moves:
                    accepted.append(move)
                    if after not in reached:
                        reached.append(bytes(after))
            assert accepted == [ghost] if ghost >= 0 else accepted
        assert len(reached) == len(moves)
        assert CLOSING in moves.values()


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"steps": [{"wrong": "s-w1"}]}, "wrong moves of step 1 are 's-w1 s-w2 s-w4'"),
        ({"steps": [{}]}, "no wrong move"),
        ({"stock": "9C ?5D ?TH"}, "wins only by luck"),
        ({"stock": "TH ?9C"}, "nowhere"),
        ({"stock": "TH ?TH ?5D"}, "too often"),
        ({"closing": "word " * 13}, "does not fit"),
        ({"title": "A title that is too long"}, "does not fit"),
        ({"why": "Press [A]"}, "cannot show"),
        ({"closing": "Press [C]"}, "cannot show"),
    ],
)
def test_a_faulty_lesson_is_refused(change, complaint):
    source = tomllib.loads(source_path("calculation").read_text(encoding="utf-8"))
    with pytest.raises(LessonError, match=complaint):
        compile_lesson("calculation", source["lesson"][1] | change, 18, 4)
