"""lesson_messages.py FILE_OR_FOLDER…: prints the prose of our lessons as a gettext template.

Each heading, paragraph and item is one line, and so one message. core/learn/lesson/built-in.c looks up the same ones.
"""
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

LEAD = re.compile(r"^(?: *(?:#+|[->]|\d+\.|:caption:|:alt:) )* *")


def prose(text: str) -> Iterator[str]:
    in_code = False
    for line in re.sub(r"<!--.*?-->", "", text, flags=re.S).splitlines():
        if line.lstrip().startswith("```"):
            in_code = not in_code
        elif re.search(r"\w", line) and (not in_code or line.startswith((":caption:", ":alt:"))):
            yield LEAD.sub("", line)


def main() -> None:
    places: dict[str, list[str]] = {}
    for root in map(Path, sys.argv[1:]):
        for path in sorted(root.rglob("*.md")) if root.is_dir() else [root]:
            for message in prose(path.read_text(encoding="utf-8")):
                places.setdefault(message, []).append(str(path))
    lines = ['msgid ""', 'msgstr "Content-Type: text/plain; charset=UTF-8\\n"']
    for message, paths in places.items():
        lines += ["", "#: " + " ".join(dict.fromkeys(paths)), 'msgctxt "lesson"']
        lines += ["msgid " + json.dumps(message, ensure_ascii=False), 'msgstr ""']
    sys.stdout.buffer.write("\n".join(lines + [""]).encode())


if __name__ == "__main__":
    main()
