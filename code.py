"""Pocket Patience starts here, on a board and in the simulator."""

# On a PC this file shadows the standard `code` module, so importing it must do nothing.
if __name__ == "__main__":
    from patience import main

    main.run()
