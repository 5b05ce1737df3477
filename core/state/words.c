#include "state/words.h"

#include "run/steps/registers.h"
#include "run/steps/step.h"

#include <glib/gi18n-lib.h>

#define LARGE 1000000
#define MOST_CHARACTERS 32
#define RED_ZONE 128
#define MOST_SEARCHED 4096 /* frames or blocks, from the newest */

char *prism_words_digits(uint64_t value, unsigned size, PrismRadix radix)
{
    int64_t number = prism_signed_bytes(value, size);
    unsigned long long plain = prism_low_bytes(value, size);
    if (radix == PRISM_RADIX_SIGNED && number < 0)
        return g_strdup_printf("−%llu", -(unsigned long long)number);
    if (radix == PRISM_RADIX_SIGNED || radix == PRISM_RADIX_UNSIGNED)
        return g_strdup_printf("%llu", plain);
    GString *text = g_string_new(NULL);
    for (unsigned i = 0; radix == PRISM_RADIX_CHARACTERS && i < size; i++) {
        char byte = (char)(value >> 8 * i);
        g_string_append_unichar(text, g_ascii_isprint(byte) ? (gunichar)byte : 0xb7);
    }
    unsigned bits = radix == PRISM_RADIX_HEX ? 4 : 1;
    unsigned group = radix == PRISM_RADIX_HEX ? 4 : 8;
    for (unsigned i = radix == PRISM_RADIX_CHARACTERS ? 0 : 8 * size / bits; i-- > 0;)
        g_string_append_printf(text, i % group || !i ? "%llx" : "%llx ", plain >> i * bits & ((1U << bits) - 1));
    return g_string_free(text, FALSE);
}

char *prism_words_number(uint64_t value, unsigned size, PrismRadix radix)
{
    int64_t number = prism_signed_bytes(value, size);
    unsigned long long plain = prism_low_bytes(value, size);
    bool is_small = radix == PRISM_RADIX_HEX
                        ? plain < 10
                        : plain < LARGE || (radix == PRISM_RADIX_SIGNED && number < 0 && number > -LARGE);
    if (!is_small)
        return g_strdup_printf("0x%llx", plain);
    return prism_words_digits(value, size, radix == PRISM_RADIX_SIGNED ? radix : PRISM_RADIX_UNSIGNED);
}

char *prism_words_float(const uint8_t *bytes, unsigned size)
{
    union {
        uint64_t words[2];
        float as_float;
        double as_double;
    } it = {0};
    memcpy(&it, bytes, size);
    double value = size == 4 ? it.as_float : size == 8 ? it.as_double : prism_x87_value(it.words);
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    return g_strdup(g_ascii_formatd(digits, sizeof digits, size == 4 ? "%.7g" : "%.15g", value));
}

char *prism_words_text(const PrismHistory *history, unsigned step, uint64_t address, int64_t length)
{
    char bytes[MOST_CHARACTERS + 1];
    size_t count = prism_trace_read(history->trace, step, address, bytes, sizeof bytes);
    if (!count && length)
        return NULL;
    size_t whole = length < 0 ? strnlen(bytes, count) : (size_t)length;
    size_t shown = MIN(whole, MIN(count, MOST_CHARACTERS));
    GString *text = g_string_new("\"");
    for (size_t i = 0; i < shown; i++) {
        g_autofree char *escaped = g_strescape((const char[]){bytes[i], 0}, NULL);
        g_string_append(text, bytes[i] ? escaped : "\\0");
    }
    g_string_append(text, shown < whole ? "\"…" : "\"");
    return g_string_free(text, FALSE);
}

char *prism_words_line_at(const PrismHistory *history, uint64_t address)
{
    const PrismProgram *program = history->result->program;
    unsigned line = prism_line_number(program, prism_program_line_at(program, address - history->result->load_base));
    return line ? g_strdup_printf(_("line %u"), line) : NULL;
}

static char *with_offset(const char *name, uint64_t offset)
{
    return offset ? g_strdup_printf("%s+%llu", name, (unsigned long long)offset) : g_strdup(name);
}

static char *place_in_program(const PrismHistory *history, uint64_t address)
{
    const PrismLandmark *variable = prism_labels_find(history->data, address);
    if (variable && variable->name && address - variable->address < variable->size)
        return with_offset(variable->name, address - variable->address);
    const PrismLandmark *label = prism_labels_find(history->code, address);
    if (!label || label->address != address)
        return prism_words_line_at(history, address);
    const char *local = strrchr(label->name, '.');
    return g_strdup(local && !label->is_global ? local : label->name);
}

static char *place_on_stack(const PrismHistory *history, unsigned step, uint64_t address)
{
    uint64_t top = prism_history_stack_address(history, step, PRISM_CPU_SP);
    if (address < top)
        return history->word == 8 && !history->is_y86 && top - address <= RED_ZONE ? g_strdup(_("below the stack"))
                                                                                   : NULL;
    const PrismActivation *frame = history->steps[step].activation;
    for (unsigned count = 0; frame && count < MOST_SEARCHED; frame = frame->caller, count++) {
        if (address < frame->base + MAX(frame->return_size, frame->routine ? frame->routine->end : 0))
            return g_strdup_printf(_("frame %u"), frame->depth);
    }
    return NULL;
}

static char *place_on_heap(const PrismHistory *history, unsigned step, uint64_t address)
{
    PrismAllocation **all = (PrismAllocation **)history->allocations->pdata;
    unsigned low = 0;
    for (unsigned high = history->allocations->len; low < high;) {
        unsigned middle = low + (high - low) / 2;
        if (all[middle]->start <= step)
            low = middle + 1;
        else
            high = middle;
    }
    for (unsigned i = low; i-- > 0 && low - i <= MOST_SEARCHED;) {
        if (address - all[i]->address >= MAX(all[i]->size, 1))
            continue;
        g_autofree char *name =
            g_strdup_printf(all[i]->end <= step ? _("freed block %u") : _("block %u"), all[i]->number);
        return with_offset(name, address - all[i]->address);
    }
    return NULL;
}

char *prism_words_place(const PrismHistory *history, unsigned step, uint64_t address)
{
    char *place = place_on_stack(history, step, address);
    place = place ? place : place_in_program(history, address);
    return place ? place : place_on_heap(history, step, address);
}

char *prism_words_pointee(const PrismHistory *history, unsigned step, uint64_t value, unsigned size)
{
    value = prism_low_bytes(value, size);
    return size >= 4 && history->word > 2 && value >> 20 ? prism_words_place(history, step, value) : NULL;
}

char *prism_words_function(const PrismHistory *history, const PrismActivation *activation)
{
    if (!activation->routine) {
        const char *name = history->steps[activation->start].outside;
        return g_strdup(*name ? name : _("library"));
    }
    uint64_t entry = activation->routine->entry;
    const PrismLandmark *label = prism_labels_find(history->code, entry);
    if (label && label->address == entry)
        return g_strdup(label->name);
    if (!activation->start || !activation->return_size) {
        const char *name = history->result->program->entry_name;
        return g_strdup(name ? name : _("program"));
    }
    char *line = prism_words_line_at(history, entry);
    return line ? line : g_strdup_printf("0x%llx", (unsigned long long)entry);
}
