"""Code that runs inside the small VM, beside the game. It keeps to MicroPython's subset."""
