/* The lines around the code: its mode and its place, its sections, and the names that it lacks. */
#include "program/disassembly/disassembler.h"

#include "habits/comment.h"

#include <glib/gi18n-lib.h>

#define HEX "0x%" G_GINT64_MODIFIER "x"

static const Stretch *stretch_of(const Disassembler *self, unsigned index)
{
    return self->stretches->pdata[index];
}

static void append_origin(Disassembler *self)
{
    uint64_t address = stretch_of(self, 0)->address;
    if (self->has_origin)
        g_string_append_printf(self->out, "org " HEX "\n", address);
    else if (self->binary && address && !self->is_relocatable)
        comment_append_line(self, PRISM_LAYOUT_KEY " " PRISM_LAYOUT_AT " " HEX, address);
}

/* A function's text starts with its label, unless its mode or its syntax must be named first. */
static bool needs_heading(const Disassembler *self)
{
    return !self->function || self->options->syntax != PRISM_SYNTAX_INTEL || !self->shows_64_bits;
}

void frame_append_heading(Disassembler *self)
{
    if (self->options->fragment || !needs_heading(self))
        return;
    if (disassembler_is_gnu(self))
        g_string_append_printf(self->out, "%s\n.code%d\n",
                               self->syntax == PRISM_SYNTAX_ATT ? ".att_syntax" : ".intel_syntax noprefix",
                               self->options->mode);
    else
        g_string_append_printf(self->out, "bits %d\n", self->options->mode);
    append_origin(self);
    g_string_append_c(self->out, '\n');
}

/* The assembler tells a section's kind from the start of its name, and takes two of one name for the same. */
static const char *name_section(Disassembler *self, const Stretch *stretch)
{
    const PrismSection *section = stretch->section;
    const char *known = g_hash_table_lookup(self->section_names, section);
    if (known)
        return known;
    const char *kind = stretch->is_code ? ".text" : !stretch->bytes ? ".bss" : section->writable ? ".data" : ".rodata";
    bool shows_kind = g_str_has_prefix(section->name, kind) ||
                      (*section->name && kind[1] == 'r' && g_str_has_prefix(section->name, ".rdata"));
    g_autofree char *own = g_strndup(section->name, 200);
    g_autofree char *name = g_strconcat(shows_kind ? "" : kind, shows_kind || *own == '.' ? "" : ".",
                                        g_strcanon(own, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._$", '_'), NULL);
    g_autofree char *numbered = g_hash_table_contains(self->taken_section_names, name)
                                    ? g_strdup_printf("%s.at_%" G_GINT64_MODIFIER "x", name, section->address)
                                    : NULL;
    char *kept = g_string_chunk_insert(self->labels.strings, numbered ? numbered : name);
    g_hash_table_add(self->taken_section_names, kept);
    g_hash_table_insert(self->section_names, (void *)section, kept);
    return kept;
}

static void append_section(Disassembler *self, const Stretch *stretch, const Stretch *before)
{
    const PrismSection *section = stretch->section;
    const char *name = name_section(self, stretch);
    bool is_gnu = disassembler_is_gnu(self);
    g_string_append(self->out, before ? "\n" : "");
    if (section->member && stretch->is_code && (!before || before->section->member != section->member))
        comment_append_line(self, _("From %s"), section->member);
    if (!before && !stretch->address && g_str_equal(name, ".text"))
        return;
    g_string_append_printf(self->out, "%s %s", is_gnu ? ".section" : "section", name);
    comment_append_line(self, PRISM_LAYOUT_AT " " HEX, stretch->address);
}

/* A linked program's sections are one run of bytes, so that each has its address. */
static void append_gap(Disassembler *self, const Stretch *stretch, const Stretch *before)
{
    uint64_t gap = before ? stretch->address - before->address - before->size : 0;
    if (gap)
        g_string_append_printf(self->out,
                               disassembler_is_gnu(self) ? "\n.zero %" G_GUINT64_FORMAT "\n"
                                                         : "\ndb %" G_GUINT64_FORMAT " dup (0)\n",
                               gap);
    g_string_append(self->out, before ? "\n" : "");
    if (*stretch->section->name && (!before || !g_str_equal(before->section->name, stretch->section->name)))
        comment_append_line(self, _("Section %s"), stretch->section->name);
}

void frame_append_before(Disassembler *self, unsigned index)
{
    const Stretch *before = index ? stretch_of(self, index - 1) : NULL;
    if (self->is_relocatable)
        append_section(self, stretch_of(self, index), before);
    else if (self->stretches->len > 1)
        append_gap(self, stretch_of(self, index), before);
}

/* To GNU as, a number before (%rip) is a displacement, so there a name must count from a label. */
static void append_outside_label(Disassembler *self, const TextLabel *label)
{
    bool is_gnu = disassembler_is_gnu(self);
    g_string_append(self->out, is_gnu ? ".set " : "");
    labels_append_defined_name(self, label);
    if (!is_gnu) {
        g_string_append_printf(self->out, " equ " HEX "\n", label->address);
        return;
    }
    const Stretch *first = stretch_of(self, 0);
    int64_t distance = label->address - first->address;
    labels_append_use(self, g_string_append(self->out, ", "), first, 0);
    g_string_append_printf(self->out, "%c" HEX "\n", distance < 0 ? '-' : '+',
                           distance < 0 ? -(uint64_t)distance : (uint64_t)distance);
}

static void append_declaration(Disassembler *self, const TextLabel *label)
{
    bool is_gnu = disassembler_is_gnu(self);
    if (label->place == LABEL_EXTERNAL)
        g_string_append(self->out, is_gnu ? ".extern " : "extern ");
    else if (label->is_relocated && !label->is_reached_directly)
        g_string_append(self->out, is_gnu ? ".globl " : "global ");
    else
        return;
    labels_append_defined_name(self, label);
    g_string_append_c(self->out, '\n');
}

/* A run would start at `main` if the function brought that in. */
static void append_entry(Disassembler *self)
{
    static const char *const entries[] = {"_start", "main",     "_START",    "MAIN",
                                          "_main",  "asm_main", "_asm_main", "start"};
    const TextLabel *own = labels_at(self, stretch_of(self, 0)->address);
    for (size_t i = 0; own && i < G_N_ELEMENTS(entries); i++) {
        if (g_hash_table_contains(self->labels.spellings, entries[i]) && !g_str_equal(own->spelling, entries[i])) {
            comment_append_line(self, "run: --entry %s", own->spelling + (*own->spelling == '$'));
            return;
        }
    }
}

void frame_append_ending(Disassembler *self)
{
    GString *out = self->out;
    size_t end = out->len;
    g_string_append_c(out, '\n');
    if (!needs_heading(self))
        append_origin(self);
    for (unsigned i = 0; i < self->labels.all->len; i++) {
        const TextLabel *label = self->labels.all->pdata[i];
        if (label->place == LABEL_OUTSIDE)
            append_outside_label(self, label);
        else
            append_declaration(self, label);
    }
    if (self->is_relocatable) {
        comment_append_line(self, PRISM_LAYOUT_KEY " " PRISM_LAYOUT_OBJECT);
        if (!disassembler_is_gnu(self))
            comment_append_line(self, PRISM_ENCODING_KEY " %s", prism_assembler_name(PRISM_ASSEMBLER_GNU));
        if (self->function)
            append_entry(self);
    }
    if (out->len == end + 1)
        g_string_truncate(out, end);
}
