"""window_clicks.py BUNDLE SCREENSHOT COMMAND...: takes the example to a bundle, in the window that
COMMAND opens. Run it in a namespace of processes, whose end also ends its X server."""

import os
import subprocess
import sys
import time
from pathlib import Path

from PIL import ImageGrab

DISPLAY = ":7"


def wait_for(what, condition):
    end = time.monotonic() + 180
    while time.monotonic() < end:
        if condition():
            return
        time.sleep(0.2)
    sys.exit(f"{what} never came")


def xdotool(*words):
    return subprocess.run(["xdotool", *words], capture_output=True, text=True, check=False).stdout


def focus(title):
    """Not with `search --name`, which reads a property that Qt leaves empty."""
    for window in xdotool("search", "--onlyvisible", "--class", "bitpress").split():
        if xdotool("getwindowname", window).startswith(title):
            xdotool("windowfocus", "--sync", window)
            return True
    return False


def opens_the_example():
    xdotool("key", "--delay", "200", "alt+f", "e")
    return focus("fashion")


def opens_the_dialog():
    xdotool("key", "ctrl+e")
    return focus("Export ")


def main(bundle, screenshot, *command):
    os.environ["DISPLAY"] = DISPLAY
    server = ["Xvfb", DISPLAY, "-screen", "0", "1400x900x24", "-nolock", "-nolisten", "unix"]
    subprocess.Popen([*server, "-noreset"], stderr=subprocess.DEVNULL)
    wait_for("the X server", lambda: xdotool("getmouselocation"))
    program = subprocess.Popen(command)
    try:
        wait_for("the window", lambda: focus("Bitpress"))
        wait_for("the example", opens_the_example)
        wait_for("the export dialog", opens_the_dialog)
        xdotool("key", "Return")
        wait_for("the bundle", Path(bundle).exists)
        time.sleep(1)
    finally:
        ImageGrab.grab(xdisplay=DISPLAY).save(screenshot)
    focus("fashion")
    xdotool("key", "ctrl+q")
    return program.wait(timeout=60)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
