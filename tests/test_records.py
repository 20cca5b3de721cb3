"""Reading and writing records, and `patience replay`."""

import gzip
import io
import json
import os
import sys
from pathlib import Path

import pytest

from games import PYSOLFC, label, session_of
from patience.session import Session
from patience_tools.cli import main
from patience_tools.notation import card_text
from patience_tools.record import format_record, parse_record
from patience_tools.textfile import LIMIT
from saves import newest_at

HEAD = "game calculation\ndeal 1\n"
RECORD = HEAD + "rules free\nmoves s-w1 s-w2 s-w3 s-w1 w2-f1\n"
CARDS = " ".join(map(card_text, Session("calculation", 1).cards))
BY_CARDS = RECORD.replace("deal 1", "cards " + CARDS)
SAVE = gzip.decompress((Path(__file__).parent / "data/save-v1.bin.gz").read_bytes())
DEAL_1 = {
    "game": "calculation", "status": "playing", "founded": 4, "stock": 47, "turned": "JD",
    "foundations": [["AC"], ["2H"], ["3D"], ["4S"]], "piles": [[], [], [], []],
    "legal": ["s-w1", "s-w2", "s-w3", "s-w4"],
}  # fmt: skip


@pytest.fixture
def replay(tmp_path, monkeypatch, capsys):
    """Runs the command on these texts, as the files 1.txt, 2.txt and so on."""
    monkeypatch.chdir(tmp_path)

    def run(*texts, more=(), stdin=""):
        names = [f"{number}.txt" for number in range(1, len(texts) + 1)]
        for name, text in zip(names, texts, strict=True):
            (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        return main(["replay", *names, *more]), *capsys.readouterr()

    return run


def test_a_position_is_one_line_of_json(replay):
    assert replay(HEAD) == (0, json.dumps(DEAL_1) + "\n", "")


def test_face_down_cards_are_not_shown(replay):
    seen = json.loads(replay("game hypotenuse\ndeal 1")[1])
    assert (seen["turned"], seen["stock"], seen["founded"]) == (None, 49, 0)
    assert [cards[:-1] for cards in seen["piles"]] == [["??"] * n for n in range(9, -1, -1)]


def test_several_records_and_standard_input_give_a_line_each_in_order(replay):
    code, output, _ = replay(RECORD, "game hypotenuse\ndeal 2", more=["-"], stdin=HEAD)
    assert code == 0
    assert [json.loads(line)["stock"] for line in output.splitlines()] == [43, 49, 47]


ACCEPTED = {
    "upper case": RECORD.upper(),
    "cards": BY_CARDS,
    "PySolFC's prefix": RECORD.replace("deal 1", "deal Ms1"),
    "lower-case cards": BY_CARDS.lower(),
    "10 for T": BY_CARDS.replace(" T", " 10"),
    "cards over lines": BY_CARDS.replace(" KH", "\ncards KH"),
    "moves over lines": RECORD.replace(" s-w3", "\nmoves\nmoves s-w3"),
    "commas": BY_CARDS.replace(" ", ", "),
    "bare commas": BY_CARDS.replace(" ", ","),
    "tabs": "\t" + RECORD.replace(" ", "\t \t"),
    "blank lines": "\n \n" + RECORD.replace("\n", "\n\n"),
    "no last line end": RECORD.rstrip(),
    "CRLF": RECORD.replace("\n", "\r\n"),
    "CR": RECORD.replace("\n", " # one\r"),
    "byte-order mark": RECORD.encode("utf-8-sig"),
    "UTF-16": RECORD.encode("utf-16"),
    "comments": "# Zoë's game\n" + RECORD.replace("\n", "# moves s-w4\n"),
    "a Latin-1 comment": ("# Zoë\n" + RECORD).encode("latin-1"),
    "any order": "".join(reversed(RECORD.splitlines(keepends=True))),
    "1 MB": RECORD.ljust(LIMIT, "#"),
}


@pytest.mark.parametrize("form", ACCEPTED)
def test_records_as_people_type_them(replay, form):
    code, output, _ = replay(ACCEPTED[form])
    assert code == 0 and output == replay(RECORD)[1]
    assert json.loads(output)["founded"] == 5


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "line 1: no game line"),
        ("deal 1", "line 1: no game line"),
        ("# mine\ngame snap\ndeal 1", "line 2: 'snap': must be calculation"),
        ("game\ndeal 1", "line 1: 'game': its value is missing"),
        ("game: calculation", "line 1: 'game:': a line starts with game, deal"),
        ("game\u00a0calculation", r"line 1: 'game\xa0calculation': that is a no-break space"),
        ("game calculation", "line 1: 'game': no deal or cards line"),
        (HEAD + HEAD, "line 3: 'game': already given in line 1"),
        (HEAD + "rules loose", "line 3: 'loose': must be strict or free"),
        (HEAD + "s-w1", "line 3: 's-w1': a line starts with"),
        (HEAD + "cards " + CARDS, "line 3: 'cards': give deal or cards, not both"),
        ("game calculation\ndeal 1,000", "line 2: '000': deal takes one value"),
        *[
            (f"game calculation\ndeal {deal}", f"line 2: {ascii(deal)}: a deal is a whole number")
            for deal in (
                "0",
                "-1",
                "+1",
                "1000000",
                "1.0",
                "1_0",
                "ms",
                "ms0",
                "msms1",
                "ms1000000",
                "\u0661",
            )
        ],
        ("game calculation\ndeal " + "9" * 5000, "line 2: '999999999999999999999...': a deal is"),
        ("game calculation\ncards", "line 2: 'cards': its cards are missing"),
        (BY_CARDS.replace("JD", "1D"), "line 2: '1D': not a card"),
        (BY_CARDS.replace("JD", "??"), "line 2: '??': not a card"),
        (BY_CARDS.replace(" JD", ""), "line 2: 'cards': the game has 52 cards, not 51"),
        (BY_CARDS.replace("JD", "ac"), "line 2: 'ac': one AC too many"),
        (BY_CARDS.replace("AC 2H", "2H AC"), "line 2: 'cards': the first four cards must be"),
        *[
            (HEAD + f"moves s-w1 {move}", f"line 3: {ascii(move)}: not a move of calculation")
            for move in ("d", "s-w5", "s-f", "sw1", "s\u2013w1", "s-w1;s-w2", "t1-t2")
        ],
        (HEAD + "moves s-w1\n\nmoves w1-w2", "line 5: 'w1-w2': move 2 is illegal. Waste cards"),
        (HEAD + "moves s-f1", "line 3: 's-f1': move 1 is illegal. It wants 2, not J"),
        (HEAD + "moves f1-w1", "line 3: 'f1-w1': move 1 is illegal. Foundation cards stay"),
        (HEAD + "moves s-w1 s-w2", "line 3: 's-w2': move 2 is illegal. The 2 fits"),
        ("game hypotenuse\ndeal 1\nmoves t1-f1", "line 3: 't1-f1': not a move of hypotenuse"),
        ("game hypotenuse\ndeal 1\nmoves d", "line 3: 'd': move 1 is illegal. No deal"),
        ("game hypotenuse\ndeal 1\nrules free\nmoves d d d d d d", "move 6 is illegal. The stock"),
        (b"\x89PNG\r\n\x1a\n\0", r"line 1: '\ufffdPNG': a line starts with"),
        pytest.param(RECORD.ljust(LIMIT + 1, "#"), "larger than 1 MB", id="past 1 MB"),
    ],
    ids=lambda value: ascii(value)[-30:],
)
def test_a_wrong_record_gets_its_line_item_and_reason(replay, text, words):
    code, output, errors = replay(RECORD, text)
    assert (code, output, errors.count("\n")) == (1, "", 1)
    assert errors.startswith("patience replay: 2.txt") and words in errors


