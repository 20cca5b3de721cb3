# Gives the drive to Pocket Patience, so that it saves every move. A computer then sees it
# read-only. To change any file, hold Select (Y on a PicoSystem) while the board starts.
#
# This prints nothing, not even a failure, because the firmware would write that to the flash.
try:
    with open("/code.py") as file:
        program = file.read()
    compile(program, "code.py", "exec")
    if "patience" in program:
        from patience.boot import claim_drive

        claim_drive()
except Exception:
    pass  # the computer keeps the drive, so that the fault can be mended
