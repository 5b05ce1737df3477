#include "size/words.h"

#include "codec/decode.h"
#include "document/explain.h"
#include "explain/explain.h"
#include "program/disassemble.h"
#include "size/shorter.h"

#include <glib/gi18n-lib.h>

#define MOST_NAMED_FEATURES 3
#define MOST_ROWS 8
#define MOST_ON_A_LINE 64

static char *count_bytes(unsigned count)
{
    return g_strdup_printf(ngettext("%'u byte", "%'u bytes", count), count);
}

static char *count_instructions(unsigned count)
{
    return g_strdup_printf(ngettext("%'u instruction", "%'u instructions", count), count);
}

char *prism_size_headline(const PrismSizeReport *report)
{
    unsigned bytes = report->totals.bytes;
    return bytes ? g_strdup_printf(ngettext("Where the %'u byte goes", "Where the %'u bytes go", bytes), bytes)
                 : g_strdup(_("No code"));
}

static char *describe_needs(const PrismSizeReport *report)
{
    const GArray *features = report->features;
    g_autoptr(GString) names = g_string_new(NULL);
    for (unsigned i = 0; i < MIN(features->len, MOST_NAMED_FEATURES); i++)
        g_string_append_printf(names, i ? ", %s" : "%s", g_array_index(features, PrismSizeGroup, i).name);
    if (features->len > MOST_NAMED_FEATURES)
        return g_strdup_printf(_("needs %s and %u more"), names->str, features->len - MOST_NAMED_FEATURES);
    if (features->len > 0)
        /* Translators: features of a processor, such as SSE2. */
        return g_strdup_printf(_("needs %s"), names->str);
    bool is_worth_saying = report->mode && report->totals.level > prism_mode_level(report->mode);
    /* Translators: a processor, such as the 386. */
    return is_worth_saying ? g_strdup_printf(_("needs the %s"), prism_level_name(report->totals.level)) : NULL;
}

char *prism_size_summary(const PrismSizeReport *report)
{
    g_autofree char *count = count_instructions(report->totals.instructions);
    g_autofree char *needs = describe_needs(report);
    return g_strjoin(" · ", count, needs, NULL);
}

char *prism_size_verdict(const PrismSizeReport *report)
{
    unsigned count = report->totals.shortenable;
    g_autofree char *bytes = count_bytes(report->totals.savings);
    if (count)
        return g_strdup_printf(ngettext("%'u instruction could be shorter, by %s.",
                                        "%'u instructions could be shorter, by %s in all.", count),
                               count, bytes);
    return g_strdup(!report->mode || !report->totals.instructions ? ""
                    : report->excused ? _("Apart from padding and room for addresses, nothing could be shorter.")
                    : report->totals.shares[PRISM_SHARE_PADDING] ? _("Apart from padding, nothing could be shorter.")
                                                                 : _("Every instruction has its shortest encoding."));
}

/* A program of the one instruction, which gives it the binary's names. */
static PrismProgram *excerpt(const PrismBinary *binary, const PrismSizeExample *example, PrismSyntax syntax)
{
    g_autoptr(GString) text =
        prism_disassemble_binary(binary, &(PrismExcerpt){syntax, .address = example->address, example->length}, NULL);
    return prism_program_assemble(text ? text->str : "", -1, NULL);
}

/* In a file, a placeholder may hold its addend. */
static bool is_of_example(const PrismExplanation *explanation, const PrismSizeExample *example)
{
    bool is_same = explanation->length == example->length;
    for (unsigned i = 0; is_same && i < explanation->field_count; i++) {
        const PrismExplainedField *field = &explanation->fields[i];
        is_same = field->state == PRISM_FIELD_PLACEHOLDER || field->offset + field->size > example->length ||
                  memcmp(explanation->bytes + field->offset, example->bytes + field->offset, field->size) == 0;
    }
    return is_same;
}

