"""The self-test, on every simulated board."""

import random

import pytest

import screen
from patience.boards import BOARDS
from patience_tools.firmware.boardspecs import spec
from patience_tools.simulator import Machine
from patience_tools.simulator.flash import SAVE_SIZE

ORDER = ["LEFT", "RIGHT", "UP", "DOWN", "A", "B", "SELECT", "START"]
CHECKS = ["buttons", "screen", "sound", "lights", "memory", "frame", "saving"]


@pytest.fixture
def repl(tmp_path):
    (tmp_path / "code.py").write_text("import patience, selftest")
    return tmp_path / "code.py"


def verdicts(machine, buttons=ORDER, answers="AAA"):
    for name in buttons:
        machine.wait(300)
        machine.press(name)
    for answer in answers:
        machine.wait(3000)
        machine.press(answer)
    machine.wait(5000)
    lines = [line.split() for line in machine.serial.splitlines()]
    assert lines[-1][0] == "battery"
    return {words[0]: words[1] for words in lines if words[0] in CHECKS}


@pytest.mark.parametrize(
    ("board", "settings"),
    [(board, {}) for board in BOARDS[:1]]
    + [pytest.param(board, {}, marks=pytest.mark.soak) for board in BOARDS[1:]]
    + [("raspberry_pi_pico", {"PATIENCE_PRESET": "Pico-LCD-1.3", "PATIENCE_SPEAKER": "GP0"})]
    + [("raspberry_pi_pico", {"PATIENCE_SCREEN": "ST7789"})],
    ids=str,
)
def test_holding_b_at_power_on_passes_and_leaves_the_save_as_it_was(board, settings):
    with Machine(board, settings=settings, draw=False) as machine:
        machine.flash.save = save = random.Random(1).randbytes(SAVE_SIZE)
        machine.hold("B")
        machine.boot()
        machine.release("B")
        lights = "ok" if spec(board)["lights"] else "skip"
        assert verdicts(machine) == dict.fromkeys(CHECKS, "ok") | {"lights": lights}
        assert machine.tones[-1] == 0 and {523, 659, 784} < set(machine.tones)
        assert machine.pixels()[:3] == machine.pixels()[-3:] == b"\xff\xff\xff"
        assert machine.flash.save == save and machine.flash.erases
        assert machine.flash.metadata_erases == machine.flash.nvm_erases == 0


@pytest.mark.parametrize("firmware", ["9.2.0", "9.2.9"])
@pytest.mark.parametrize("held", [[], ["A"], ["B"], ["B", "UP"]], ids=str)
def test_only_b_opens_it_and_b_again_leads_to_the_game(firmware, held):
    with Machine(draw=False) as machine:
        machine.circuit.firmware = firmware
        for name in held:
            machine.hold(name)
        machine.boot()
        assert (machine.app is None) == ("B" in held)
        machine.release("B")
        machine.press("B")
        assert "New game" in screen.text(machine)


def test_the_screen_is_redrawn_while_a_note_sounds(repl):
    with Machine(code=repl, draw=False) as machine:
        painted = {}
        machine.circuit.on_tone = lambda hertz: painted.setdefault(hertz, machine.repainted)
        machine.boot()
        verdicts(machine)
        assert painted[784] - painted[659] == 160 * 128


def test_faults_are_reported(repl):
    with Machine(code=repl, draw=False) as machine:
        machine.flash.drive.fail_writes = True
        machine.firmware("gc").mem_free = lambda: 115 * 1024
        machine.boot()
        found = verdicts(machine, ["RIGHT", "LEFT", *ORDER[2:]], "ABA")
        assert [name for name in CHECKS if found[name] == "FAIL"] == [
            "buttons",
            "sound",
            "memory",
            "saving",
        ]
        assert "LEFT reads as RIGHT" in machine.serial


@pytest.mark.parametrize("firmware", ["9.2.9", "10.2.1"])
def test_saving_is_checked_on_usb(repl, firmware):
    with Machine(code=repl, draw=False, usb=True, firmware=firmware) as machine:
        machine.boot()
        assert verdicts(machine)["saving"] == "ok"


def test_it_leaves_the_drive_alone_if_select_was_held(repl):
    with Machine(code=repl, draw=False) as machine:
        machine.hold("SELECT")
        machine.boot()
        machine.release("SELECT")
        assert verdicts(machine)["saving"] == "skip" and machine.flash.drive.readonly


def test_it_finishes_unattended_and_spares_a_drive_that_a_computer_holds(repl):
    with Machine(code=repl, boot=None, draw=False, usb=True) as machine:
        machine.boot()
        machine.wait(180_000)
        found = verdicts(machine, [], "")
        assert (found["buttons"], found["screen"], found["saving"]) == ("FAIL", "skip", "skip")
        assert machine.flash.steps == 0
