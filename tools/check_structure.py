"""Checks the tree's structure: no circle of includes or calls between files, and no two types of one name.

Usage: check_structure.py BUILD_FOLDER
"""
import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

Graph = dict[str, dict[str, str]]  # for each file, the files that it uses, and one name that it uses of each

ROOT = Path(__file__).resolve().parent.parent
FOLDERS = ("core", "ui", "app")

# A grammar that nests makes its parser recursive.
RECURSIVE_PARSERS: list[set[str]] = [
    {"core/text/parsing/arithmetic.c", "core/text/parsing/atom.c", "core/text/parsing/measures.c"},  # expressions
    {"core/source/gnu/macros.c", "core/source/gnu/preprocessor.c"},  # blocks within blocks
    {"core/source/masm/equates.c", "core/source/masm/macros.c"},  # macro functions within arguments
]


def short(path: Path) -> str:
    return str(path.relative_to(ROOT))


def find_includes(sources: list[Path], graph: Graph) -> None:
    for source in sources:
        for name in re.findall(r'^#include "(.+)"', source.read_text(), re.MULTILINE):
            places = [*source.parents[:3], *(ROOT / folder for folder in FOLDERS)]
            header = next((place / name for place in places if (place / name).is_file()), None)
            if header:
                graph[short(source)].setdefault(short(header.resolve()), name)


def find_calls(build: Path, graph: Graph) -> None:
    sources = {}
    for command in json.loads((build / "compile_commands.json").read_text()):
        source = (build / command["file"]).resolve()
        if any(source.is_relative_to(ROOT / folder) for folder in FOLDERS) and (build / command["output"]).exists():
            sources[command["output"]] = short(source)
    listing = subprocess.run(["nm", "-APg", *sources], cwd=build, check=True, capture_output=True, text=True).stdout
    symbols = [(sources[output[:-1]], name, kind) for output, name, kind, *_ in map(str.split, listing.splitlines())]
    definers = defaultdict(set)
    for file, name, kind in symbols:
        if kind != "U":
            definers[name].add(file)
    for file, name, kind in symbols:
        # What several files define is an interface, such as the runner's engine, and its callers know none of them.
        # A checked cast only names its class.
        if kind == "U" and len(definers[name]) == 1 and not name.endswith("_get_type"):
            graph[file].setdefault(min(definers[name]), name)


def reach(graph: Graph, start: str) -> set[str]:
    found, waiting = set(), [start]
    while waiting:
        for file in graph.get(waiting.pop(), {}):
            if file not in found:
                found.add(file)
                waiting.append(file)
    return found


def describe_circles(graph: Graph) -> list[str]:
    reached = {file: reach(graph, file) for file in graph}
    circles = {frozenset(other for other in reached[file] if file in reached.get(other, ())) for file in graph}
    problems = []
    for circle in sorted(circles, key=sorted):
        if len(circle) > 1 and not any(circle <= parser for parser in RECURSIVE_PARSERS):
            uses = [f"  {file} uses {name} of {other}" for file in sorted(circle)
                    for other, name in graph[file].items() if other in circle and other != file]
            problems.append("\n".join(["These files form a circle:", *uses]))
    return problems


def describe_shared_names(sources: list[Path]) -> list[str]:
    places = defaultdict(set)
    for source in sources:
        for name in re.findall(r"^\} ([A-Z]\w+);", source.read_text(), re.MULTILINE):
            places[name].add(short(source))
    return [f"{name} is a type in " + " and ".join(sorted(files)) for name, files in places.items() if len(files) > 1]


def main() -> int:
    sources = sorted(path for folder in FOLDERS for path in (ROOT / folder).rglob("*.[ch]"))
    includes: Graph = defaultdict(dict)
    calls: Graph = defaultdict(dict)
    find_includes(sources, includes)
    find_calls(Path(sys.argv[1]).resolve(), calls)
    problems = describe_circles(includes) + describe_circles(calls) + describe_shared_names(sources)
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
