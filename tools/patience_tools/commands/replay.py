"""`patience replay`: prints the last position of each record."""

import argparse
import json

from patience_tools.notation import describe
from patience_tools.record import read_records


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("records", nargs="+", metavar="RECORD", help="a file, or - for stdin")


def run(args: argparse.Namespace) -> int:
    for session in read_records(args.records):
        print(json.dumps(describe(session.rules, session.position)))
    return 0
