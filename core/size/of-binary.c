#include "size/measure.h"
#include "size/tally.h"

#define LEAST_SLICE (512 << 10)
#define MOST_SLICES 4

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

/* The functions and gaps that start in a range of addresses. Each thread takes one. */
typedef struct {
    const PrismBinary *binary;
    uint64_t from, to;
    Tally *tally;
    GThread *thread;
} CodeSlice;

static bool holds(const CodeSlice *slice, uint64_t address)
{
    return address >= slice->from && address < slice->to;
}

static void count_gap(const CodeSlice *slice, const PrismSection *section, uint64_t from, uint64_t to)
{
    if (!holds(slice, from))
        return;
    tally_gap(slice->tally,
              &(CodeStretch){section->bytes + (from - section->address), to - from, prism_binary_mode(slice->binary)});
    tally_close(slice->tally, NULL);
}

static gpointer count_slice(gpointer data)
{
    const CodeSlice *slice = data;
    const PrismObject *object = prism_binary_object(slice->binary);
    unsigned total, next = 0;
    const PrismBinaryFunction *functions = prism_binary_functions(slice->binary, &total);
    for (unsigned i = 0; i < object->sections->len; i++) {
        const PrismSection *section = prism_object_section(object, i);
        uint64_t done = section->address;
        for (; next < total && functions[next].section == section; next++) {
            count_gap(slice, section, done, functions[next].address);
            if (holds(slice, functions[next].address))
                count_function(slice->tally, slice->binary, &functions[next]);
            done = functions[next].address + functions[next].size;
        }
        if (section->executable && section->bytes)
            count_gap(slice, section, done, section->address + section->size);
    }
    return NULL;
}

static Tally *count_all(const PrismBinary *binary)
{
    unsigned total;
    const PrismBinaryFunction *functions = prism_binary_functions(binary, &total);
    uint64_t start = total ? functions->address : 0, span = total ? functions[total - 1].address - start : 0;
    unsigned count = MIN(span / LEAST_SLICE + 1, MOST_SLICES);
    CodeSlice slices[MOST_SLICES];
    for (unsigned i = count; i-- > 0;) {
        slices[i] = (CodeSlice){binary, i ? start + span / count * i : 0,
                                i + 1 < count ? slices[i + 1].from : UINT64_MAX, tally_new(SIZE_MAX)};
        slices[i].thread = i ? g_thread_try_new("size", count_slice, &slices[i], NULL) : NULL;
        if (!slices[i].thread)
            count_slice(&slices[i]);
    }
    for (unsigned i = 1; i < count; i++) {
        if (slices[i].thread)
            g_thread_join(slices[i].thread);
        tally_merge(slices->tally, slices[i].tally);
    }
    return slices->tally;
}

PrismSizeReport *prism_size_of_binary(PrismBinary *binary, const PrismBinaryFunction *function)
{
    Tally *tally = function ? tally_new(function->size) : count_all(binary);
    if (function)
        count_function(tally, binary, function);
    PrismSizeReport *report = tally_finish(tally);
    report->binary = prism_binary_ref(binary);
    return report;
}
