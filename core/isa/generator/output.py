"""Writes the C files, and the table's texts for translators."""
import json
from collections.abc import Iterable, Iterator

import pattern
import tree
from form import PLACED_ROLES, Form, Slot
from matcher import MEMORY_SIZES, NAMED_SHAPES, Matcher
from registers import REGISTERS, first_of
from table import Table

NOTICE = "/* Made from the instruction table by core/isa/generator. */"
MAX_OPERANDS = 5
HASH_FACTOR = 0x9E3779B1
MNEMONIC_HASH_BITS, REGISTER_HASH_BITS = 13, 10


class Strings:
    """One block of text with offsets into it: pointers would cost a relocation each at start-up."""

    def __init__(self) -> None:
        self.offsets: dict[str, int] = {}
        self.size = 0

    def at(self, text: str) -> int:
        if text not in self.offsets:
            self.offsets[text] = self.size
            self.size += len(text.encode()) + 1
        return self.offsets[text]


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def constant(name: str) -> str:
    return f"PRISM_{name.upper()}" if name else "0"


def either(prefix: str, flags: Iterable[object]) -> str:
    return "|".join(sorted(f"PRISM_{prefix}_{flag}" for flag in flags)) or "0"


def or_any(value: int | None) -> str:
    return "PRISM_ANY" if value is None else str(value)


def braces(items: Iterable[object]) -> str:
    return "{" + (",".join(map(str, items)) or "0") + "}"


def array(declaration: str, items: Iterable[object]) -> str:
    return f"const {declaration} = {{\n" + "".join(f"{item},\n" for item in items) + "};"


def hash_table(names: list[str], bits: int) -> Iterator[str]:
    """Open addressing, with the hash of isa/names.c."""
    places: dict[int, str] = {}
    for name in names:
        value = 0
        for letter in name.encode():
            value = (value + (letter | 0x20)) * HASH_FACTOR & 0xFFFFFFFF
        place = value >> 32 - bits
        while place in places:
            place = (place + 1) % (1 << bits)
        places[place] = name
    return (f"[{place}]={constant(name)}" for place, name in sorted(places.items()))


def slot_entry(slot: Slot) -> str:
    register = slot.fixed or (first_of(slot.kind) if slot.kind else "")
    return braces([f"PRISM_ROLE_{slot.role}", constant(register), slot.size, either("SLOT", slot.flags)])


def form_entry(form: Form, strings: Strings) -> str:
    memory = form.slot("RM")
    scale = int(form.attributes.get("element", memory.size if memory else 1)) if form.space == "EVEX" else 1
    return braces([
        either("FORM", form.flags), constant(form.mnemonic), either("MODE", form.modes), f"PRISM_SPACE_{form.space}",
        form.map, form.opcode, f"0x{form.prefix}" if form.prefix in ("66", "F2", "F3") else 0,
        *map(or_any, (form.w, form.vector_length, form.digit, form.fixed_rm)),
        form.operand_size, form.address_size, form.broadcast, scale or 1, constant(form.vector_index), len(form.slots),
        sum(form.immediates), braces(or_any(form.operand_in(role)) for role in ("NONE", *PLACED_ROLES)),
        "{" + (",".join(map(slot_entry, form.slots)) or "{0}") + "}", strings.at(form.name), strings.at(form.notation),
        braces(braces(each) if isinstance(each, list) else each for each in pattern.members(form)),
    ])


def mnemonic_entries(table: Table, strings: Strings) -> Iterator[str]:
    for each in table.mnemonics.values():
        flags = ["EVERYDAY"] * each.everyday + ["BRANCH"] * any(form.slot("RELATIVE") for form in each.forms)
        yield f"[{constant(each.name)}]=" + braces([
            quoted(each.name), constant(each.canonical), each.first_form, len(each.forms),
            table.families.index(each.family), either("MNEMONIC", flags), strings.at(each.summary)])


def form_set(members: Iterable[object]) -> str:
    return hex(sum(1 << bit for bit, is_member in enumerate(members) if is_member))


