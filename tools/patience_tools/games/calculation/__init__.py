"""The PC's side of Calculation."""
