/* A binary's instructions, and where they point once it is linked and loaded. */
#include "binary/known.h"
#include "codec/decode.h"

bool code_read(const PrismBinary *binary, uint64_t address, CodeStep *step)
{
    size_t count;
    const uint8_t *bytes = prism_object_bytes_at(binary->object, address, &count);
    if (!bytes)
        return false;
    step->address = address;
    if (prism_decode(bytes, count, binary->mode, address, &step->instruction, &step->encoding) == PRISM_OK) {
        step->length = step->encoding.length;
        step->flow = prism_form_meaning(step->encoding.form)->flow;
    } else {
        *step = (CodeStep){address, 1, PRISM_FLOW_TRAP};
    }
    return true;
}

bool code_is_branch(const CodeStep *step)
{
    return step->flow == PRISM_FLOW_CALL || step->flow == PRISM_FLOW_JUMP || step->flow == PRISM_FLOW_BRANCH;
}

bool code_goes_on(const CodeStep *step)
{
    return step->flow != PRISM_FLOW_JUMP && step->flow != PRISM_FLOW_RETURN && step->flow != PRISM_FLOW_RESUME &&
           step->flow != PRISM_FLOW_HALT && step->flow != PRISM_FLOW_TRAP;
}

bool code_is_landing(const CodeStep *step)
{
    return step->instruction.mnemonic == PRISM_ENDBR64 || step->instruction.mnemonic == PRISM_ENDBR32;
}

static CodeAim aim_of_fixup(const PrismObject *object, const PrismFixup *fixup, unsigned to_end)
{
    const PrismName *symbol = prism_object_symbol(object, fixup->symbol);
    if (symbol && symbol->kind == PRISM_NAME_EXTERNAL)
        return (CodeAim){AIM_EXTERNAL, .fixup = fixup};
    uint64_t offset = fixup->is_through_got ? 0 : (uint64_t)fixup->addend + (fixup->is_relative ? to_end : 0);
    return (CodeAim){AIM_ADDRESS, (symbol ? (uint64_t)symbol->value : 0) + offset, .fixup = fixup};
}

/* In 16-bit code, offsets wrap within their segment. */
static uint64_t near_target(const PrismBinary *binary, const CodeStep *step, uint64_t target)
{
    if (binary->mode != PRISM_MODE_16)
        return target;
    uint64_t frame = prism_object_section_at(binary->object, step->address)->segment.frame;
    return frame + (uint16_t)(target - frame);
}

CodeAim code_aim(const PrismBinary *binary, const CodeStep *step, unsigned operand, PrismRegister got_register)
{
    const PrismOperand *what = &step->instruction.operands[operand];
    if (operand >= step->instruction.operand_count || what->kind == PRISM_OPERAND_REGISTER)
        return (CodeAim){AIM_UNKNOWN};
    if (what->kind == PRISM_OPERAND_SELECTOR)
        return (CodeAim){binary->object->is_exe ? AIM_ADDRESS : AIM_UNKNOWN, 16 * what->value + what[1].value};

    bool is_memory = what->kind == PRISM_OPERAND_MEMORY;
    unsigned size = is_memory ? step->encoding.displacement_size : step->encoding.immediate_size;
    unsigned to_end = is_memory ? size + step->encoding.immediate_size : size;
    const PrismFixup *fixup = prism_object_fixup_in(binary->object, step->address + step->length - to_end, size);
    if (fixup && fixup->state == PRISM_FIXUP_OPEN) {
        CodeAim aim = aim_of_fixup(binary->object, fixup, to_end);
        aim.is_memory = is_memory && !fixup->is_through_got;
        return aim;
    }

    uint64_t address = what->value;
    if (what->kind == PRISM_OPERAND_TARGET)
        return (CodeAim){AIM_ADDRESS, near_target(binary, step, address)};
    if (is_memory && (what->index || (what->reg && what->reg != PRISM_RIP && what->reg != got_register)))
        return (CodeAim){AIM_UNKNOWN};
    if (is_memory && what->reg == PRISM_RIP && !(what->flags & PRISM_VALUE_IS_ADDRESS))
        address += step->address + step->length;
    else if (is_memory && what->reg && what->reg == got_register)
        address += binary->file->got;
    return (CodeAim){AIM_ADDRESS, binary->mode == PRISM_MODE_64 ? address : (uint32_t)address, is_memory};
}

