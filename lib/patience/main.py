"""Finds the board and runs the game for ever, starting it again after a crash."""

from __future__ import annotations

import gc
import time
import traceback

from patience import GAMES, boards, unload
from patience.boot import lend_drive
from patience.files import MISMATCHED, DamagedFile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.app import App
    from patience.storage.store import Store

_BROKEN = (DamagedFile, ImportError, SyntaxError, boards.SetupError) + MISMATCHED

app: App | None = None  # once it has started
# It outlives a crash, because closing its file would put the drive at risk.
_store: Store | None = None


def run() -> None:
    global app
    try:
        device = boards.find()
    except boards.SetupError as error:
        print(error)
        lend_drive()
        return
    resume = saving = True
    while True:
        try:
            _play(device, resume, saving)
        except Exception as error:
            if not app and isinstance(error, _BROKEN):
                lend_drive()  # so that it can be mended
            elif app and isinstance(error, MemoryError):
                app.rescue()
            app = None
            device.show(None)
            for name in GAMES:
                unload("patience.games." + name + ".view")
                unload("patience.games." + name + ".coach")
            unload("patience.ui.pages")
            gc.collect()
            traceback.print_exception(error)
            from patience.crash import ask

            resume, saving = ask(device, error)
            del ask
            unload("patience.crash")
        except BaseException as error:
            # A computer wrote to the drive, or sent Ctrl-C.
            if app and type(error).__name__ in ("ReloadException", "KeyboardInterrupt"):
                app.close()
            raise


def _play(device: boards.Device, resume: bool, saving: bool) -> None:
    # Imported here, so that a damaged file is reported like any other crash.
    from patience.drawing.stage import Stage

    stage = Stage(device)  # its sheets need long gaps, so they come before the rest of the code
    from patience.app import App
    from patience.storage.store import Store

    global app, _store
    _store = _store or Store()
    running = App(device, stage, _store if saving else None)
    running.start(resume)
    app = running
    while True:
        time.sleep(running.step())
