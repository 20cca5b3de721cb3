"""A board on the PC: runs the real code.py on the stand-ins, with flash, a clock and a screen."""

from patience_tools.simulator.chip import PowerCut
from patience_tools.simulator.machine import Machine

__all__ = ["Machine", "PowerCut"]