/* GNU as also pads with `lea esi, [esi]` and `mov esi, esi`, and Microsoft's tools likewise. */
static bool does_nothing(const PrismInstruction *instruction, PrismMode mode)
{
    const PrismOperand *to = &instruction->operands[0];
    const PrismOperand *from = &instruction->operands[1];
    bool is_same = mode != PRISM_MODE_64 && to->kind == PRISM_OPERAND_REGISTER && to->reg == from->reg;
    switch (instruction->mnemonic) {
    case PRISM_NOP:
    case PRISM_INT3: return true;
    case PRISM_XCHG:
        return from->kind == PRISM_OPERAND_REGISTER && to->kind == PRISM_OPERAND_REGISTER && to->reg == from->reg;
    case PRISM_MOV:
        return is_same && from->kind == PRISM_OPERAND_REGISTER && to->reg != PRISM_EDI; /* Windows starts with that */
    case PRISM_LEA: return is_same && !from->index && from->value == 0;
    default: return false;
    }
}

uint64_t code_skip_padding(const PrismBinary *binary, uint64_t address, uint64_t end)
{
    size_t count;
    const uint8_t *bytes = prism_object_bytes_at(binary->object, address, &count);
    count = MIN(count, end - address);
    for (size_t at = 0; at < count;) {
        CodeStep step;
        if (bytes[at] == 0 || bytes[at] == 0x90 || bytes[at] == 0xcc)
            at++;
        else if (code_read(binary, address + at, &step) && does_nothing(&step.instruction, binary->mode))
            at += step.length;
        else
            return address + at;
    }
    return end;
}

uint64_t code_pointer_at(const PrismBinary *binary, uint64_t address)
{
    const PrismFixup *fixup = prism_object_fixup_in(binary->object, address, 1);
    if (fixup)
        return aim_of_fixup(binary->object, fixup, 0).address;
    unsigned size = binary->file->has_short_pointers ? 4 : binary->mode / 8;
    size_t count;
    const uint8_t *bytes = prism_object_bytes_at(binary->object, address, &count);
    return count >= size ? prism_load_unsigned(bytes, size) : 0;
}

const PrismFixup *code_import_at(const PrismBinary *binary, uint64_t slot)
{
    const PrismFixup *fixup = prism_object_fixup_in(binary->object, slot, 1);
    bool is_import =
        fixup && fixup->type && (fixup->type->kind == PRISM_PUTS_IMPORT || fixup->type->kind == PRISM_PUTS_RESOLVED);
    return is_import ? fixup : NULL;
}

static void scan_section(const PrismBinary *binary, const PrismSection *section, bool only_direct_calls,
                         CodeScanFunc *report, void *data)
{
    enum {
        DISTANCE = 1,
        CONDITION, /* after 0F */
        SLOT,      /* after FF */
    };
    static const uint8_t before_field[256] = {
        [0xe8] = DISTANCE, [0xe9] = DISTANCE, [0x80 ... 0x8f] = CONDITION, [0x15] = SLOT, [0x25] = SLOT};
    static const uint8_t before_that[] = {[CONDITION] = 0x0f, [SLOT] = 0xff};
    const uint8_t *bytes = section->bytes;
    for (size_t at = 0; at + 4 < section->size; at++) {
        if (only_direct_calls) {
            const uint8_t *call = memchr(bytes + at, 0xe8, section->size - 4 - at);
            if (!call)
                return;
            at = call - bytes;
        }
        unsigned kind = before_field[bytes[at]];
        if (kind != DISTANCE && (!kind || at == 0 || bytes[at - 1] != before_that[kind]))
            continue;
        uint64_t target = prism_load_signed(bytes + at + 1, 4);
        if (kind != SLOT || binary->mode == PRISM_MODE_64)
            target += section->address + at + 5;
        report(section->address + at,
               &(CodeAim){AIM_ADDRESS, binary->mode == PRISM_MODE_64 ? target : (uint32_t)target, kind == SLOT}, data);
    }
}

void code_scan(const PrismBinary *binary, bool only_direct_calls, CodeScanFunc *report, void *data)
{
    const PrismObject *object = binary->object;
    for (unsigned i = 0; i < object->sections->len; i++) {
        const PrismSection *section = prism_object_section(object, i);
        if (!section->executable || !section->bytes)
            continue;
        scan_section(binary, section, only_direct_calls, report, data);
        unsigned count;
        const PrismFixup *fixups = prism_object_fixups_in(object, section->address, section->size, &count);
        for (unsigned at = 0; at < count; at++) {
            CodeAim aim = aim_of_fixup(object, &fixups[at], fixups[at].size);
            report(section->address + fixups[at].offset, &aim, data);
        }
    }
}