@pytest.mark.parametrize(
    ("names", "words"),
    [
        (["absent.txt"], "cannot read absent.txt"),
        (["."], "cannot read ."),
        (["-"], "standard input, line 1: 'x'"),
        (["-", "-"], "only once"),
    ],
)
def test_a_source_that_fails_is_named(replay, names, words):
    code, output, errors = replay(more=names, stdin="x")
    assert (code, output) == (1, "") and words in errors


@pytest.mark.parametrize(
    "command", ["replay", "hint", "solve", "review", "play --data data --open"]
)
def test_a_save_file_is_told_from_a_record(patience, tmp_path, command):
    (tmp_path / "slots.bin").write_bytes(SAVE)
    code, output, errors = patience(command + " slots.bin")
    assert (code, output, errors.count("\n")) == (1, "", 1)
    assert "slots.bin is a save file" in errors and "--record" in errors


@pytest.mark.parametrize("place", ["save/slots.bin", "nvm.bin"])
def test_the_advice_on_a_save_file_gets_its_record(patience, tmp_path, place):
    patience("play --data old --open - --keys " + os.devnull, RECORD)
    save = (tmp_path / "old/save/slots.bin").read_bytes()
    if place == "nvm.bin":
        save = save[newest_at(save) :][:4096].ljust(8192, b"\xff")
    (tmp_path / "found").write_bytes(save)
    advice = patience("replay found")[2]
    assert f"copy it to DIR/{place} " in advice
    (tmp_path / "DIR/save").mkdir(parents=True)
    (tmp_path / "DIR" / place).write_bytes(save)
    assert patience(advice.partition("| patience ")[2], "wait:0")[0] == 0
    assert (tmp_path / "game.txt").read_text() == RECORD


def test_endless_input_is_refused_at_once(monkeypatch, capsys):
    class Endless(io.RawIOBase):
        def readable(self):
            return True

        def readinto(self, buffer):
            return len(buffer)

    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(Endless())))
    assert main(["replay", "-"]) == 1 and "larger than 1 MB" in capsys.readouterr().err


def test_the_writer_has_one_form():
    assert format_record(parse_record(ACCEPTED["upper case"])) == RECORD
    assert format_record(parse_record(ACCEPTED["10 for T"].lower())) == BY_CARDS
    assert format_record(parse_record("game calculation\ndeal 001")) == HEAD + "rules strict\n"


def test_undone_moves_are_not_written():
    session = parse_record(RECORD)
    session.undo()
    assert format_record(session) == RECORD.replace(" w2-f1", "")


@pytest.mark.parametrize("record", PYSOLFC[::4], ids=label)
def test_replay_reports_how_a_game_ended(replay, record):
    output = replay(format_record(session_of(record, None)))[1]
    assert json.loads(output)["status"] == record["status"]
