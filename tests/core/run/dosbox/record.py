#!/usr/bin/env python3
"""Runs each of programs/*.asm in DOSBox, and writes what it saw to the .seen file beside it.

Usage: record.py [PROGRAM...]

NASM builds the programs. Debian has no MASM, so a program for that has a twin, NAME.nasm, which spells out the .exe
file. A comment "; keys: 'a', 1c0dh" gives the words that int 16h is to return.
"""
import hashlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import quote

HERE = Path(__file__).resolve().parent
PLAIN = " !\"#$&'()*+,/:;<=>?@[\\]^`{|}"
DISK_SIZE = 80 * 2 * 18 * 512
SETTINGS = """[cpu]
cycles=fixed 50000
[mixer]
nosound=true
[midi]
mididevice=none
[autoexec]
mount c .
c:
imgmount 0 disk.img -t floppy -fs none
observer output > output.bin
observer
exit
"""


def nasm(source, output, *options):
    subprocess.run(["nasm", f"-I{HERE}/", *options, "-o", output, source], check=True)


def observe(binary, keys):
    """Returns the lines that describe a run of a .com file, an .exe file or a boot disk."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        content = binary.read_bytes()
        (folder / "disk.img").write_bytes(content.ljust(DISK_SIZE, b"\0"))
        if content[510:512] == b"\x55\xaa":
            nasm(HERE / "boot.asm", folder / "child.exe")
        else:
            shutil.copy(binary, folder / "child.exe")
        nasm(HERE / "observer.asm", folder / "observer.com", f"-DKEYS={keys}, 0")
        (folder / "dosbox.conf").write_text(SETTINGS)
        environment = dict(os.environ, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", HOME=name)
        subprocess.run(["dosbox", "-conf", "dosbox.conf"], cwd=folder, env=environment, check=True, timeout=60,
                       capture_output=True)
        return describe((folder / "SEEN.BIN").read_bytes(), (folder / "OUTPUT.BIN").read_bytes())


def describe(seen, output):
    ending, code, mode, column, row = seen[:5]
    palette, picture = seen[5:5 + 768], seen[5 + 768:]
    lines = [{"e": f"exited {code}", "h": "halted", "d": "fault", "t": "timeout"}[chr(ending)],
             "output " + quote(output, PLAIN)]
    rows = []
    if mode != 0x13:
        width = 2 * (40 if mode < 2 else 80)
        palette, picture = palette[:64 * 3], picture[:25 * width]
        rows = [quote(picture[at:at + width:2].rstrip(b" "), PLAIN) for at in range(0, len(picture), width)]
        lines.append(f"cursor {column},{row}")
    lines += ["palette " + hashlib.sha1(palette).hexdigest(), "picture " + hashlib.sha1(picture).hexdigest()]
    return lines + [f"{number:2} {text}" for number, text in enumerate(rows) if text]


def record(program):
    text = program.read_text()
    keys = re.search(r"^; keys: (.*)", text, re.M)
    with tempfile.TemporaryDirectory() as folder:
        binary = Path(folder) / "program.exe"
        twin = program.with_suffix(".nasm")
        nasm(twin if twin.exists() else program, binary)
        program.with_suffix(".seen").write_text("\n".join(observe(binary, keys[1] if keys else "0")) + "\n")


if __name__ == "__main__":
    for path in sys.argv[1:] or sorted((HERE / "programs").glob("*.asm")):
        record(Path(path))
