"""The simulated flash wears, caches and tears as the chips and their drivers do."""

import errno
from contextlib import nullcontext, suppress

import pytest

from patience_tools.errors import UserError
from patience_tools.simulator import Machine, PowerCut
from patience_tools.simulator.flash import SAVE_PATH, SAVE_SIZE

CHIPS = ["pybadge", "raspberry_pi_pico"]


def opened(machine, mode="r+b", path=SAVE_PATH):
    machine.firmware("storage").remount("/", readonly=False)
    return machine.open(path, mode)


def write(machine, offset, data):
    file = opened(machine)
    file.seek(offset)
    file.write(data)
    machine.firmware("os").sync()
    return file


def errno_of(action, *arguments):
    with pytest.raises(OSError) as caught:
        action(*arguments)
    assert type(caught.value) is OSError
    return caught.value.errno


@pytest.mark.parametrize("board", CHIPS)
def test_a_synced_write_erases_only_the_sectors_it_straddles(board):
    machine = Machine(board)
    start = machine.clock.now
    file = write(machine, 4096, b"x" * 4096)
    assert machine.flash.save == bytes(4096) + b"x" * 4096 + bytes(SAVE_SIZE - 8192)
    assert list(machine.flash.erases.values()) == [1, 1]
    assert machine.flash.metadata_erases == 0
    assert machine.clock.now - start > 90
    file.close()
    assert machine.flash.metadata_erases == 1


def test_the_cache_and_part_of_a_block_are_lost_in_a_cut():
    machine = Machine()
    write(machine, 4096, b"x" * 600)
    opened(machine).write(b"y" * 512)
    assert machine.open(SAVE_PATH).read(512) == b"y" * 512
    machine.power_off()
    assert machine.flash.save == bytes(4096) + b"x" * 512 + bytes(SAVE_SIZE - 4608)


def test_the_firmware_writes_out_its_cache_within_a_second():
    machine = Machine()
    opened(machine).write(b"y" * 512)
    machine.firmware("time").sleep(1)
    assert machine.flash.save.startswith(b"y" * 512)


def test_a_block_that_begins_blank_is_programmed_without_an_erase():
    machine = Machine()
    write(machine, 4096, b"\xff" * 4 + bytes(508))
    write(machine, 4096, b"x" * 512)
    assert machine.flash.save[4096:4608] == b"xxxx" + bytes(508)


@pytest.mark.parametrize("board", CHIPS)
def test_a_cut_spoils_the_neighbours_in_its_sector_and_nothing_else(board):
    machine = Machine(board)
    machine.flash.save = b"o" * SAVE_SIZE
    before = machine.flash.snapshot()
    write(machine, 4096, b"n" * 512)
    assert machine.flash.steps == 17
    outcomes = set()
    for step in range(17):
        machine.power_off()
        machine.flash.restore(before)
        machine.flash.cut_after(step)
        with pytest.raises(PowerCut):
            write(machine, 4096, b"n" * 512)
        with pytest.raises(PowerCut):
            machine.open(SAVE_PATH)
        save = machine.flash.save
        assert not (save[:1536] + save[5632:]).strip(b"o")
        outcomes.add(save)
    assert len(outcomes) > 10
    assert any(save[1536:4096].strip(b"o\xff") for save in outcomes)


def test_a_cut_while_a_file_is_made_can_wipe_the_drive():
    machine = Machine()
    before = machine.flash.snapshot()
    for step in range(17):
        machine.power_off()
        machine.flash.restore(before)
        machine.flash.cut_after(step)
        with suppress(PowerCut):
            opened(machine, "wb", "/draft.bin")
        if machine.flash.wiped:
            break
    with pytest.raises(RuntimeError, match="erased the game"):
        machine.boot()


@pytest.mark.parametrize(("board", "size", "erases"), [(CHIPS[0], 8192, 3), (CHIPS[1], 4096, 1)])
def test_nvm_wears_as_each_chip_does(board, size, erases):
    machine = Machine(board)
    nvm = machine.firmware("microcontroller").nvm
    nvm[0:2] = b"ab"
    nvm[2] = ord("c")
    nvm[0:2] = b"ab"
    assert (len(nvm), nvm[:4], machine.flash.nvm_erases) == (size, b"abc\xff", erases)
    with pytest.raises(ValueError, match="different lengths"):
        nvm[0:2] = b"a"
    machine.flash.cut_after(1)
    with pytest.raises(PowerCut):
        nvm[0:3] = b"xyz"
    assert machine.flash.nvm[:3] != b"abc"


def test_the_drive_is_read_only_until_remounted_which_a_computer_prevents():
    machine = Machine()
    machine.flash.drive.offer()
    assert errno_of(machine.open, SAVE_PATH, "r+b") == errno.EROFS
    with pytest.raises(RuntimeError, match="USB"):
        opened(machine)
    machine.eject()
    assert opened(machine).write(b"x") == 1


@pytest.mark.parametrize("firmware", ["9.2.9", "10.2.1"])
def test_9_refuses_any_remount_on_usb_and_10_offers_an_ejected_drive_again(firmware):
    with Machine(usb=True, firmware=firmware, draw=False) as machine:
        machine.boot()
        drive = machine.flash.drive
        with pytest.raises(RuntimeError) if firmware == "9.2.9" else nullcontext():
            drive.remount("/", readonly=False)
        machine.eject()
        drive.remount("/", readonly=True)
        assert drive.held == (firmware == "10.2.1")


@pytest.mark.parametrize(("board", "events"), [(CHIPS[0], 2), (CHIPS[1], 0)])
def test_an_rp2040_misses_a_tap_that_falls_within_an_erase(board, events):
    machine = Machine(board)
    machine.module("boards").find()
    machine.hold("A", after=5)
    machine.release("A", after=50)
    write(machine, 4096, b"x" * 512)
    assert machine.circuit.waiting() == events


def test_a_missing_full_or_failing_drive():
    machine = Machine()
    machine.flash.save = None
    assert errno_of(opened, machine) == errno_of(opened, machine, "wb") == errno.ENOENT
    machine.firmware("os").mkdir("/save")
    with opened(machine, "wb") as file:
        file.write(b"x" * 1024)
        machine.flash.drive.full = True
        assert errno_of(file.write, b"x") == errno.ENOSPC
    assert machine.flash.save == b"x" * 1024
    assert machine.firmware("os").stat(SAVE_PATH)[6] == 1024
    machine.flash.drive.fail_reads = machine.flash.drive.fail_writes = True
    assert errno_of(opened(machine).read) == errno.EIO
    assert errno_of(opened(machine).write, bytes(512)) == errno.EIO


def test_a_data_folder_holds_the_plain_bytes_as_soon_as_they_are_synced(tmp_path):
    machine = Machine(data=tmp_path)
    write(machine, 12288, b"x" * 2048)
    machine.firmware("microcontroller").nvm[8190:] = b"ab"
    assert (tmp_path / "save/slots.bin").read_bytes() == machine.flash.save
    # A board with a smaller nvm leaves the rest of it alone.
    other = Machine("raspberry_pi_pico", data=tmp_path)
    other.firmware("microcontroller").nvm[0] = 0
    assert other.flash.save == machine.flash.save
    assert (tmp_path / "nvm.bin").read_bytes() == b"\0" + b"\xff" * 8189 + b"ab"


def test_a_foreign_file_in_the_data_folder_is_left_alone(tmp_path):
    (tmp_path / "nvm.bin").write_bytes(bytes(600_000))
    with pytest.raises(UserError, match="nvm.bin is too large"):
        Machine(data=tmp_path)
    assert (tmp_path / "nvm.bin").stat().st_size == 600_000
