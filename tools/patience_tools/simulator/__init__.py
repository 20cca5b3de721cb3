"""A board on the PC: runs the real code.py on Blinka's displayio, and supplies the hardware."""

from patience_tools.simulator.chip import PowerCut
from patience_tools.simulator.machine import Machine

__all__ = ["Machine", "PowerCut"]
