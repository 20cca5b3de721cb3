"""The envelope of a save. It is the same in every format version."""

import struct
from binascii import crc32

VERSION = 1
MAGIC = b"PPat"
HEADER_SIZE = 16
LIMIT = 4096
_BLOCK = 512
_HEADER = "<4sBBHI"  # magic, version, flags, payload length, sequence; the CRC follows
_CRC_AT = 12

# The next slot already held rubbish, so rubbish there is no sign of a later save.
NEXT_SPOILT = 1


def seal(payload: bytes, sequence: int, flags: int) -> bytes:
    """The frame, padded to whole blocks of the drive."""
    if HEADER_SIZE + len(payload) > LIMIT:
        raise ValueError("save too large")
    header = struct.pack(_HEADER, MAGIC, VERSION, flags, len(payload), sequence)
    checksum = struct.pack("<I", crc32(payload, crc32(header)))
    return header + checksum + payload + bytes(-(HEADER_SIZE + len(payload)) % _BLOCK)


def fields(header: bytes) -> tuple[int, ...]:
    """Version, flags, payload length and sequence."""
    return struct.unpack_from(_HEADER, header)[1:]


def intact(header: bytes, payload: bytes) -> bool:
    return crc32(payload, crc32(header[:_CRC_AT])) == struct.unpack_from("<I", header, _CRC_AT)[0]
