"""Works out, once, what the codec would otherwise work out for each instruction: PrismPattern in isa/form.h."""
from form import Form

NO_OPERAND = 4
ESCAPES = {1: b"\x0f", 2: b"\x0f\x38", 3: b"\x0f\x3a", 4: b"\x0f\x0f"}
PP = {"66": 1, "F3": 2, "F2": 3}
SPECIAL_FLAGS = {"WAIT", "DISTINCT", "DISTINCT_DESTINATION", "NEEDS_MASK", "NEEDS_SIB", "NO_WIDE_ADDRESS",
                 "IMPLIES_TEN", "IGNORES_MOD"}
ORDINARY_CLASSES = {"", "r8", "r16", "r32", "r64", "xmm", "ymm", "zmm"}


def first_with(form: Form, *roles: str) -> int:
    return next((at for role in roles if (at := form.operand_in(role)) is not None), NO_OPERAND)


def prefixes(form: Form, in_16: bool) -> bytes:
    sets_size = "SIZE_PREFIX" in form.flags and form.operand_size == (4 if in_16 else 2)
    return b"\x66" * sets_size + (bytes.fromhex(form.prefix) if form.space == "LEGACY" and form.prefix in PP else b"")


def body(form: Form) -> bytes:
    """Escapes, opcode and ModRM, with every register number 0."""
    escapes = ESCAPES.get(form.map, b"") if form.space == "LEGACY" else b""
    opcode = b"" if form.map == 4 else bytes([form.opcode])
    modrm = bytes([0xC0 | (form.digit or 0) << 3 | (form.fixed_rm or 0)]) if "MODRM" in form.flags else b""
    return escapes + opcode + modrm


def rare_operands(form: Form) -> int:
    """Those that are not in ModRM, vvvv or the opcode, and are not the lone immediate or distance."""
    values = [slot for slot in form.slots if slot.role in ("IMMEDIATE", "RELATIVE", "SELECTOR", "IS4")]
    common = ["REG", "RM", "VVVV", "OPCODE"] + ["IMMEDIATE", "RELATIVE"] * (len(values) == 1)
    return sum(1 << at for at, slot in enumerate(form.slots) if slot.role not in common)


def has_rare_rules(form: Form) -> bool:
    classes = {slot.kind for slot in form.slots}
    has_rare_slot = classes - ORDINARY_CLASSES or any("ONLY_RIP" in slot.flags for slot in form.slots)
    return bool(form.flags & SPECIAL_FLAGS or form.address_size or form.map == 4 or has_rare_slot)


def is_64_bit_default(form: Form) -> bool:
    """A near branch has no other size in 64-bit mode, so none need be ruled out."""
    return form.operand_size == 8 and "near" in form.attributes


def is_ordinary(form: Form, siblings: list[Form]) -> bool:
    """Whether the encoder can take it without looking at any rare rule, or at another form."""
    may_turn_around = form.space == "VEX" and form.map == 1 and any(
        other.slots and other.slots[0].role == "RM" for other in siblings)
    may_be_nop = form.register_in_opcode and form.opcode == 0x90
    roles = {slot.role for slot in form.slots}
    return (roles <= {"REG", "RM", "VVVV", "OPCODE", "FIXED", "IMMEDIATE"} and len(form.immediates) < 2
            and not (has_rare_rules(form) or "HIDDEN_SIZE" in form.flags or may_turn_around or may_be_nop))


def members(form: Form) -> list[object]:
    both = [prefixes(form, in_16) for in_16 in (False, True)]
    # With no operand of its own, r/m repeats reg: "imul rax, 3" is "imul rax, rax, 3".
    rm_roles = ["RM", "OPCODE"] + ["REG"] * (form.fixed_rm is None)
    value = first_with(form, "IMMEDIATE", "RELATIVE")
    return [
        int.from_bytes(body(form)[:-1], "little"), [int.from_bytes(each, "little") for each in both], [*map(len, both)],
        len(body(form)) - 1, body(form)[-1], 0x48 if form.w == 1 else 0,
        (form.w == 1) << 7 | (form.space == "EVEX" or form.vector_length == 1) << 2 | PP.get(form.prefix, 0),
        first_with(form, "REG"), first_with(form, *rm_roles), first_with(form, "VVVV"),
        NO_OPERAND if rare_operands(form) >> value & 1 else value, rare_operands(form), +has_rare_rules(form),
    ]
