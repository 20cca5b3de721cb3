"""`patience replay`: prints the last position of each record."""

import argparse
import json

from patience_tools.errors import UserError
from patience_tools.notation import describe
from patience_tools.record import read_record


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("records", nargs="+", metavar="RECORD", help="a file, or - for stdin")


def run(args: argparse.Namespace) -> int:
    if args.records.count("-") > 1:
        raise UserError("standard input holds one record, so give - only once")
    # Read them all first: the lines printed must pair up with the records given.
    for session in [read_record(path) for path in args.records]:
        print(json.dumps(describe(session.rules, session.position)))
    return 0
