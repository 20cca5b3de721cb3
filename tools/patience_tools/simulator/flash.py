"""All of a board's flash, and the ways in which a test may watch it, cut it and spoil it."""

from collections import Counter
from collections.abc import Callable

from patience_tools.simulator import datafolder, drive
from patience_tools.simulator.blocks import BLOCK, SECTOR, Blocks
from patience_tools.simulator.chip import Chip, Supply
from patience_tools.simulator.datafolder import DataFolder
from patience_tools.simulator.drive import FlashDrive
from patience_tools.simulator.nvm import ByteArray, nvm_chip

SAVE_PATH = "/save/slots.bin"
SAVE_SIZE = 266_240
_METADATA_SECTORS = (0, drive.SUBDIRECTORY_BLOCK * BLOCK // SECTOR)

Snapshot = tuple[dict[int, bytes], dict[int, bytes]]


class Flash:
    """What is read or set here is what the chips hold: the write cache is not looked at.

    Set `drive.full`, `drive.fail_reads` or `drive.fail_writes` to make the drive do that.
    """

    def __init__(
        self, chip: str, spend: Callable[[float], None], seed: int | None, folder: DataFolder | None
    ) -> None:
        self.supply = Supply(spend, seed)
        self._chip = Chip(self.supply, SECTOR, page=256, erase_ms=45, page_ms=0.7)
        self._nvm_chip = nvm_chip(chip, self.supply)
        self.drive = FlashDrive(Blocks(self._chip, chip == "samd51", self._sector_written))
        self.device_nvm = ByteArray(self._nvm_chip, chip == "rp2040", self._nvm_written)
        self._folder = None
        self._chip.poke(0, drive.BOOT_RECORD.ljust(drive.FIRST_FILE_BLOCK * BLOCK, b"\0"))
        saved = folder.read(datafolder.SAVE) if folder else None
        self.save = bytes(SAVE_SIZE) if saved is None else saved
        nvm = (folder and folder.read(datafolder.NVM)) or b""
        self.nvm = nvm[: self._nvm_chip.sector]
        self._nvm_tail = nvm[self._nvm_chip.sector :]  # left by a board with a larger nvm
        self._folder = folder
        self._mirrored = None if saved is None else [drive.FIRST_FILE_BLOCK, len(saved)]
        self._sector_written(0)

    @property
    def steps(self) -> int:
        """How many erases and page writes have been finished, on the drive and in nvm."""
        return self.supply.steps

    def cut_after(self, steps: int | None) -> None:
        """Let that many more steps finish, and cut the power during the next. None disarms."""
        self.supply.cut_at = None if steps is None else self.supply.steps + steps

    @property
    def erases(self) -> Counter[int]:
        """Erases of the drive, by sector."""
        return self._chip.erases

    @property
    def metadata_erases(self) -> int:
        """Erases of the sectors that hold the FAT and the directories."""
        return sum(self.erases[sector] for sector in _METADATA_SECTORS)

    @property
    def nvm_erases(self) -> int:
        return self._nvm_chip.erases[0]

    @property
    def wiped(self) -> bool:
        """Whether the boot record is spoilt, so that the firmware would format the drive."""
        return self._chip.read(0, BLOCK) != drive.BOOT_RECORD

    @property
    def save(self) -> bytes | None:
        """The save file, or None if there is none. Set it to damage, replace or remove it."""
        entry = drive.stored_entries(self.drive.blocks).get(SAVE_PATH)
        return self._chip.read(entry[0] * BLOCK, entry[1]) if entry else None

    @save.setter
    def save(self, data: bytes | None) -> None:
        entries: drive.Entries = {}
        if data is not None:
            entries = {"/save": drive.FOLDER, SAVE_PATH: [drive.FIRST_FILE_BLOCK, len(data)]}
            self._chip.poke(drive.FIRST_FILE_BLOCK * BLOCK, bytes(data))
        for block in (drive.ROOT_BLOCK, drive.SUBDIRECTORY_BLOCK):
            self._chip.poke(block * BLOCK, drive.encode(entries, block))
        self.drive.entries = entries
        self._mirror_save()

    @property
    def nvm(self) -> bytes:
        return self._nvm_chip.read(0, self._nvm_chip.sector)

    @nvm.setter
    def nvm(self, data: bytes) -> None:
        self._nvm_chip.poke(0, bytes(data).ljust(self._nvm_chip.sector, b"\xff"))
        self._nvm_written()

    def snapshot(self) -> Snapshot:
        return dict(self._chip.sectors), dict(self._nvm_chip.sectors)

    def restore(self, snapshot: Snapshot) -> None:
        """Put the contents back, while the power is off. The counts of wear go on."""
        self._chip.sectors, self._nvm_chip.sectors = dict(snapshot[0]), dict(snapshot[1])
        self.drive.mount()
        self._mirror_save()
        self._nvm_written()

    def _nvm_written(self) -> None:
        if self._folder:
            self._folder.replace(datafolder.NVM, self.nvm + self._nvm_tail)

    def _mirror_save(self) -> None:
        if self._folder:
            data = self.save
            if data is None:
                self._folder.remove(datafolder.SAVE)
            else:
                self._folder.replace(datafolder.SAVE, data)
            self._mirrored = drive.stored_entries(self.drive.blocks).get(SAVE_PATH)

    def _sector_written(self, sector: int) -> None:
        if not self._folder:
            return
        entry = drive.stored_entries(self.drive.blocks).get(SAVE_PATH)
        if entry != self._mirrored:
            self._mirror_save()
        elif entry:
            first = entry[0] * BLOCK
            start, end = max(first, sector * SECTOR), min(first + entry[1], (sector + 1) * SECTOR)
            if start < end:
                data = self._chip.read(start, end - start)
                self._folder.patch(datafolder.SAVE, start - first, data)
