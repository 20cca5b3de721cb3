"""Who may write to the drive: the game, or a computer. boot.py decides that before USB starts."""

import microcontroller
import storage

# At the end of nvm, this outlasts the reset that brings it to boot.py.
_ASKED = b"Lend"
_BLANK = b"\xff\xff\xff\xff"


def claim_drive() -> None:
    """For boot.py. The game gets the drive, unless Select is held or `lend_drive` has asked."""
    from patience.boards import select_is_held

    nvm = microcontroller.nvm
    if nvm and nvm[-4:] == _ASKED:
        nvm[-4:] = _BLANK
    elif not select_is_held():
        storage.remount("/", readonly=False)


def boot_decides() -> bool:
    """Whether boot.py calls `claim_drive`. If so, the game never takes the drive by itself."""
    try:
        with open("/boot.py", "rb") as file:
            while line := file.readline():
                if b"from patience.boot import" in line.split(b"#")[0]:
                    return True
    except OSError:
        pass
    return False


def lend_drive() -> None:
    """Restart, leaving the drive to the computer. Returns if it has it, or cannot be given it."""
    nvm = microcontroller.nvm
    if nvm and boot_decides() and not storage.getmount("/").readonly:
        nvm[-4:] = _ASKED
        if nvm[-4:] == _ASKED:  # or a broken game would restart for ever
            microcontroller.reset()
