"""Finds the board and runs the game for ever, starting it again after a crash."""

from __future__ import annotations

import gc
import time
import traceback

from patience import boards, load, unload

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.app import App
    from patience.storage.store import Store

app: App | None = None


def run() -> None:
    global app
    try:
        device = boards.find()
    except boards.SetupError as error:
        print(error)
        return
    store = None
    resume = saving = True
    while True:
        try:
            # Compiling the largest module is the peak of memory use, so it comes first.
            import adafruit_display_text.label  # noqa: F401

            # The store outlives a crash, because closing its file would put the drive at risk.
            store = store or load("storage.store").Store()
            _play(device, store if saving else None, resume)
        except Exception as error:
            app = None
            failure = error
            gc.collect()
            traceback.print_exception(error)
        except BaseException as error:
            # A computer wrote to the drive, or sent Ctrl-C.
            if app and type(error).__name__ in ("ReloadException", "KeyboardInterrupt"):
                app.close()
            raise
        device.display.root_group = None
        unload("ui.tables")
        unload("ui.pages")
        unload("games.")
        gc.collect()
        resume, saving = _ask(device, failure)
        del failure
        unload("ui.crash")


def _ask(device: boards.Device, failure: Exception) -> tuple[bool, bool]:
    from patience.ui.crash import ask, explain

    return ask(device, explain(failure))


def _play(device: boards.Device, store: Store | None, resume: bool) -> None:
    global app
    running = app = load("app").App(device, store)
    running.start(resume)
    while True:
        running.step()
        time.sleep(0 if running.task else 0.1 if running.power.asleep else 0.01)
