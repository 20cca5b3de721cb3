"""Where the board's files lie on this PC, in a checkout or in an installed wheel."""

from pathlib import Path

_HERE = Path(__file__).resolve().parent
_CHECKOUT = _HERE.parent.parent
_PACKED = _HERE / "drive_files"

if _PACKED.is_dir():
    BOOT_PY = _PACKED / "boot.py"
    CODE_PY = _PACKED / "code.py"
    SELFTEST_PY = _PACKED / "selftest.py"
    DEVICE_PACKAGE = _HERE.parent / "patience"
else:
    BOOT_PY = _CHECKOUT / "boot.py"
    CODE_PY = _CHECKOUT / "code.py"
    SELFTEST_PY = _CHECKOUT / "hardware" / "selftest.py"
    DEVICE_PACKAGE = _CHECKOUT / "lib" / "patience"
