#include "size/measure.h"
#include "size/tally.h"

typedef struct {
    const PrismBinary *binary;
    const PrismBinaryFunction *function;
} Surroundings;

/* The linker fills relocated fields and lays out stubs, and it is also what puts one function near another. */
static bool is_free(const CodeStretch *stretch, uint64_t address, const PrismInstruction *instruction,
                    const PrismEncoding *encoding, const PrismEncoding *shorter)
{
    const Surroundings *around = stretch->owner;
    const PrismOperand *target = &instruction->operands[0];
    unsigned fixups;
    prism_binary_fixups(around->binary, address, encoding->length, &fixups);
    return fixups == 0 && !around->function->is_stub &&
           (target->kind != PRISM_OPERAND_TARGET || target->value - stretch->address < stretch->size);
}

static void count_function(Tally *tally, const PrismBinary *binary, const PrismBinaryFunction *function)
{
    tally_code(tally, &(CodeStretch){function->bytes, function->size, prism_binary_mode(binary), function->address,
                                     PRISM_NO_LINE, is_free, &(Surroundings){binary, function}});
    tally_close(tally, &(PrismSizeFunction){function->name, function->address});
}

static void count_gap(Tally *tally, const PrismBinary *binary, const PrismSection *section, uint64_t from, uint64_t to)
{
    tally_gap(tally, &(CodeStretch){section->bytes + (from - section->address), to - from, prism_binary_mode(binary)});
    tally_close(tally, NULL);
}

static void count_sections(Tally *tally, const PrismBinary *binary)
{
    const PrismObject *object = prism_binary_object(binary);
    unsigned total, next = 0;
    const PrismBinaryFunction *functions = prism_binary_functions(binary, &total);
    for (unsigned i = 0; i < object->sections->len; i++) {
        const PrismSection *section = prism_object_section(object, i);
        uint64_t done = section->address;
        for (; next < total && functions[next].section == section; next++) {
            count_gap(tally, binary, section, done, functions[next].address);
            count_function(tally, binary, &functions[next]);
            done = functions[next].address + functions[next].size;
        }
        if (section->executable && section->bytes)
            count_gap(tally, binary, section, done, section->address + section->size);
    }
}

PrismSizeReport *prism_size_of_binary(PrismBinary *binary, const PrismBinaryFunction *function)
{
    Tally *tally = tally_new(function ? function->size : SIZE_MAX);
    if (function)
        count_function(tally, binary, function);
    else
        count_sections(tally, binary);
    PrismSizeReport *report = tally_finish(tally);
    report->binary = prism_binary_ref(binary);
    return report;
}
