"""`patience install`, on folders that stand for drives."""

import os
import subprocess

import pytest

from drives import (
    KEPT,
    OUR_LIBRARY,
    OWNED,
    SMALL,
    SOURCE,
    THEIR_LIBRARY,
    boot_out,
    contents,
    install,
    make_drive,
    quick,  # noqa: F401
    unzip,
)
from patience.boards import BOARDS
from patience_tools.errors import UserError
from patience_tools.install import volumes
from patience_tools.install.archive import README, SPARE
from patience_tools.install.bootout import read_firmware
from patience_tools.install.drive import room_needed
from patience_tools.install.library import LIBRARY, library_files
from patience_tools.install.plan import SAVE_FILE, SAVE_SIZE, plan_install
from patience_tools.install.record import RECORD
from patience_tools.install.tree import installed_tree, source_tree, write_tree

PICO_W = {"boot_out.txt": boot_out(board="raspberry_pi_pico_w")}
PICO_W_BYTES = 490 * 1024
TICKS = "lib/adafruit_ticks.mpy"


@pytest.fixture(scope="module")
def tree():
    return installed_tree()


def installed(drive):
    """The drive's files, less those that every install has."""
    usual = ("boot_out.txt", SAVE_FILE, RECORD)
    return {path: content for path, content in contents(drive).items() if path not in usual}


def test_a_fresh_drive_gets_the_game_the_whole_library_and_a_blank_save(tmp_path, capsys, tree):
    assert install(make_drive(tmp_path, KEPT), tree=tree) == 0
    assert installed(tmp_path) == tree | OUR_LIBRARY | KEPT
    assert contents(tmp_path)[SAVE_FILE] == bytes(266_240)
    assert {TICKS, f"{LIBRARY}/bitmap_label.mpy"} < set(OUR_LIBRARY)
    sources = {path for path in installed(tmp_path) if path.endswith(".py")}
    assert sources == {"boot.py", "code.py", "main.py"}
    assert not [path for path in tree if "interface" in path or "pycache" in path]
    assert "Eject" in capsys.readouterr().out
    assert install(tmp_path, tree=tree) == 0
    assert "up to date" in capsys.readouterr().out


def test_it_fits_a_drive_of_1_mb(tmp_path, tree):
    assert room_needed(tmp_path, plan_install(tmp_path, tree).steps, 1024) < 900 * 1024


def test_it_fits_a_pico_w(tmp_path, tree):
    steps = plan_install(tmp_path, tree, small=True).steps
    assert room_needed(tmp_path, steps, 512) <= PICO_W_BYTES


def test_a_pico_w_gets_a_short_save_and_no_large_art(tmp_path):
    large = {"lib/patience/data/large/a": b"", "lib/patience/games/x/data/art/large/a": b""}
    assert install(make_drive(tmp_path, PICO_W), tree=SMALL | large) == 0
    assert installed(tmp_path) == SMALL | OUR_LIBRARY
    assert len(contents(tmp_path)[SAVE_FILE]) == 94_720


