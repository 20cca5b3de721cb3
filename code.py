"""Pocket Patience starts here, on a board and in the simulator."""

# On a PC this file shadows the standard `code` module, so importing it must do nothing.
if __name__ == "__main__":
    try:
        from patience import main

        main.run()
    except Exception:
        print("Pocket Patience cannot start. Install the game again.")
        from patience.boot import lend_drive

        lend_drive()
        raise
