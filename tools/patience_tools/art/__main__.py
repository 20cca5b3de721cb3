"""Writes the sheets into the device package."""

from patience_tools.art.files import sheet_files
from patience_tools.paths import DEVICE_PACKAGE

if __name__ == "__main__":
    for name, data in sheet_files().items():
        path = DEVICE_PACKAGE / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(data)
