"""What both CircuitPython 9.2.9 and 10.2.1 offer on the supported boards, read from their source.

The published stubs of 10.3.1 and 11.0.0-alpha.2 agree, for all the modules and pins they cover.
A module is listed only if every language's build has it, which rules out terminalio and fontio.
Device code that needs a further module adds it here, after a look at shared-bindings/.
"""

from patience_tools.firmware import boardspecs

_EVERYWHERE = {
    "analogio": "AnalogIn",
    "array": "array",
    "audiocore": "RawSample WaveFile",
    "binascii": "a2b_base64 b2a_base64 crc32 hexlify unhexlify",
    "bitmaptools": "alphablend arrayblit blit boundary_fill dither draw_circle draw_line"
    " draw_polygon fill_region readinto rotozoom",
    "busdisplay": "BusDisplay",
    "busio": "I2C SPI UART",
    "collections": "OrderedDict deque namedtuple",
    "digitalio": "DigitalInOut Direction DriveMode Pull",
    "displayio": "Bitmap CIRCUITPYTHON_TERMINAL ColorConverter Colorspace Group OnDiskBitmap"
    " Palette TileGrid release_displays",
    "fourwire": "FourWire",
    "gc": "collect disable enable isenabled mem_alloc mem_free",
    "io": "BytesIO StringIO open",
    "json": "dump dumps load loads",
    "keypad": "Event EventQueue KeyMatrix Keys ShiftRegisterKeys",
    "math": "acos asin atan atan2 ceil copysign cos degrees e exp fabs floor fmod frexp isfinite"
    " isinf isnan ldexp log modf pi pow radians sin sqrt tan trunc",
    "microcontroller": "Pin ResetReason RunMode cpu delay_us nvm on_next_reset pin reset",
    "micropython": "const",
    "neopixel_write": "neopixel_write",
    "os": "chdir getcwd getenv listdir mkdir remove rename rmdir sep stat statvfs sync uname"
    " unlink urandom utime",
    "pwmio": "PWMOut",
    "random": "choice getrandbits randint random randrange seed uniform",
    "storage": "getmount mount remount umount",
    "struct": "calcsize pack pack_into unpack unpack_from",
    "supervisor": "RunReason get_previous_traceback reload runtime set_next_code_file status_bar"
    " ticks_ms",
    "sys": "byteorder exit implementation maxsize modules path platform stderr stdin stdout"
    " version version_info",
    "time": "localtime mktime monotonic monotonic_ns sleep struct_time time",
    "traceback": "format_exception print_exception",
    "vectorio": "Rectangle",
}
_BY_CHIP = {"samd51": {"audioio": "AudioOut"}, "rp2040": {"audiopwmio": "PWMAudioOut"}}

BUILTINS = frozenset(
    "__file__ __import__ __name__ abs all any bin bool bytearray bytes callable chr classmethod"
    " compile delattr dict dir divmod enumerate eval exec filter float frozenset getattr globals"
    " hasattr hash hex id int isinstance issubclass iter len list locals map max memoryview min"
    " next object oct open ord pow print property range repr reversed round set setattr slice"
    " sorted staticmethod str sum super tuple type zip ArithmeticError AssertionError"
    " AttributeError BaseException EOFError Exception GeneratorExit ImportError IndexError"
    " KeyError KeyboardInterrupt LookupError MemoryError NameError NotImplementedError OSError"
    " OverflowError ReloadException RuntimeError StopIteration SyntaxError SystemExit"
    " TimeoutError TypeError UnicodeError ValueError ZeroDivisionError".split()
)


def modules_of(board: str) -> dict[str, set[str]]:
    """The names in each module of that board's firmware."""
    spec = boardspecs.spec(board)
    modules = {
        name: set(text.split()) for name, text in (_EVERYWHERE | _BY_CHIP[spec["chip"]]).items()
    }
    modules["board"] = {"board_id", *boardspecs.pairs(spec["pins"])}
    if spec["screen"]:
        modules["board"].add("DISPLAY")
    return modules
