#include "inspect.h"

#include "codec/decode.h"
#include "effects/effects.h"
#include "runner.h"

#include <string.h>

static void decode(uint64_t address, const uint8_t *bytes, size_t length, Inspected *found)
{
    found->address = address;
    found->status = prism_decode(bytes, length, request.mode, address, &found->instruction, &found->encoding);
    if (found->status == PRISM_OK) {
        found->meaning = *prism_form_meaning(found->encoding.form);
    } else {
        found->meaning = (PrismMeaning){};
        found->instruction = (PrismInstruction){0};
        found->encoding.length = 0;
    }
}

void inspect(uint64_t address, Inspected *found)
{
    /* Loops come back to the same instructions, but code can also rewrite itself. */
    static Inspected recent[256];
    Inspected *known = &recent[address % (sizeof recent / sizeof *recent)];
    uint8_t bytes[PRISM_MAX_LENGTH];
    size_t length = engine_read(address, bytes, sizeof bytes);
    if (known->address != address || !known->encoding.length || known->encoding.length > length ||
        memcmp(bytes, known->encoding.bytes, known->encoding.length) != 0)
        decode(address, bytes, length, known);
    *found = *known;
}

bool inspect_repeats(const Inspected *found)
{
    return found->status == PRISM_OK && prism_repeats(&found->instruction, found->encoding.form);
}

bool inspect_swaps_flags(const Inspected *found)
{
    return found->meaning.flags.written & PRISM_FLAG_TF && found->meaning.flow != PRISM_FLOW_SYSTEM_CALL &&
           found->instruction.mnemonic != PRISM_INT;
}

bool inspect_runs_on_to(const Inspected *found, uint64_t address)
{
    return address == found->address + found->encoding.length || found->meaning.flow == PRISM_FLOW_RETURN;
}

uint64_t inspect_operand_address(const Inspected *found, const PrismOperand *memory, const PrismCpu *cpu)
{
    return prism_cpu_address(cpu, request.mode, &found->instruction, &found->encoding, memory);
}
