"""A question before something is lost. It opens on the answer that loses nothing."""

from __future__ import annotations

from patience.ui.menu import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from patience.app import App


class Page(Menu):
    def __init__(
        self, app: App, heading: str, text: str, yes: str, action: Callable[[], None]
    ) -> None:
        super().__init__(app)
        self.heading = heading
        self._text = text
        self._yes = yes
        self._action = action

    def notes(self) -> list[str]:
        return self._text.split("\n")

    def items(self) -> list[str]:
        return ["No", self._yes]

    def choose(self, index: int) -> None:
        if index:
            self._action()
        else:
            self.back()
