"""The game on a board: finds which one it is, and turns the loop for ever."""

from __future__ import annotations

import time

from patience import boards
from patience.app import App

app: App | None = None


def run() -> None:
    global app
    try:
        app = App(boards.find())
    except boards.SetupError as error:
        print(error)
        from patience.boot import lend_drive

        lend_drive()
        return
    try:
        while True:
            pause = app.step()
            time.sleep(pause and pause / 1000)
    except BaseException as error:
        # A computer wrote to the drive, or sent Ctrl-C.
        if type(error).__name__ in ("ReloadException", "KeyboardInterrupt"):
            app.close()
        raise
