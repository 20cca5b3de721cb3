"""Lets `python -m patience_tools` stand in for `patience`."""

import sys

from patience_tools.cli import main

if __name__ == "__main__":
    sys.exit(main())
