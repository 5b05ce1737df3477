#include "figure/subjects/code/excerpt.h"
#include "document/functions.h"
#include "figure/subjects/code/source-text.h"
#include "figure/subjects/sketch.h"
#include "program/outline.h"

#include <glib/gi18n-lib.h>

#define LABEL_LETTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_."
#define MOST_NAMES_TOLD 8

static bool refuse_symbol(const char *symbol, const PrismProgram *program, GError **error)
{
    g_autoptr(GArray) functions = prism_source_functions(program);
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < MIN(functions->len, MOST_NAMES_TOLD); i++)
        g_string_append_printf(names, i ? ", %s" : "%s", g_array_index(functions, PrismName, i).name);
    g_string_append(names, functions->len > MOST_NAMES_TOLD ? ", …" : "");
    if (functions->len == 0)
        return prism_sketch_refuse(error, _("No code has the label “%s”."), symbol);
    return prism_sketch_refuse(error, _("No code has the label “%s”. The functions are: %s."), symbol, names->str);
}

/* The lines that stand beside its label, in the text or in an included file, as far as its last instruction. */
static bool add_function(GArray *lines, const char *symbol, const PrismProgram *program, GError **error)
{
    PrismName name;
    unsigned end;
    if (!prism_source_function_extent(program, symbol, &name, &end))
        return refuse_symbol(symbol, program, error);
    unsigned first = prism_outline_as_written(program, name.line), parent = prism_outline_parent(program, first);
    unsigned length = 0;
    for (unsigned position = program->lines[first].position; position < end; position++) {
        unsigned line = program->source->sequence[position];
        const PrismLine *record = &program->lines[line];
        bool is_elsewhere = line != first && record->section != program->lines[name.line].section;
        if (prism_outline_parent(program, line) != parent || (is_elsewhere && record->kind != PRISM_LINE_DIRECTIVE))
            continue;
        g_array_append_val(lines, line);
        length = record->kind == PRISM_LINE_INSTRUCTION || prism_program_line_may_be_code(program, line) ? lines->len
                                                                                                         : length;
    }
    g_array_set_size(lines, length);
    return true;
}

static bool add_range(GArray *lines, PrismStretch range, const PrismProgram *program, GError **error)
{
    unsigned count =
        program->line_count - (program->text_length > 0 && program->text[program->text_length - 1] == '\n');
    if (range.first > count || (range.end != PRISM_TO_THE_END && range.end > count + 1))
        return prism_sketch_refuse(
            error,
            g_dngettext(GETTEXT_PACKAGE, "The program has only %u line.", "The program has only %u lines.", count),
            count);
    for (unsigned line = MAX(range.first, 1) - 1; line < (range.end ? MIN(range.end - 1, count) : count); line++)
        g_array_append_val(lines, line);
    return true;
}

static bool is_loaded(const PrismProgram *program, unsigned line)
{
    unsigned section = program->lines[line].section;
    return program->is_records || section >= program->section_count || program->sections[section].loaded;
}

/* The names such as .L3 that lines with bytes use. */
static GHashTable *find_used_labels(const GArray *lines, const PrismProgram *program)
{
    GHashTable *used = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < lines->len; i++) {
        unsigned line = g_array_index(lines, unsigned, i);
        size_t length;
        const char *at = prism_program_line_text(program, line, &length), *end = at + length;
        while (program->lines[line].size > 0 && is_loaded(program, line) && (at = g_strstr_len(at, end - at, ".L"))) {
            size_t size = MIN(strspn(at, LABEL_LETTERS), (size_t)(end - at));
            g_hash_table_add(used, g_strndup(at, size));
            at += size;
        }
    }
    return used;
}

/* Compilers write many labels such as .LFB0 for the debugger alone. */
static bool is_worth_showing(const PrismProgram *program, unsigned line, GHashTable *used)
{
    const PrismLine *record = &program->lines[line];
    if (!is_loaded(program, line) || record->flags & PRISM_LINE_SET_ASIDE)
        return false;
    if (record->size > 0)
        return true;
    if (program->is_records) {
        g_autofree char *text = g_strchug(prism_source_text(program, line, true, &(size_t){0}));
        return *text != '.' || strchr(text, ':');
    }
    PrismLineParts parts = prism_program_line_parts(program, line);
    const char *text = prism_program_line_text(program, line, &(size_t){0});
    /* MASM opens a block of comment with a directive. */
    if (parts.label_end == parts.label_start)
        return parts.statement_end == parts.statement_start ||
               g_ascii_strncasecmp(text + parts.statement_start, "comment ", 8) == 0;
    g_autofree char *label = g_strndup(text + parts.label_start, parts.label_end - parts.label_start);
    bool is_numbered = g_str_has_prefix(label, ".L") && g_ascii_isdigit(label[strlen(label) - 1]);
    return !is_numbered || g_hash_table_contains(used, label);
}

static bool is_blank(const PrismProgram *program, unsigned line)
{
    g_autofree char *text = program->lines[line].size ? NULL : prism_source_text(program, line, true, &(size_t){0});
    return text && !*text;
}

/* One blank line is kept of several, and none at either end. */
static void thin_out(GArray *lines, const PrismProgram *program, bool keeps_directives)
{
    g_autoptr(GHashTable) used = find_used_labels(lines, program);
    unsigned *all = (unsigned *)lines->data, kept = 0, length = 0;
    for (guint i = 0; i < lines->len; i++) {
        if (!keeps_directives && !is_worth_showing(program, all[i], used))
            continue;
        bool has_text = !is_blank(program, all[i]);
        if (has_text || (kept > 0 && kept == length))
            all[kept++] = all[i];
        length = has_text ? kept : length;
    }
    g_array_set_size(lines, length);
}

static bool has_bytes(const GArray *lines, const PrismProgram *program)
{
    for (guint i = 0; i < lines->len; i++) {
        if (program->lines[g_array_index(lines, unsigned, i)].size > 0)
            return true;
    }
    return false;
}

GArray *prism_figure_lines(const PrismFigure *figure, const PrismProgram *program, GError **error)
{
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(unsigned));
    if (figure->symbol && !figure->lines.end ? !add_function(lines, figure->symbol, program, error)
                                             : !add_range(lines, figure->lines, program, error))
        return NULL;
    thin_out(lines, program, figure->keeps_directives);
    unsigned most = figure->detail == PRISM_DETAIL_BYTES ? PRISM_MOST_LISTED_LINES : PRISM_MOST_DETAILED_LINES;
    if (lines->len > most)
        prism_sketch_refuse(error, _("With this much detail, a figure holds at most %u lines of a program."), most);
    else if (!has_bytes(lines, program))
        prism_sketch_refuse(error, figure->symbol || figure->lines.end ? _("These lines have no bytes to draw.")
                                                                       : _("The program has no bytes to draw."));
    else
        return g_steal_pointer(&lines);
    return NULL;
}

unsigned prism_figure_row_of(const GArray *lines, unsigned line)
{
    unsigned low = 0, high = lines->len;
    while (low < high) {
        unsigned middle = (low + high) / 2;
        if (g_array_index(lines, unsigned, middle) < line)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
