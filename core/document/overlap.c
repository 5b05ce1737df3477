#include "document/overlap.h"

#include "codec/decode.h"
#include "document/machine.h"
#include "text/number.h"

#include <glib/gi18n-lib.h>

typedef struct {
    const uint8_t *bytes;
    size_t size;
    PrismExplainOptions options;
    PrismOverlap *overlap;
} OverlapSource;

static void clear_row(gpointer row)
{
    g_free(((PrismOverlapRow *)row)->text);
}

void prism_overlap_free(PrismOverlap *overlap)
{
    g_array_unref(overlap->rows);
    for (PrismStrand strand = 0; strand < PRISM_STRAND_COUNT; strand++)
        g_free(overlap->headings[strand]);
    g_free(overlap->ending);
    g_free(overlap);
}

/* Returns the decoder's status, and moves `offset` on. */
static PrismStatus read_row(const OverlapSource *source, PrismStrand strand, unsigned *offset)
{
    PrismExplainOptions options = source->options;
    options.address = source->overlap->address + *offset;
    g_autoptr(PrismExplanation) read = prism_explain(source->bytes + *offset, source->size - *offset, &options);
    PrismOverlapRow row = {strand, *offset, read->length, .is_instruction = !read->problem};
    if (row.is_instruction) {
        row.text = g_strdup(read->text);
        row.field_count = prism_encoding_fields(&read->encoding, row.fields);
    } else {
        bool is_cut = read->status == PRISM_ERROR_CUT_SHORT;
        row.length = is_cut                          ? row.length
                     : strand == PRISM_STRAND_HIDDEN ? MIN(read->encoding.culprit + 1U, row.length)
                                                     : 1;
        row.text = g_strdup(is_cut ? _("cut short") : _("no instruction"));
        row.fields[row.field_count++] = (PrismField){PRISM_ANY, 0, row.length, PRISM_ANY};
    }
    g_array_append_val(source->overlap->rows, row);
    *offset += row.length;
    source->overlap->length = MAX(source->overlap->length, *offset);
    return read->status;
}

static int by_strand(gconstpointer a, gconstpointer b)
{
    return (int)((const PrismOverlapRow *)a)->strand - (int)((const PrismOverlapRow *)b)->strand;
}

static char *dup_address(uint64_t address)
{
    return g_strdup_printf("0x%" G_GINT64_MODIFIER "x", address);
}

/* Whichever reading is behind takes the next instruction. Returns how it ends. */
static char *follow_both(const OverlapSource *source)
{
    PrismOverlap *overlap = source->overlap;
    unsigned usual = 0, hidden = overlap->from - overlap->address;
    while (usual != hidden) {
        if (MIN(usual, hidden) >= PRISM_OVERLAP_REACH)
            return g_strdup_printf(_("After %u bytes, the two readings have still not met."), overlap->length);
        g_autofree char *place = dup_address(overlap->address + hidden);
        PrismStatus status = usual < hidden ? (read_row(source, PRISM_STRAND_USUAL, &usual), PRISM_OK)
                                            : read_row(source, PRISM_STRAND_HIDDEN, &hidden);
        if (status == PRISM_ERROR_CUT_SHORT)
            return g_strdup(_("The bytes end before the two readings meet."));
        if (status != PRISM_OK)
            return g_strdup_printf(_("The bytes at %s are no instruction, so the processor would stop there."), place);
    }
    overlap->meets = true;
    overlap->meeting = overlap->address + usual;
    g_autofree char *place = dup_address(overlap->meeting);
    if (usual == source->size)
        return g_strdup_printf(_("Both readings end at %s."), place);
    read_row(source, PRISM_STRAND_SHARED, &usual);
    return g_strdup_printf(_("The two readings meet again at %s, and are the same from there on."), place);
}

PrismOverlap *prism_overlap_new(const uint8_t *bytes, size_t size, uint64_t from, const PrismExplainOptions *options)
{
    uint64_t offset = from - options->address;
    size_t start = 0;
    for (size_t next = 0; offset < size && next <= offset;) {
        PrismInstruction instruction;
        PrismEncoding encoding;
        start = next;
        next +=
            prism_decode(bytes + next, size - next, options->mode, 0, &instruction, &encoding) ? 1 : encoding.length;
    }
    if (offset >= size || start == offset)
        return NULL;

    PrismOverlap *overlap = g_new(PrismOverlap, 1);
    *overlap =
        (PrismOverlap){options->address + start, from, .rows = g_array_new(FALSE, FALSE, sizeof(PrismOverlapRow))};
    g_array_set_clear_func(overlap->rows, clear_row);
    OverlapSource source = {bytes + start, MIN(size - start, sizeof overlap->bytes), *options, overlap};
    memcpy(overlap->bytes, source.bytes, source.size);
    overlap->ending = follow_both(&source);
    g_array_sort(overlap->rows, by_strand);
    g_autofree char *first = dup_address(overlap->address), *second = dup_address(from);
    overlap->headings[PRISM_STRAND_USUAL] = g_strdup_printf(_("Read from %s"), first);
    overlap->headings[PRISM_STRAND_HIDDEN] = g_strdup_printf(_("Read from %s"), second);
    overlap->headings[PRISM_STRAND_SHARED] = g_strdup(_("Then both"));
    return overlap;
}

PrismOverlap *prism_overlap_in_program(const PrismProgram *program, uint64_t from, PrismSyntax syntax)
{
    unsigned line = prism_machine_of(program)->has_forms ? prism_program_line_at(program, from) : PRISM_NO_LINE;
    const uint8_t *bytes = line == PRISM_NO_LINE ? NULL : prism_program_line_bytes(program, line);
    if (!bytes ||
        (program->lines[line].kind != PRISM_LINE_INSTRUCTION && !prism_program_line_may_be_code(program, line)))
        return NULL;
    const PrismLine *record = &program->lines[line];
    PrismExplainOptions options = {record->mode, syntax, prism_program_line_address(program, line),
                                   .assembler = prism_program_line_assembler(program, line)};
    return prism_overlap_new(bytes, program->sections[record->section].size - record->offset, from, &options);
}

PrismOverlap *prism_overlap_of_branch(const PrismProgram *program, unsigned line, PrismSyntax syntax)
{
    uint64_t target;
    return prism_program_line_bytes(program, line) && prism_machine_of(program)->find_target(program, line, &target)
               ? prism_overlap_in_program(program, target, syntax)
               : NULL;
}

char *prism_overlap_describe_branch(const PrismOverlap *overlap)
{
    const PrismOverlapRow *usual = &g_array_index(overlap->rows, PrismOverlapRow, 0), *hidden = usual;
    while (hidden->strand != PRISM_STRAND_HIDDEN)
        hidden++;
    unsigned depth = hidden->offset;
    if (!hidden->is_instruction)
        return g_strdup_printf(ngettext("It lands %u byte into “%s”, where no instruction begins.",
                                        "It lands %u bytes into “%s”, where no instruction begins.", depth),
                               depth, usual->text);
    return g_strdup_printf(ngettext("It lands %u byte into “%s”, where the processor reads “%s”.",
                                    "It lands %u bytes into “%s”, where the processor reads “%s”.", depth),
                           depth, usual->text, hidden->text);
}

bool prism_overlap_read_from(const char *text, uint64_t *address, GError **error)
{
    uint64_t value[2] = {0};
    bool is_number = prism_number_read(text, strlen(text), PRISM_SYNTAX_NASM, value) == PRISM_NUMBER_OK;
    if (!is_number)
        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                    _("--from takes an address, such as 1 or 0x1149, and not “%s”"), text);
    *address = value[0];
    return is_number;
}