def test_source_that_does_not_fit_is_blamed(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(volumes, "volume_of", lambda _: volumes.Volume(PICO_W_BYTES, 512, False))
    assert install(make_drive(tmp_path, PICO_W), "--source", source=source_tree()) == 1
    assert "leave out --source" in capsys.readouterr().err


def test_changing_form_leaves_nothing_of_the_other(tmp_path):
    make_drive(tmp_path)
    for options in ([], ["--source"], []):
        assert install(tmp_path, *options) == 0
        assert installed(tmp_path) == (SOURCE | library_files() if options else SMALL | OUR_LIBRARY)


def test_the_save_comes_first_and_code_last(tmp_path):
    paths = [step.path for step in plan_install(make_drive(tmp_path, OWNED), SMALL).steps]
    assert paths[:2] == [SAVE_FILE, RECORD]
    assert paths[-5:] == ["boot.py", "boot_out.txt", "code.txt", "code.py", "code.py"]


def test_owners_files_are_set_aside_and_never_overwritten(tmp_path):
    install(make_drive(tmp_path, OWNED))
    edited = SMALL["code.py"] + b"print('my edit')\n"
    write_tree({"code.py": edited, "code.txt": b"second", "lib/patience/x.py": b"x"}, tmp_path)
    install(tmp_path)
    later = {"code-2.py": edited, "code-2.txt": b"second", "changed/lib/patience/x.py": b"x"}
    assert contents(tmp_path / "set-aside") == OWNED | later
    assert not (tmp_path / "code.txt").exists()
    assert plan_install(tmp_path, SMALL).steps == []


def test_an_upgrade_keeps_the_save_and_removes_only_its_own_stale_files(tmp_path):
    old = SMALL | {"code.py": b"old = 1", "lib/patience/was/here.mpy": b"C"}
    install(make_drive(tmp_path, KEPT), tree=old)
    write_tree({"lib/patience/was/._here.mpy": b"", SAVE_FILE: b"\7" * SAVE_SIZE}, tmp_path)
    steps = plan_install(tmp_path, SMALL).steps
    assert [step.path for step in steps if step.path in SMALL] == ["code.py"]
    install(tmp_path)
    assert installed(tmp_path) == SMALL | OUR_LIBRARY | KEPT
    assert contents(tmp_path)[SAVE_FILE] == b"\7" * SAVE_SIZE
    assert not (tmp_path / "lib/patience/was").exists()


def test_beside_leaves_the_owners_programs_alone(tmp_path, capsys):
    menu = {"code.py": b"menu()", "code.txt": b"menu()", "selftest.py": b"mine"}
    assert install(make_drive(tmp_path, menu), "--beside") == 0
    left_out = installed(tmp_path).keys() ^ (SMALL | OUR_LIBRARY | menu).keys()
    assert left_out == {"boot.py", "selftest.mpy"}
    assert menu.items() <= installed(tmp_path).items()
    assert "main.run()" in capsys.readouterr().out


@pytest.mark.parametrize(("start", "padding"), [(b"", 0), (bytes(9), 0), (b"\0\0save", 0x55)])
def test_a_short_save_is_padded(tmp_path, capsys, start, padding):
    install(make_drive(tmp_path, {SAVE_FILE: start}))
    assert contents(tmp_path)[SAVE_FILE] == start.ljust(SAVE_SIZE, bytes([padding]))
    assert ("cut short" in capsys.readouterr().out) == bool(padding)


@pytest.mark.parametrize(
    "theirs",
    [
        THEIR_LIBRARY,
        {path.removeprefix("lib/"): content for path, content in THEIR_LIBRARY.items()},
        {f"{LIBRARY}/__init__.py": b"class LabelBase: 3", f"{LIBRARY}/label.py": b"class Label: 3"},
    ],
)
def test_the_owners_library_is_used_as_it_is(tmp_path, theirs):
    assert install(make_drive(tmp_path, theirs)) == 0
    assert installed(tmp_path) == SMALL | theirs


def test_the_owners_ticks_is_not_hidden(tmp_path):
    install(make_drive(tmp_path, {TICKS: b"C\6"}), "--source")
    assert "lib/adafruit_ticks.py" not in contents(tmp_path)


def test_our_library_gives_way_to_bytecode_copied_over_it(tmp_path):
    install(make_drive(tmp_path), "--source")
    write_tree(THEIR_LIBRARY, tmp_path)
    assert install(tmp_path) == 0
    assert not {f"{LIBRARY}/label.py", f"{LIBRARY}/__init__.py"} & set(contents(tmp_path))


@pytest.mark.parametrize(
    ("theirs", "cause"),
    [
        (THEIR_LIBRARY | {f"{LIBRARY}/label.mpy": b"C\5 Label"}, "not made for CircuitPython 9"),
        (THEIR_LIBRARY | {f"{LIBRARY}/label.py": b""}, "damaged"),
        (THEIR_LIBRARY | {f"{LIBRARY}/label.py": b"Label: Please provide a max size"}, "older"),
        ({f"{LIBRARY}/__init__.py": b"LabelBase"}, "no label.py"),
        ({"adafruit_display_text.py": b""}, "no __init__.py"),
    ],
)
def test_a_library_that_will_not_do_is_left_alone(tmp_path, capsys, theirs, cause):
    assert install(make_drive(tmp_path, theirs)) == 0
    note = capsys.readouterr().out
    assert cause in note and "circup install" in note
    assert installed(tmp_path) == SMALL | theirs


@pytest.mark.parametrize("version", ["10.3.1", "11.0.0-alpha.2", "12.0.0"])
def test_a_newer_firmware_gets_bytecode_and_a_warning(tmp_path, capsys, version):
    assert install(make_drive(tmp_path, {"boot_out.txt": boot_out(version)})) == 0
    assert installed(tmp_path) == SMALL | OUR_LIBRARY
    assert (f"warning: CircuitPython {version}" in capsys.readouterr().err) == (version > "11")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_record_may_be_saved_again_by_an_editor(tmp_path, encoding):
    install(make_drive(tmp_path), tree=SMALL | {"code.py": b"old"})
    record = tmp_path / RECORD
    record.write_text(record.read_text(), encoding, newline="\r\n")
    assert install(tmp_path) == 0
    assert installed(tmp_path) == SMALL | OUR_LIBRARY


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "no boot_out.txt"),
        ({"INFO_UF2.TXT": b"UF2 Bootloader"}, "bootloader"),
        ({"boot_out.txt": b""}, "no CircuitPython version"),
        ({"boot_out.txt": bytes(range(256))}, "no CircuitPython version"),
        ({"boot_out.txt": boot_out().split(b"\r")[0]}, "no Board ID"),
        ({"boot_out.txt": boot_out("8.2.10")}, "8.2.10 is not supported"),
        ({"boot_out.txt": boot_out("9.1.4")}, "9.1.4 is not supported"),
        ({"boot_out.txt": boot_out(board="meowbit_v121")}, "v121' is not supported"),
        ({"boot_out.txt": boot_out(), "lib": b"a file"}, "in the way"),
        ({"boot_out.txt": boot_out(), f"{SAVE_FILE}/x": b""}, "in the way"),
        ({"boot_out.txt": boot_out(), RECORD: b'{"files": {'}, "is damaged"),
        ({"boot_out.txt": boot_out(), RECORD: b"[]"}, "is damaged"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(tmp_path, capsys, files, cause):
    write_tree(files | {"code.py": b"mine"}, tmp_path)
    assert install(tmp_path) == 1
    assert cause in capsys.readouterr().err
    assert contents(tmp_path) == files | {"code.py": b"mine"}


def test_room_is_counted_in_whole_clusters(tmp_path, capsys, monkeypatch):
    before = contents(make_drive(tmp_path, OWNED))
    free = SAVE_SIZE + sum(map(len, (SMALL | OUR_LIBRARY).values())) + 4096
    monkeypatch.setattr(volumes, "volume_of", lambda drive: volumes.Volume(free, 4096, False))
    assert install(tmp_path) == 1
    assert "too full" in capsys.readouterr().err
    assert contents(tmp_path) == before


def test_an_upgrade_needs_room_only_for_what_changes(tmp_path):
    install(make_drive(tmp_path))
    steps = plan_install(tmp_path, SMALL | {"lib/patience/data/art": b"\1" * 3000}).steps
    assert room_needed(tmp_path, steps, 1024) == 3 * 1024


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize("version", ["9.2.0", "10.2.1", "10.3.0-alpha.4-12-gcd3da4a5-dirty"])
def test_supported_firmware_is_read(tmp_path, board, version):
    firmware = read_firmware(make_drive(tmp_path, {"boot_out.txt": boot_out(version, board)}))
    assert (firmware.board, firmware.version) == (board, version)


@pytest.mark.parametrize(
    "data",
    [
        boot_out().replace(b"\r\n", b"\n"),
        boot_out().replace(b"\r\n", b"\r"),
        boot_out().replace(b"ID:p", b"ID: p"),
        boot_out().decode().encode("utf-8-sig"),
        boot_out().decode().encode("utf-16"),
        boot_out() + b"boot.py output:\r\nBoard ID:other \xff\xfe",
    ],
)
def test_boot_out_is_read_in_any_form(tmp_path, data):
    assert read_firmware(make_drive(tmp_path, {"boot_out.txt": data})).board == "pybadge"


@pytest.mark.parametrize(
    ("system", "first", "second"),
    [
        ("linux", "media/ann/CIRCUITPY", "run/media/ann/CIRCUITPY1"),
        ("linux", "home/ann/my board", "mnt/d"),
        ("darwin", "Volumes/CIRCUITPY", "Volumes/CIRCUITPY 1"),
        ("win32", "E:", "F:"),
    ],
)
@pytest.mark.skipif(os.name == "nt", reason="real drive letters cannot be put in a folder")
def test_the_drive_is_found(tmp_path, system, first, second):
    mounts = b"/dev/sdb1 /home/ann/my\\040board vfat rw 0 0\n/dev/sda1 /boot vfat rw 0 0\n"
    write_tree({"proc/mounts": mounts, "Volumes/Photos/a.jpg": b""}, tmp_path)
    with pytest.raises(UserError, match="found no CIRCUITPY"):
        volumes.find_drive(system, tmp_path)
    drive = make_drive(tmp_path / first)
    assert volumes.find_drive(system, tmp_path) == drive.resolve()
    make_drive(tmp_path / second)
    with pytest.raises(UserError, match="several"):
        volumes.find_drive(system, tmp_path)


@pytest.mark.parametrize(("options", "ending"), [([], ".mpy"), (["--source"], ".py")])
def test_the_zip_has_one_form(tmp_path, options, ending):
    unzip(tmp_path / "drive", *options)
    modules = [path for path in contents(tmp_path / "drive/lib") if path.endswith("py")]
    assert len(modules) > 5 and all(path.endswith(ending) for path in modules)


def test_the_zip_overwrites_no_library_and_no_save(tmp_path):
    theirs = OUR_LIBRARY | {
        f"{LIBRARY}/label.py": b"# mine",
        SAVE_FILE: b"1",
        "README.txt": b"",
    }
    drive = make_drive(tmp_path / "drive", theirs)
    unzip(drive)
    files = contents(drive)
    assert theirs.items() <= files.items()
    assert b"code.py last" in files[README]
    assert b"Permission is hereby granted" in files[f"{SPARE}/LICENSE"]


@pytest.mark.needs("micropython")
@pytest.mark.parametrize(("theirs", "used"), [({}, SPARE), ({"lib/adafruit_ticks.py": b""}, "lib")])
def test_the_zips_spare_library_is_a_last_resort(tmp_path, theirs, used):
    drive = make_drive(tmp_path / "drive", theirs)
    code = b"import adafruit_ticks as t\nprint(t.__file__)"
    unzip(drive, "--source", source=SOURCE | {"code.py": code})
    run = ["micropython", "code.py"]
    output = subprocess.check_output(run, cwd=drive, env=os.environ | {"MICROPYPATH": "lib"})
    assert output.decode().strip() == f"{used}/adafruit_ticks.py"


def test_an_older_zip_is_upgraded(tmp_path):
    drive = make_drive(tmp_path / "drive")
    unzip(drive, tree=SMALL | {"code.py": b"old", "lib/patience/__init__.mpy": b"old"})
    install(drive)
    assert installed(drive).keys() - (SMALL | OUR_LIBRARY).keys() == {README}


def test_a_small_drive_with_a_large_screen_is_refused(tmp_path, capsys):
    (make_drive(tmp_path, PICO_W) / "settings.toml").write_text('PATIENCE_PRESET = "Pico-LCD-1.3"')
    assert install(tmp_path) == 1 and "240x240" in capsys.readouterr().err
