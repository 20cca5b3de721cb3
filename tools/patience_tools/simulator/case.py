"""Draws the handheld around the screen: its buttons, the key for each, and its lights."""

from collections.abc import Collection

from patience_tools.firmware.boardspecs import spec
from patience_tools.simulator.sdl import pygame

# Lengths are in units of which the screen is 128 high, from the top left of the picture.
_SCREEN = 128
_SIDE = 74
_TOP = 24
_HEIGHT = 178
_SMOOTH = 2  # drawn this much larger and scaled down, since pygame's shapes have hard edges

_DESK = (16, 19, 24)
_BODY = (44, 51, 64)
_EDGE = (70, 80, 98)
_SHADOW = (24, 28, 36)
_GLASS = (8, 9, 12)
_BUTTON = (96, 106, 125)
_ACTION = (196, 62, 66)
_HELD = (255, 208, 92)
_INK = (240, 238, 230)
_FAINT = (160, 170, 188)

_ARROWS = {"LEFT": (-1, 0), "RIGHT": (1, 0), "UP": (0, -1), "DOWN": (0, 1)}

_Size = tuple[int, int]


def picture_size(board: str, zoom: float, screen: _Size | None = None) -> _Size:
    """The size of the whole picture when a pixel of the screen is `zoom` across."""
    width, height = screen or spec(board)["size"]
    unit = zoom * height / _SCREEN
    return round(width * zoom + 2 * _SIDE * unit), round(_HEIGHT * unit)


def best_zoom(board: str, room: _Size, screen: _Size | None = None) -> float:
    """The largest that fits, and a whole number if it can be, which keeps pixels even."""
    width, height = picture_size(board, 1, screen)
    zoom = min((room[0] + 4) / width, (room[1] + 4) / height)
    return int(zoom) if zoom >= 1 else zoom


