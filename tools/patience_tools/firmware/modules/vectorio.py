"""Stands in for `vectorio`."""

from patience_tools.firmware.graphics import Rectangle

__all__ = ["Rectangle"]
