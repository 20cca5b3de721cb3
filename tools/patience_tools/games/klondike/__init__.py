"""The PC's side of Klondike."""
