"""Saving. This is the shape of the save file; docs/saving.md has the reasons."""

PATH = "/save/slots.bin"
SLOTS = 63
SLOT_SIZE = 4096
FILE_SIZE = (SLOTS + 2) * SLOT_SIZE  # a spare sector at each end keeps erases off other files
BLOCK = 512
# A file for a drive with little room. Its odd size is one that no cut is likely to leave.
FEW_SLOTS = 21
SMALL_FILE_SIZE = (FEW_SLOTS + 2) * SLOT_SIZE + BLOCK
# Saves go to every other slot: the file is not aligned, so neighbours share a sector.
STRIDE = 2

# A frame is a header and a payload. The header is the same in every format version.
VERSION = 3
MAGIC = b"PPat"
HEADER = "<4sHHIII"  # magic, version, payload length, sequence, two marks; the checksum follows
CHECKSUM_AT = 20
HEADER_SIZE = 24