static PrismExplanation *explain(const PrismSizeReport *report, const PrismSizeExample *example, PrismSyntax syntax)
{
    g_autoptr(PrismProgram) program =
        report->program ? prism_program_ref(report->program) : excerpt(report->binary, example, syntax);
    unsigned line = report->program ? example->line : prism_program_line_at(program, example->address);
    g_autoptr(GPtrArray) all =
        line == PRISM_NO_LINE ? NULL : prism_document_explain(program, line, syntax, MOST_ON_A_LINE);
    for (unsigned i = 0; all && i < all->len; i++) {
        PrismExplanation *each = all->pdata[i];
        if (is_of_example(each, example))
            return prism_explanation_ref(each);
    }
    return prism_explain(example->bytes, example->length,
                         &(PrismExplainOptions){example->mode, syntax, example->address});
}

char *prism_size_example_text(const PrismSizeReport *report, const PrismSizeExample *example, PrismSyntax syntax,
                              char **shorter, unsigned *saving)
{
    g_autoptr(PrismExplanation) own = explain(report, example, syntax);
    PrismInstruction instruction;
    PrismEncoding encoding;
    PrismShortening found;
    if (shorter &&
        prism_decode(own->bytes, own->length, own->mode, own->address, &instruction, &encoding) == PRISM_OK &&
        prism_shorten(&instruction, &encoding, own->address, &found)) {
        PrismExplainOptions options = {own->mode, syntax, own->address, .default_rel = own->default_rel,
                                       .assembler = own->assembler};
        memcpy(options.symbols, own->symbols, sizeof options.symbols);
        g_autoptr(PrismExplanation) other = prism_explain(found.encoding.bytes, found.encoding.length, &options);
        *shorter = g_strdup(other->text);
        *saving = own->length - other->length;
    }
    return g_strdup(own->text);
}

char *prism_size_example_place(const PrismSizeReport *report, const PrismSizeExample *example)
{
    if (report->program)
        return prism_lines_describe(report->program->source,
                                    prism_lines_outside_macros(report->program->source, example->line), 0);
    const PrismBinaryFunction *function = prism_binary_function_at(report->binary, example->address);
    g_autofree char *address = g_strdup_printf("0x%" G_GINT64_MODIFIER "x", example->address);
    g_autofree char *name = function ? prism_readable_name(function->name) : NULL;
    /* Translators: an address, and the function that holds it. */
    return name ? g_strdup_printf(_("%s in %s"), address, name) : g_steal_pointer(&address);
}

typedef struct {
    const PrismSizeReport *report;
    PrismSyntax syntax;
    GArray *rows;
    const char *heading; /* for the next row */
} RowList;

/* Takes the strings. */
static PrismSizeRow *add_row(RowList *list, char *subject, char *amount, const PrismSizeExample *example)
{
    PrismSizeRow row = {g_steal_pointer(&list->heading),
                        subject,
                        false,
                        amount,
                        example ? prism_size_example_place(list->report, example) : g_strdup(""),
                        example != NULL,
                        example != NULL,
                        example ? example->address : 0};
    g_array_append_val(list->rows, row);
    return &g_array_index(list->rows, PrismSizeRow, list->rows->len - 1);
}

static void add_shorter(RowList *list)
{
    const GArray *groups = list->report->shorter;
    unsigned others = list->report->totals.shortenable, their_savings = list->report->totals.savings;
    list->heading = _("Could be shorter, by");
    for (unsigned i = 0; i < MIN(groups->len, MOST_ROWS); i++) {
        const PrismSizeGroup *group = &g_array_index(groups, PrismSizeGroup, i);
        unsigned shown = group->count == group->example_count ? group->count : 1, saving = 0;
        for (unsigned n = 0; n < shown; n++) {
            g_autofree char *shorter = NULL;
            g_autofree char *text =
                prism_size_example_text(list->report, &group->examples[n], list->syntax, &shorter, &saving);
            add_row(list, g_strjoin(" → ", text, shorter, NULL), count_bytes(saving), &group->examples[n]);
        }
        unsigned rest = group->count - shown;
        if (rest > 0)
            add_row(list, g_strdup_printf(ngettext("and %'u more like it", "and %'u more like it", rest), rest),
                    count_bytes(group->bytes - saving), NULL)
                ->is_remark = true;
        others -= group->count;
        their_savings -= group->bytes;
    }
    if (others > 0)
        add_row(list, g_strdup_printf(ngettext("and %'u other", "and %'u others", others), others),
                count_bytes(their_savings), NULL)
            ->is_remark = true;
}

