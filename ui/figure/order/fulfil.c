#include "figure/order/fulfil.h"
#include "document/explain.h"
#include "document/figure-block.h"
#include "explain/explain.h"
#include "figure/order/recording.h"
#include "formats/compiled/compiled.h"
#include "formats/hex.h"
#include "program/outline.h"
#include "stencil/stencil.h"

#include <glib/gi18n-lib.h>

static PrismProgram *assemble_hex(GBytes *contents, const PrismDocumentOptions *options, GError **error)
{
    g_auto(PrismDiagnostic) refusal = {0};
    g_autoptr(GByteArray) bytes = prism_hex_read(g_bytes_get_data(contents, NULL), -1, NULL, &refusal);
    g_auto(PrismDocument) document = {0};
    if (!bytes)
        prism_sketch_refuse(error, "%s", refusal.message);
    else if (prism_document_open(&document, contents, NULL, options, error))
        return prism_document_assemble(document.text, options);
    g_prefix_error(error, "--hex: ");
    return NULL;
}

static bool assemble(PrismFigureOrder *order, const char *text, GError **error)
{
    PrismDocumentOptions options = order->common.document;
    /* What is run must be whole, and is read as a file would be. */
    options.program.allow_unknown = options.program.keep_mode = !order->step;
    g_autoptr(GBytes) contents = g_bytes_new_take(g_strdup(text), strlen(text));
    g_clear_pointer(&order->program, prism_program_unref);
    order->program = order->hex ? assemble_hex(contents, &options, error) : prism_document_assemble(contents, &options);
    return order->program != NULL;
}

/* A blank format is named by a word, by a form, or by an instruction of that form. A misspelt form may assemble, with
 * its terms as unknown symbols. */
static bool names_stencil(const PrismFigureOrder *order)
{
    g_autoptr(GPtrArray) stencils = prism_stencils_named(order->text, PRISM_MODE_64);
    bool is_instruction = order->program->error_count == 0 && order->program->sections[0].size > 0;
    for (unsigned line = 0; line < order->program->line_count; line++)
        is_instruction &= !(order->program->lines[line].flags & PRISM_LINE_HAS_PLACEHOLDER);
    return stencils->len > 0 || !is_instruction;
}

bool prism_figure_order_assemble(PrismFigureOrder *order, GError **error)
{
    if (!assemble(order, order->text ? order->text : "", error))
        return false;
    if (order->figure.subject != PRISM_FIGURE_FORMAT || !order->text || order->hex || order->line ||
        !names_stencil(order))
        return true;
    order->figure.stencil = order->text;
    return assemble(order, "", error);
}

PrismStretch prism_figure_lines_before(const PrismProgram *program, uint64_t end)
{
    unsigned last = end ? prism_program_line_at(program, end - 1) : PRISM_NO_LINE;
    return (PrismStretch){1, last < program->line_count ? last + 2 : PRISM_TO_THE_END};
}

bool prism_figure_order_open(PrismFigureOrder *order, GBytes *contents, const char *name, GError **error)
{
    PrismDocumentOptions options = order->common.document;
    bool is_compiled = prism_compiled_recognize(g_bytes_get_data(contents, NULL), g_bytes_get_size(contents));
    if (is_compiled && order->figure.subject == PRISM_FIGURE_SIZE) {
        order->figure.binary = prism_compiled_read(contents, options.program.mode, error);
        order->program = prism_program_assemble("", 0, NULL);
        return order->figure.binary != NULL;
    }
    options.symbol = is_compiled ? order->symbol : NULL;
    g_auto(PrismDocument) document = {0};
    if (!prism_document_open(&document, contents, name, &options, error))
        return false;
    options.program.charset = document.charset;
    order->program = prism_document_assemble(document.text, &options);
    if (options.symbol)
        order->figure.lines = prism_figure_lines_before(order->program, document.function_end);
    return true;
}

bool prism_figure_order_is_spoilt(const PrismFigureOrder *order)
{
    const PrismProgram *program = order->program;
    unsigned line = order->line - 1U;
    return line < program->line_count ? program->lines[line].flags & PRISM_LINE_HAS_ERROR : program->error_count > 0;
}

/* A line of the disassembly may hold only the first of the bytes that show what is wrong. */
static bool refuse_bytes(const PrismFigureOrder *order, unsigned line, const char *problem, GError **error)
{
    const PrismProgram *program = order->program;
    const PrismLine *record = &program->lines[line];
    PrismExplainOptions options = {record->mode, order->figure.syntax, prism_program_line_address(program, line)};
    size_t left = program->sections[record->section].size - record->offset;
    g_autoptr(PrismExplanation) whole = prism_explain(prism_program_line_bytes(program, line), left, &options);
    return prism_sketch_refuse(error, "%s", whole->problem ? whole->problem : problem);
}

