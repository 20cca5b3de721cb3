"""The PC's side of Hypotenuse."""