static void add_commonest(RowList *list)
{
    const GArray *groups = list->report->commonest;
    list->heading = _("The commonest");
    for (unsigned i = 0; i < MIN(groups->len, MOST_ROWS); i++) {
        const PrismSizeGroup *group = &g_array_index(groups, PrismSizeGroup, i);
        PrismSizeRow *row = add_row(list, g_strdup(group->name), count_bytes(group->bytes), NULL);
        g_free(row->place);
        row->place = g_strdup_printf(ngettext("%'u time", "%'u times", group->count), group->count);
    }
}

static void add_longest(RowList *list)
{
    const GArray *examples = list->report->longest;
    list->heading = _("The longest");
    for (unsigned i = 0; i < examples->len; i++) {
        const PrismSizeExample *example = &g_array_index(examples, PrismSizeExample, i);
        add_row(list, prism_size_example_text(list->report, example, list->syntax, NULL, NULL),
                count_bytes(example->length), example);
    }
}

static void add_features(RowList *list)
{
    const GArray *groups = list->report->features;
    list->heading = _("Features that it needs, and where first");
    for (unsigned i = 0; i < groups->len; i++) {
        const PrismSizeGroup *group = &g_array_index(groups, PrismSizeGroup, i);
        g_autofree char *text = prism_size_example_text(list->report, group->examples, list->syntax, NULL, NULL);
        add_row(list, g_strjoin(": ", group->name, text, NULL), count_instructions(group->count), group->examples);
    }
}

static int by_size(gconstpointer a, gconstpointer b)
{
    uint32_t one = (*(const PrismSizeFunction *const *)a)->totals.bytes;
    uint32_t other = (*(const PrismSizeFunction *const *)b)->totals.bytes;
    return (one < other) - (one > other);
}

static void add_functions(RowList *list)
{
    const GArray *functions = list->report->functions;
    g_autoptr(GPtrArray) largest = g_ptr_array_sized_new(functions->len);
    for (unsigned i = 0; i < functions->len; i++)
        g_ptr_array_add(largest, &g_array_index(functions, PrismSizeFunction, i));
    g_ptr_array_sort(largest, by_size);
    list->heading = _("The largest functions");
    for (unsigned i = 0; largest->len > 1 && i < MIN(largest->len, MOST_ROWS); i++) {
        const PrismSizeFunction *function = largest->pdata[i];
        PrismSizeRow *row =
            add_row(list, prism_readable_name(function->name), count_bytes(function->totals.bytes), NULL);
        g_free(row->place);
        row->place = count_instructions(function->totals.instructions);
        row->has_address = true;
        row->address = function->address;
    }
}

static void clear_row(gpointer data)
{
    PrismSizeRow *row = data;
    g_free(row->subject);
    g_free(row->amount);
    g_free(row->place);
}

GArray *prism_size_rows(const PrismSizeReport *report, PrismSyntax syntax)
{
    RowList list = {report, syntax, g_array_new(FALSE, FALSE, sizeof(PrismSizeRow))};
    g_array_set_clear_func(list.rows, clear_row);
    add_shorter(&list);
    add_commonest(&list);
    add_longest(&list);
    add_features(&list);
    add_functions(&list);
    return list.rows;
}
