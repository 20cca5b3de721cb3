"""Each board has its own pins, so circuitpython-stubs lists none. The firmware check holds them."""

from busdisplay import BusDisplay
from microcontroller import Pin

board_id: str
DISPLAY: BusDisplay

def __getattr__(name: str) -> Pin: ...
