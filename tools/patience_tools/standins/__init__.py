"""Stand-ins for the firmware's hardware modules, in Python that MicroPython also runs.

They import each other by their bare names, as if this folder were on `sys.path`. `circuit` is
the hardware behind them all: call `circuit.power_on(board_id)` before importing any other, give
it the display, and then work its buttons and its clock. `boardspecs.has_module` says which of
them a board's firmware has.
"""
