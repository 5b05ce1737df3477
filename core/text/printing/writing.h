/* What the parts of the printer share. Private to this folder.
 * Each write function puts text at `at`, where prism_print() has made room, and returns the end. */
#pragma once

#include "text/number.h"
#include "text/printing/wording.h"

typedef struct {
    const PrismInstruction *instruction;
    const PrismPrintOptions *options;
    PrismWording wording;
    const char *origin; /* spans count from here */
    PrismSpans *spans;
    bool is_att;
    bool is_nasm;
} Printer;

static inline char *write_text(char *at, const char *text)
{
    while (*text)
        *at++ = *text++;
    return at;
}

static inline char *write_word(char *at, const char *text)
{
    at = write_text(at, text);
    *at++ = ' ';
    return at;
}

static inline char *note(const Printer *printer, PrismSpan *span, const char *start, char *end)
{
    *span = (PrismSpan){start - printer->origin, end - start};
    return end;
}

static inline char *write_register(const Printer *printer, char *at, unsigned reg)
{
    if (printer->is_att)
        *at++ = '%';
    if (G_LIKELY(printer->is_nasm || prism_registers[reg].group != PRISM_CLASS_X87))
        return write_text(at, prism_registers[reg].name);
    return write_text(prism_number_write_decimal(write_text(at, "st("), reg - PRISM_ST0), ")");
}

static inline char *write_distance(const Printer *printer, char *at, uint64_t address)
{
    int64_t distance = address - printer->options->address;
    *at++ = printer->is_att ? '.' : '$';
    if (distance > 0)
        *at++ = '+';
    return distance ? prism_number_write(at, distance) : at;
}

char *prism_write_memory(const Printer *printer, char *at, unsigned i);
