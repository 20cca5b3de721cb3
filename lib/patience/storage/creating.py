"""Makes the save file where the installer has not, or completes one that was cut off."""

import os

from patience.storage import BLOCK, PATH


def create(wanted: int) -> None:
    try:
        size = os.stat(PATH)[6]
    except OSError:
        size = 0
    drive = os.statvfs("/")
    if drive[0] * drive[4] < wanted - size + 2 * drive[0]:
        raise OSError("no room for the save file")
    try:
        os.mkdir(PATH[: PATH.rfind("/")])
    except OSError:
        pass  # it is there already, or else the open below says what is wrong
    with open(PATH, "r+b" if size else "wb") as file:
        file.seek(size)
        zeros = bytes(BLOCK)
        while size < wanted:
            size += file.write(zeros[: wanted - size])
    os.sync()
