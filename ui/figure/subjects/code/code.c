/* A program, a function or some lines: as a listing, or with a card for each instruction. */
#include "document/explain.h"
#include "figure/subjects/code/branch-lanes.h"
#include "figure/subjects/code/byte-rows.h"
#include "figure/subjects/code/excerpt.h"
#include "figure/subjects/code/source-text.h"
#include "program/outline.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define WIDEST_LISTING 860
#define MOST_ON_A_LINE 16
#define CARD_GAP 22
/* Labels and comments go on one page with what follows them, unless they are higher than this. */
#define HIGHEST_HEADING 100

static char *part_of(const PrismProgram *program, unsigned line, unsigned start, unsigned end)
{
    return g_strndup(prism_program_line_text(program, line, &(size_t){0}) + start, end - start);
}

/* The card has the instruction, so only its label goes above it, and its comment beside it. */
static PrismScene *own_card(const PrismByteRows *rows, unsigned line, PrismCard card, double *middle)
{
    const PrismProgram *program = rows->sketch->program;
    PrismScene *row = prism_scene_new(&rows->sketch->figure->look);
    PrismLineParts parts = prism_program_line_parts(program, line);
    PrismEmphasis emphasis = prism_callouts_find(rows->sketch->callouts, line, "");
    size_t comment;
    g_autofree char *text = prism_source_text(program, line, true, &comment);
    if (parts.label_end > parts.label_start) {
        g_autofree char *name = part_of(program, line, parts.label_start, parts.label_end);
        g_autofree char *label = g_strconcat(name, ":", NULL), *clean = prism_text_clean(label);
        prism_scene_take(row, prism_source_layout(clean, strlen(clean), card.width, &row->look), rows->source_x, 2);
        g_string_append_printf(row->description, "%s\n", clean);
    }
    card.remark = text[comment] ? text + comment : NULL;
    card.remark_color = row->palette->dim;
    card.badges[0] |= emphasis.badges;
    card.lit.fields |= emphasis.is_outlined ? UINT32_MAX : 0;
    *middle = row->height + PRISM_BYTE_ROW_MIDDLE;
    prism_scene_take(row, prism_card_layout(&card, &row->look), rows->source_x, row->height);
    if (card.remark)
        g_string_append_printf(row->description, "%s\n", card.remark);
    row->height += CARD_GAP;
    return row;
}

static PrismCard card_of(const PrismByteRows *rows, unsigned line, const PrismExplanation *explanation)
{
    PrismCard card = prism_sketch_card(rows->sketch, explanation, line);
    card.width = rows->width - rows->source_x;
    card.hides_distance = true;
    return card;
}

static PrismScene *card_row(const PrismByteRows *rows, unsigned line, double *middle)
{
    const PrismProgram *program = rows->sketch->program;
    g_autoptr(GPtrArray) explanations =
        prism_document_explain(program, line, rows->sketch->figure->syntax, MOST_ON_A_LINE);
    if (explanations->len == 1 && program->lines[line].kind == PRISM_LINE_INSTRUCTION &&
        !prism_outline_is_call(program, line))
        return own_card(rows, line, card_of(rows, line, explanations->pdata[0]), middle);

    PrismScene *row = prism_byte_row_layout(rows, line);
    for (guint i = 0; i < explanations->len; i++) {
        PrismCard card = card_of(rows, line, explanations->pdata[i]);
        prism_scene_take(row, prism_card_layout(&card, &row->look), rows->source_x, ceil(row->height) + 6);
        row->height += CARD_GAP - 6;
    }
    return row;
}

static void add_rows(const PrismByteRows *rows, const GArray *lines, const PrismBranchLanes *lanes)
{
    PrismSketch *sketch = rows->sketch;
    PrismScene *block = NULL;
    for (guint i = 0; i < lines->len; i++) {
        unsigned line = g_array_index(lines, unsigned, i);
        double middle = PRISM_BYTE_ROW_MIDDLE;
        PrismScene *row = sketch->figure->detail == PRISM_DETAIL_BYTES ? prism_byte_row_layout(rows, line)
                                                                       : card_row(rows, line, &middle);
        if (lanes->width > 0)
            prism_branch_lanes_draw(lanes, i, row, rows->lanes_x, middle);
        g_string_truncate(row->title, 0);
        if (block)
            prism_scene_take(block, row, 0, block->height);
        else
            g_ptr_array_add(sketch->blocks, block = row);
        block = sketch->program->lines[line].size > 0 || block->height > HIGHEST_HEADING ? NULL : block;
    }
}

/* The directive that names the mode is not shown, so the key does. */
static void add_key(const PrismByteRows *rows, const GArray *lines, unsigned left_out)
{
    PrismSketch *sketch = rows->sketch;
    PrismScene *key = sketch->figure->detail == PRISM_DETAIL_BYTES ? prism_byte_rows_legend(rows)
                                                                   : prism_scene_new(&sketch->figure->look);
    unsigned modes = 0;
    for (guint i = 0; i < lines->len; i++) {
        const PrismLine *record = &sketch->program->lines[g_array_index(lines, unsigned, i)];
        modes |= record->kind == PRISM_LINE_INSTRUCTION ? record->mode : 0;
    }
    g_autoptr(GString) words = g_string_new(NULL);
    if (modes == PRISM_MODE_16 || modes == PRISM_MODE_32)
        g_string_append_printf(words, _("This is %u-bit code."), modes);
    if (left_out) {
        g_string_append(words, words->len ? " " : "");
        g_string_append_printf(words,
                               g_dngettext(GETTEXT_PACKAGE, "There is no room for the arrow of %u long branch.",
                                           "There is no room for the arrows of %u long branches.", left_out),
                               left_out);
    }
    if (words->len) {
        PrismRect line = {0, key->height ? key->height + 4 : 0, rows->width, 18};
        prism_scene_paragraph(key, (PrismPen){PRISM_FACE_SANS, 12, key->palette->dim}, line, words->str);
        g_string_append_printf(key->description, "%s\n", words->str);
    }
    PrismScene *last = sketch->blocks->pdata[sketch->blocks->len - 1];
    prism_scene_take(last, key, 0, last->height + (key->height ? 10 : 0));
}

bool prism_sketch_program(PrismSketch *sketch, GError **error)
{
    const PrismFigure *figure = sketch->figure;
    g_autoptr(GArray) lines = prism_figure_lines(figure, sketch->program, error);
    if (!lines)
        return false;
    double width = prism_figure_inner_width(figure, WIDEST_LISTING);
    g_auto(PrismBranchLanes) lanes = {0};
    if (!figure->hides_arrows)
        lanes = prism_branch_lanes_plan(sketch->program, lines, width / 5);
    PrismByteRows rows = prism_byte_rows_plan(sketch, lines, width, lanes.width, figure->detail != PRISM_DETAIL_BYTES);
    sketch->gap = 0;
    add_rows(&rows, lines, &lanes);
    add_key(&rows, lines, lanes.left_out);

    GString *title = ((PrismScene *)sketch->blocks->pdata[0])->title;
    g_autofree char *symbol = figure->symbol ? prism_text_clean(figure->symbol) : NULL;
    if (symbol)
        g_string_printf(title, _("The function %s and its bytes"), symbol);
    else
        g_string_assign(title, _("A program and its bytes"));
    return true;
}