def match_entries(table: Table, matcher: Matcher) -> Iterator[str]:
    for each in table.mnemonics.values():
        yield f"[{constant(each.name)}]=" + braces([
            braces(form_set(mode in form.modes for form in each.forms) for mode in (16, 32, 64)),
            form_set("HIDDEN_SIZE" in form.flags and not pattern.is_64_bit_default(form) for form in each.forms),
            form_set(pattern.is_ordinary(form, each.forms) for form in each.forms),
            form_set(form.slot("MOFFS") for form in each.forms),
            braces(matcher.row_for(each.forms, position) for position in range(MAX_OPERANDS)), each.first_form])


def public_header(table: Table) -> str:
    names = "".join(f"    {constant(name)},\n" for name in table.mnemonics)
    return (f"{NOTICE}\n#pragma once\n\ntypedef enum {{\n    PRISM_NO_MNEMONIC,\n{names}"
            "    PRISM_MNEMONIC_COUNT\n} PrismMnemonic;\n\n"
            f"enum {{ PRISM_FORM_COUNT = {len(table.forms)}, PRISM_FAMILY_COUNT = {len(table.families)} }};\n")


def constants_header(matcher: Matcher) -> str:
    values = {f"SHAPE_{shape}": matcher.shapes[shape] for shape in NAMED_SHAPES}
    values |= {f"KEY_{name}": shift for name, shift in tree.KEY_SHIFTS.items()}
    values |= {name: place for name, place in vars(tree).items() if name.endswith("_AT")}
    values |= {"HASH_FACTOR": HASH_FACTOR, "MNEMONIC_HASH_BITS": MNEMONIC_HASH_BITS,
               "REGISTER_HASH_BITS": REGISTER_HASH_BITS}
    return f"{NOTICE}\n#pragma once\n\n" + "".join(f"#define PRISM_{name} {n}U\n" for name, n in values.items())


def tables_source(table: Table, matcher: Matcher, decoder: tree.Tree) -> str:
    strings = Strings()
    parts = [
        NOTICE, '#include "isa/index.h"',
        array("PrismRegisterInfo prism_registers[256]", (
            f"[{constant(r.name)}]=" + braces([quoted(r.name), f"PRISM_CLASS_{r.group}", r.number, r.size, +r.only_64])
            for r in REGISTERS)),
        array("PrismForm prism_forms[]", (form_entry(form, strings) for form in table.forms)),
        array("PrismMnemonicInfo prism_mnemonics[]", mnemonic_entries(table, strings)),
        array("uint32_t prism_family_names[]", map(strings.at, table.families)),
        array("uint16_t prism_mnemonic_hash[]", hash_table(list(table.mnemonics), MNEMONIC_HASH_BITS)),
        array("uint8_t prism_register_hash[]", hash_table([r.name for r in REGISTERS], REGISTER_HASH_BITS)),
        array("PrismRegisterKey prism_register_keys[]", (
            f"[{constant(r.name)}]=" + braces([matcher.number_of(r), r.number, either("TRAIT", r.traits())])
            for r in REGISTERS)),
        array("uint8_t prism_memory_shapes[]", [
            "PRISM_SHAPE_UNSIZED", *(f"[{size}]={matcher.shapes[f'm{size}']}" for size in MEMORY_SIZES)]),
        array("PrismMatch prism_matches[]", match_entries(table, matcher)),
        array("uint64_t prism_match_rows[]", (",".join(map(hex, row)) for row in matcher.rows)),
        array("uint32_t prism_decode_roots[2][PRISM_SPACE_EVEX + 1][PRISM_MAP_LIMIT][256]", (
            f"[{+in_64}][PRISM_SPACE_{space}][{page}][{opcode}]={node}"
            for (in_64, space, page, opcode), node in decoder.roots.items())),
        array("uint32_t prism_decode_nodes[]", decoder.nodes),
    ]
    text = "\n".join(f'{quoted(each)} "\\0"' for each in strings.offsets)
    return "\n".join([*parts, f"const char prism_table_text[] =\n{text};\n"])


def messages(table: Table) -> str:
    """C for xgettext to read; it is never compiled."""
    users: dict[str, list[str]] = {family: ["a family of instructions"] for family in table.families}
    for each in table.mnemonics.values():
        users.setdefault(each.summary, []).append(each.name)
    return "".join(f"/* Translators: {', '.join(names[:4])} */\nN_({quoted(text)})\n" for text, names in users.items())