/* Takes the first instruction's line, and counts as far as two. Bytes given as hex must all be instructions. */
static bool find_instructions(PrismFigureOrder *order, unsigned *found, GError **error)
{
    bool checks_bytes = order->hex && order->text;
    for (unsigned line = 0; line < order->program->line_count && (*found < 2 || checks_bytes); line++) {
        g_autoptr(GPtrArray) explanations = prism_document_explain(order->program, line, order->figure.syntax, 2);
        const PrismExplanation *first = explanations->len > 0 ? explanations->pdata[0] : NULL;
        if (checks_bytes && first && first->problem)
            return refuse_bytes(order, line, first->problem, error);
        if (first && *found == 0)
            order->figure.line = line;
        *found += explanations->len;
    }
    return true;
}

static bool choose_part(PrismFigureOrder *order, GError **error)
{
    PrismFigure *figure = &order->figure;
    figure->line = figure->line < order->program->line_count ? figure->line : PRISM_NO_LINE;
    if (!order->part)
        return true;
    g_autoptr(GArray) parts =
        order->line && figure->line != PRISM_NO_LINE ? prism_outline_statements(order->program, figure->line) : NULL;
    if (!parts || order->part - 1U >= parts->len)
        return prism_figure_misuse(error, _("--part needs a --line that expands into that many lines with bytes"));
    figure->line = g_array_index(parts, unsigned, order->part - 1);
    return true;
}

static PrismFigureSubject usual_subject(const PrismFigureOrder *order, unsigned found)
{
    if (order->step)
        return PRISM_FIGURE_MACHINE;
    if (order->from)
        return PRISM_FIGURE_READINGS;
    if (order->line || order->reveal)
        return PRISM_FIGURE_INSTRUCTION;
    return !order->text || found > 1 || order->symbol || order->lines ? PRISM_FIGURE_PROGRAM : PRISM_FIGURE_INSTRUCTION;
}

/* A few instructions that are typed in are worth their bits, and a function is not. */
static PrismDetail usual_detail(const PrismFigureOrder *order)
{
    bool is_snippet = order->figure.subject == PRISM_FIGURE_PROGRAM && order->text && !order->symbol && !order->lines;
    return is_snippet ? PRISM_DETAIL_BITS : prism_figure_usual_detail(&order->figure);
}

bool prism_figure_order_settle(PrismFigureOrder *order, GError **error)
{
    PrismFigure *figure = &order->figure;
    figure->syntax = order->common.syntax_given ? order->common.document.program.syntax : order->program->syntax;
    unsigned found = 0;
    if (!order->line && !find_instructions(order, &found, error))
        return false;
    if (!order->subject)
        figure->subject = usual_subject(order, found);
    bool needs_one =
        prism_subject_has(figure->subject, PRISM_NEEDS_INSTRUCTION) || figure->subject == PRISM_FIGURE_FORMAT;
    if (found > 1 && !order->step && needs_one)
        return prism_figure_misuse(error, _("there are several instructions; choose one with --line"));
    if (found > 1)
        figure->line = PRISM_NO_LINE;
    if (!order->detail)
        figure->detail = usual_detail(order);
    return choose_part(order, error);
}

bool prism_figure_order_run(PrismFigureOrder *order, GCancellable *cancellable, GError **error)
{
    if (!order->step || !prism_subject_has(order->figure.subject, PRISM_TAKES_STEPS))
        return true;
    order->figure.history = order->history =
        prism_figure_record(order->program, &order->call, order->figure.steps, cancellable, error);
    return order->history != NULL;
}

PrismFigureOrder *prism_figure_order_from_block(const char *contents, GError **error)
{
    g_auto(PrismFigureBlock) block = prism_figure_block_read(contents);
    g_autoptr(PrismFigureOrder) order = g_new0(PrismFigureOrder, 1);
    g_autoptr(GOptionContext) context = prism_figure_order_context(order, NULL, NULL, NULL);
    g_option_context_set_help_enabled(context, FALSE);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, "figure");
    g_strv_builder_addv(builder, (const char **)block.options);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    order->text = g_steal_pointer(&block.text);
    if (!g_option_context_parse_strv(context, &words, error) || !prism_figure_order_check(order, error) ||
        !prism_figure_order_assemble(order, error))
        return NULL;
    for (unsigned i = 0; prism_figure_order_is_spoilt(order) && i < order->program->problem_count; i++) {
        const PrismDiagnostic *problem = &order->program->problems[i].diagnostic;
        if (problem->severity == PRISM_SEVERITY_ERROR) {
            prism_sketch_refuse(error, "%s", problem->message);
            return NULL;
        }
    }
    return prism_figure_order_settle(order, error) ? g_steal_pointer(&order) : NULL;
}