class Case:
    """The picture at one window size. `captions` has the button's name and its keys' names."""

    def __init__(self, board: str, room: _Size, captions: dict[str, tuple[str, str]]) -> None:
        self._board = board
        self._spec = spec(board)
        self._room = room
        self._captions = captions
        self._fit(self._spec["size"])

    def _fit(self, screen: _Size) -> None:
        board, room = self._board, self._room
        zoom = best_zoom(board, room, screen)
        width, height = self._pixels = screen
        self._unit = zoom * height / _SCREEN
        self._width = 2 * _SIDE + _SCREEN * width / height
        used = picture_size(board, zoom, screen)
        self._corner = pygame.Vector2(room[0] - used[0], room[1] - used[1]) // 2
        self._screen = self._box(_SIDE, _TOP, 0, 0)
        self._screen.size = (round(width * zoom), round(height * zoom))
        left, right = 38, self._width - 38
        self._places = {
            name: (left + 17 * x, 76 + 17 * y, 16, 16) for name, (x, y) in _ARROWS.items()
        } | {
            "A": (right + 13, 64, 23, 23),
            "B": (right - 13, 86, 23, 23),
            "SELECT": (left, 136, 36, 12),
            "START": (right, 136, 36, 12),
        }
        self._released = self._paint(held=False)
        self._pressed = self._paint(held=True)

    def button_at(self, point: tuple[int, int]) -> str | None:
        return next((name for name in self._places if self._area(name).collidepoint(point)), None)

    def draw(
        self,
        window: pygame.Surface,
        screen: pygame.Surface,
        backlight: int,
        rgb: int,
        held: Collection[str],
    ) -> None:
        if screen.size != self._pixels:  # a Pico's settings choose its screen
            self._fit(screen.size)
        window.blit(self._released, (0, 0))
        for name in held:
            area = self._area(name).inflate(2, 2)
            window.blit(self._pressed, area, area)
        # The eye sees a dimmed lamp as much brighter than its share of the power.
        level = round(255 * (backlight / 100) ** (1 / 3))
        lit = screen.copy()
        lit.fill((level, level, level), special_flags=pygame.BLEND_RGB_MULT)
        window.blit(pygame.transform.scale(lit, self._screen.size), self._screen)
        self._draw_lights(window, rgb)
        text = f"backlight {backlight}%"
        self._write(window, text, self._width - _SIDE - 22, _TOP + _SCREEN + 13, 6.5, _FAINT, 1)

    def _draw_lights(self, window: pygame.Surface, rgb: int) -> None:
        # The real ones dazzle at a fraction of their power, so only the hue is shown.
        channels = rgb.to_bytes(3)
        colour = [part * 255 // max(channels) for part in channels] if rgb else _SHADOW
        count = self._spec["lights"]
        for number in range(count):
            x = self._width / 2 + 11 * (number - (count - 1) / 2)
            centre = self._box(x, _TOP + _SCREEN + 13, 0, 0).topleft
            halo = pygame.Color(_BODY).lerp(pygame.Color(*colour), 0.3)
            pygame.draw.aacircle(window, halo, centre, round(4 * self._unit))
            pygame.draw.aacircle(window, colour, centre, round(2.4 * self._unit))

    def _box(self, x: float, y: float, width: float, height: float, scale: int = 1) -> pygame.Rect:
        corner = self._corner + pygame.Vector2(x, y) * self._unit
        size = pygame.Vector2(width, height) * self._unit
        return pygame.Rect(round(corner * scale), round(size * scale))

    def _area(self, name: str) -> pygame.Rect:
        x, y, width, height = self._places[name]
        return self._box(x - width / 2, y - height / 2, width, height + 1.5)

    def _write(
        self,
        surface: pygame.Surface,
        text: str,
        x: float,
        y: float,
        size: float,
        colour: tuple[int, int, int],
        scale: int = _SMOOTH,
    ) -> None:
        font = pygame.font.Font(None, max(4, round(size * self._unit * scale)))
        image = font.render(text, True, colour)
        surface.blit(image, image.get_rect(center=self._box(x, y, 0, 0, scale).topleft))

    def _paint(self, held: bool) -> pygame.Surface:
        surface = pygame.Surface((self._room[0] * _SMOOTH, self._room[1] * _SMOOTH))
        surface.fill(_DESK)

        def slab(colour: tuple[int, int, int], radius: float, *box: float) -> None:
            rect = self._box(box[0], box[1], box[2], box[3], _SMOOTH)
            pygame.draw.rect(surface, colour, rect, 0, round(radius * self._unit * _SMOOTH))

        slab(_EDGE, 20, 3, 3, self._width - 6, _HEIGHT - 6)
        slab(_BODY, 19, 4, 4, self._width - 8, _HEIGHT - 8)
        slab(_GLASS, 4, _SIDE - 4, _TOP - 4, self._width - 2 * _SIDE + 8, _SCREEN + 8)
        self._write(surface, "P O C K E T    P A T I E N C E", self._width / 2, 12.5, 9, _INK)
        self._write(surface, self._spec["name"], _SIDE + 12, _TOP + _SCREEN + 13, 6.5, _FAINT)
        self._write(surface, "arrow keys", 38, 109, 7.5, _FAINT)
        for name, (x, y, width, height) in self._places.items():
            radius = 3 if name in _ARROWS else height / 2
            face = _HELD if held else _ACTION if name in ("A", "B") else _BUTTON
            ink = _SHADOW if held else _INK
            slab(_SHADOW, radius, x - width / 2, y - height / 2 + 1.5, width, height)
            top = y + held
            slab(face, radius, x - width / 2, top - height / 2, width, height)
            if name in _ARROWS:
                way = pygame.Vector2(_ARROWS[name])
                tips = (way * 3.5, way.rotate(120) * 3.8, way.rotate(240) * 3.8)
                points = [self._box(x + tip.x, top + tip.y, 0, 0, _SMOOTH).topleft for tip in tips]
                pygame.draw.polygon(surface, ink, points)
            else:
                label, keys = self._captions[name]
                self._write(surface, label, x, top + 0.5, 15 if height > 12 else 8, ink)
                self._write(surface, keys, x, y + height / 2 + 7, 7.5, _FAINT)
        return pygame.transform.smoothscale(surface, self._room)
