"""The sheets on the board are those that the tools draw, and they read without colour."""

import pytest

import screen
from patience.boards import SetupError
from patience.drawing.colours import INK, PAPER
from patience.drawing.layout import Layout
from patience.drawing.tiles import COURTS
from patience.rules.cards import RED
from patience_tools.art.files import sheet_files
from patience_tools.paths import DEVICE_PACKAGE
from saves import switched_on


def test_the_sheets_are_up_to_date():
    files = sheet_files()
    sheets = set(DEVICE_PACKAGE.rglob("data/*/*.bin"))
    assert sheets and sheets <= {DEVICE_PACKAGE / name for name in files}
    for name, data in files.items():
        assert (DEVICE_PACKAGE / name).read_bytes() == data, name


@pytest.mark.parametrize("size", ["small", "large"])
def test_jack_queen_and_king_have_emblems_of_their_own(size):
    tiles = screen.sheet(size, "cards")
    assert len({tiles[COURTS + 4 * court].tobytes() for court in range(3)}) == 3


def test_a_screen_that_has_no_layout_is_refused_by_name():
    with pytest.raises(SetupError, match="320x240"):
        Layout(320, 240)


@pytest.mark.parametrize("size", ["small", "large"])
def test_all_52_cards_differ_by_shape(size):
    tiles = screen.sheet(size, "cards")
    shapes = {tiles[card].point(lambda colour: colour == PAPER).tobytes() for card in screen.DECK}
    assert len(shapes) == 52


@pytest.mark.parametrize("four_colours", [0, 1])
def test_red_and_black_differ_in_greyscale(four_colours):
    with switched_on() as machine:
        art = machine.module("drawing.sheets").Art(
            machine.module("drawing.layout").Layout(160, 128)
        )
        art.set_deck(four_colours)

        def grey(colour):
            rgb = art.plain[colour]
            return 0.299 * (rgb >> 16) + 0.587 * (rgb >> 8 & 255) + 0.114 * (rgb & 255)

        black = [grey(INK + suit) for suit in range(4) if not suit << 4 & RED]
        red = [grey(INK + suit) for suit in range(4) if suit << 4 & RED]
        assert min(red) - max(black) > 40
        on_gold = art.gold[INK + 3]
        assert 0.299 * (on_gold >> 16) + 0.587 * (on_gold >> 8 & 255) < 100
        assert grey(PAPER) - max(red) > 100
        assert len({art.plain[INK + suit] for suit in range(4)}) == 2 + 2 * four_colours
