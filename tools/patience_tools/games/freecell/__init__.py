"""The PC's side of FreeCell."""
