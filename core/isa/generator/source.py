"""Reads table files into plain lines: comments dropped, @each blocks and <a,b> lists written out."""
import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

VARIABLE = re.compile(r"\$([a-z]+)(?:\+([0-9A-F]+)\b)?")
CHOICE = re.compile(r"<([^<>]*,[^<>]*)>")


class TableError(Exception):
    """A fault in the table. Whoever knows the line puts its place in front."""


@dataclass(frozen=True)
class Line:
    place: str
    text: str

    def error(self, message: str) -> TableError:
        return TableError(f"{self.place}: error: {message}\n    {self.text}")


def substitute(line: Line, values: dict[str, str]) -> str:
    def value(match: re.Match[str]) -> str:
        if match[1] not in values:
            raise line.error(f"no @each defines ${match[1]}")
        if match[2] is None:
            return values[match[1]]
        return f"{int(values[match[1]], 16) + int(match[2], 16):02X}"

    return VARIABLE.sub(value, line.text)


def choices(line: Line) -> Iterator[Line]:
    pieces = CHOICE.split(line.text)
    lists = [piece.split(",") for piece in pieces[1::2]]
    if len({len(items) for items in lists}) > 1:
        raise line.error("the <…> lists differ in length")
    for chosen in zip(*lists) if lists else [()]:
        pieces[1::2] = [item.strip() for item in chosen]
        yield Line(line.place, " ".join("".join(pieces).split()))


def block_bounds(lines: list[Line], start: int) -> tuple[int, int]:
    """Where the @do and the @end of the @each at `start` are."""
    depth, body = 0, 0
    for at in range(start, len(lines)):
        word = lines[at].text.split()[0]
        depth += (word == "@each") - (word == "@end")
        if word == "@do" and not body:
            body = at
        if depth == 0 and body:
            return body, at
    raise lines[start].error("@each needs an @do and an @end")


def expand(lines: list[Line], values: dict[str, str]) -> Iterator[Line]:
    at = 0
    while at < len(lines):
        line = lines[at]
        if line.text.startswith("@each"):
            names = line.text.split()[1:]
            body, end = block_bounds(lines, at)
            for entry in lines[at + 1:body]:
                items = ["" if item == "-" else item for item in shlex.split(substitute(entry, values))]
                if len(items) != len(names):
                    raise entry.error(f"{len(names)} items are needed")
                yield from expand(lines[body + 1:end], values | dict(zip(names, items)))
            at = end
        else:
            yield from choices(Line(line.place, substitute(line, values)))
        at += 1


def read(path: Path) -> Iterator[Line]:
    texts = (text.split("#")[0].strip() for text in path.read_text(encoding="utf-8").splitlines())
    return expand([Line(f"{path}:{number}", text) for number, text in enumerate(texts, 1) if text], {})
