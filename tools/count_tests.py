"""Prints "N passed, N failed" for the test cases in meson's log."""
import json
import re
import sys
from pathlib import Path


def main(log: Path) -> None:
    passed = failed = skipped = 0
    for entry in map(json.loads, log.read_text(encoding="utf-8").splitlines()):
        good = re.findall(r"^ok \d+.*", entry["stdout"], re.MULTILINE)
        left_out = sum("# SKIP" in line for line in good)
        bad = len(re.findall(r"^not ok \d+", entry["stdout"], re.MULTILINE))
        passed += len(good) - left_out
        skipped += left_out
        # A program that crashes or runs out of time may not get to say "not ok".
        failed += max(bad, entry["result"] not in ("OK", "SKIP"))
    print(f"{passed} passed, {failed} failed" + (f", {skipped} skipped" if skipped else ""))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
