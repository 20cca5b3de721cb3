"""Stand-ins for CircuitPython's firmware, in Python that both CPython and a small VM run.

The board's code imports what is in `modules`, and `circuit` is the hardware behind it: call
`circuit.power_on` first, and then work its buttons and its clock.
"""
