"""All that depends on the size of the screen. The art is drawn to these sizes too."""

from patience.files import SetupError

COLUMNS = 26  # of text
FLOATING_COLUMNS = 16  # in the menu over the table
LINES = 10  # on a page


class Layout:
    def __init__(self, width: int, height: int) -> None:
        if (width, height) == (160, 128):
            self.folder = "small"
            self.letter_width, self.letter_height = 6, 9
            self.card_width, self.row = 16, 9  # of the strip of a card that shows in a pile
            self.heading_height = 13
        elif (width, height) == (240, 240):
            self.folder = "large"
            self.letter_width, self.letter_height = 9, 15
            self.card_width, self.row = 24, 17
            self.heading_height = 16
        else:
            raise SetupError(f"There is no layout for a {width}x{height} screen.")
        self.width = width
        self.height = height
        self.text_x = (width - COLUMNS * self.letter_width) // 2
        self.footer_y = height - self.letter_height
        self.line_pitch = (self.footer_y - self.heading_height - 5) // LINES
