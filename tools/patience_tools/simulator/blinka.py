"""Imports Blinka's display modules without waking its hardware layer.

They import `microcontroller`, `busio` and `digitalio` only to name types. The real ones probe
the PC, warn on most, and on a Raspberry Pi want its GPIO libraries.
"""

import sys
from types import ModuleType


def _hollow(name: str, *classes: str) -> ModuleType:
    module = ModuleType(name)
    vars(module).update({each: type(each, (), {}) for each in classes})
    return module


_placeholders = [
    module
    for module in (
        _hollow("microcontroller", "Pin"),
        _hollow("busio", "SPI", "I2C"),
        _hollow("digitalio", "DigitalInOut"),
    )
    if sys.modules.setdefault(module.__name__, module) is module
]
try:
    # isort: off
    import displayio  # first, or the others meet a circular import
    import bitmaptools
    import busdisplay
    import fourwire
finally:
    for _module in _placeholders:
        del sys.modules[_module.__name__]

# It would refresh from a thread, in real time.
displayio._stop_background()

__all__ = ["bitmaptools", "busdisplay", "displayio", "fourwire"]
