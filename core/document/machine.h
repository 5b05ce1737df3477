/* What differs between the processors that a program can be for. Views ask this table, and never which one it is. */
#pragma once

#include "explain/explanation.h"
#include "run/run.h"

typedef void PrismWordTaker(void *data, const char *word, const char *summary);

typedef struct {
    const char *name;
    /* Its instructions are the forms of core/isa, so it has modes, syntaxes, tables and other encodings. */
    bool has_forms;
    bool is_called; /* a run takes arguments, an entry and a convention */

    /* Editions that give the same bytes other meanings, numbered from 1. A program's is its `dialect`. */
    unsigned variant_count;
    const char *(*variant_name)(unsigned variant);
    const char *(*variant_title)(unsigned variant); /* translated */
    char *(*text_with_variant)(const char *text, unsigned variant);

    /* For a machine without forms: its source files' extension, and its mnemonics and directives or its registers. */
    const char *extension;
    void (*list_words)(unsigned variant, bool are_registers, PrismWordTaker *take, void *data);
    /* A letter for each operand as written: A and B are registers, V a value, M is D(rB), and T a target. NULL for a
     * word that is no mnemonic. */
    const char *(*operands_of)(unsigned variant, const char *word);

    /* document/explain.h and document/run.h describe these. The first two get a line that has bytes. */
    void (*explain)(const PrismProgram *program, unsigned line, PrismSyntax syntax, unsigned most, GPtrArray *all);
    /* Of the instructions in the line's first `size` bytes. They need not cover all. */
    unsigned (*fields)(const PrismProgram *program, unsigned line, PrismField *fields, unsigned size);
    /* Where a jump or call on the line leads, if its bytes say so. */
    bool (*find_target)(const PrismProgram *program, unsigned line, uint64_t *target);
    char *(*line_with_bytes)(const PrismProgram *program, unsigned line, const uint8_t *bytes, size_t size);
    PrismRun *(*start)(const PrismProgram *program, const PrismRunOptions *options, GCancellable *cancellable);
} PrismMachine;

extern const PrismMachine prism_x86_machine, prism_y86_machine;

static inline const PrismMachine *prism_machine_of(const PrismProgram *program)
{
    return program->architecture == PRISM_ARCHITECTURE_Y86 ? &prism_y86_machine : &prism_x86_machine;
}

/* The variant of that name, in any letter case, or 0. */
static inline unsigned prism_machine_find_variant(const PrismMachine *machine, const char *name)
{
    unsigned variant = name ? machine->variant_count : 0;
    while (variant > 0 && g_ascii_strcasecmp(machine->variant_name(variant), name) != 0)
        variant--;
    return variant;
}
