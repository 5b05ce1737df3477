#include "figure/pieces/listing.h"
#include "document/explain.h"
#include "figure/pieces/chips.h"

#include <glib/gi18n-lib.h>
#include <inttypes.h>
#include <math.h>

#define TEXT_SIZE 13
#define CHIP_SIZE 12
#define LINE_HEIGHT 20
#define COLUMN_GAP 14
#define TAB_WIDTH 8
/* Of one line, in bytes. What is left out is counted, or marked with an ellipsis. */
#define MOST_BYTES 32
#define MOST_TEXT 1000

/* The line with its tabs expanded, and where its comment starts in that. */
static char *shown_source(const PrismProgram *program, unsigned line, size_t *comment_start)
{
    size_t length;
    const char *text = prism_program_line_text(program, line, &length);
    const char *at = text, *end = text + length;
    /* A record's address and bytes have columns of their own. */
    const char *bar = program->is_records ? memchr(text, '|', length) : NULL;
    if (bar)
        at = bar + 1;
    while (end > at && g_ascii_isspace(end[-1]))
        end--;

    const char *comment = text + prism_program_line_parts(program, line).comment_start;
    if (bar) {
        const char *mark = memchr(at, '#', MAX(end - at, 0));
        comment = mark ? mark : end;
    }
    GString *shown = g_string_new(NULL);
    *comment_start = 0;
    for (unsigned column = 0; at < end && shown->len < MOST_TEXT; at = g_utf8_next_char(at)) {
        unsigned width = *at == '\t' ? TAB_WIDTH - column % TAB_WIDTH : 1;
        for (unsigned i = 0; i < width; i++)
            g_string_append_unichar(shown, g_ascii_iscntrl(*at) ? ' ' : g_utf8_get_char(at));
        column += width;
        if (at < comment)
            *comment_start = shown->len;
    }
    if (at < end)
        g_string_append(shown, "…");
    return g_string_free(shown, FALSE);
}

PrismScene *prism_source_layout(const PrismProgram *program, unsigned line, double width, const PrismLook *look)
{
    PrismScene *scene = prism_scene_new(look);
    size_t comment_start;
    g_autofree char *text = shown_source(program, line, &comment_start);
    PrismPen code_pen = {PRISM_FACE_MONO, TEXT_SIZE, scene->palette->ink};
    PrismPen comment_pen = {PRISM_FACE_MONO, TEXT_SIZE, scene->palette->dim};

    double top = 0, indent = 0;
    for (size_t start = 0; text[start]; top += LINE_HEIGHT) {
        size_t end = start + prism_scene_break(scene, code_pen, width - indent, text + start);
        size_t split = CLAMP(comment_start, start, end);
        g_autofree char *code = g_strndup(text + start, split - start);
        g_autofree char *comment = g_strndup(text + split, end - split);
        double x = indent + prism_scene_text(scene, code_pen, indent, top + LINE_HEIGHT / 2.0, code);
        prism_scene_text(scene, comment_pen, x, top + LINE_HEIGHT / 2.0, comment);
        if (*comment && x < 0.6 * width)
            indent = x; /* a comment goes on under its start */
        start = end + strspn(text + end, " ");
    }
    scene->height = MAX(top, LINE_HEIGHT / 2.0);
    g_string_append_printf(scene->description, "%s\n", text);
    return scene;
}

unsigned prism_listing_length(const PrismProgram *program)
{
    unsigned count = program->line_count;
    for (size_t length; count > 1; count--) {
        const char *text = prism_program_line_text(program, count - 1, &length);
        if (strspn(text, " \t") < length)
            break;
    }
    return count;
}

typedef struct {
    int address_digits;
    double chips_x, chips_width, source_x;
} Columns;

static PrismChips line_chips(const PrismProgram *program, unsigned line, PrismField fields[MOST_BYTES])
{
    const uint8_t *bytes = prism_program_line_bytes(program, line);
    return (PrismChips){bytes, fields, bytes ? prism_document_line_fields(program, line, fields, MOST_BYTES) : 0,
                        CHIP_SIZE};
}

static Columns plan_columns(const PrismProgram *program, double width, const PrismLook *look)
{
    g_autoptr(PrismScene) scene = prism_scene_new(look);
    uint64_t highest = 0xff;
    double widest = prism_chip_width(scene, 1, CHIP_SIZE);
    for (unsigned line = 0; line < program->line_count; line++) {
        PrismField fields[MOST_BYTES];
        PrismChips chips = line_chips(program, line, fields);
        /* Data wraps, so it asks for no more than eight bytes' room. */
        double most =
            program->lines[line].kind == PRISM_LINE_INSTRUCTION ? width : prism_chip_width(scene, 8, CHIP_SIZE);
        widest = MAX(widest, MIN(prism_chips_width(&chips, look), most));
        if (program->lines[line].size > 0)
            highest = MAX(highest, prism_program_line_address(program, line));
    }
    Columns columns = {(int)(g_bit_storage(highest) + 3) / 4};
    double digit = prism_scene_measure(scene, (PrismPen){PRISM_FACE_MONO, CHIP_SIZE}, "0");
    columns.chips_x = ceil(columns.address_digits * digit) + 10;
    columns.chips_width = MIN(widest, floor((width - columns.chips_x) * 0.45));
    columns.source_x = columns.chips_x + columns.chips_width + COLUMN_GAP;
    return columns;
}

static void add_bytes(PrismScene *row, const PrismProgram *program, unsigned line, const Columns *columns)
{
    g_autofree char *address =
        g_strdup_printf("%0*" PRIX64, columns->address_digits, prism_program_line_address(program, line));
    prism_scene_text(row, (PrismPen){PRISM_FACE_MONO, CHIP_SIZE, row->palette->dim}, 0, LINE_HEIGHT / 2.0, address);

    PrismField fields[MOST_BYTES];
    PrismChips chips = line_chips(program, line, fields);
    unsigned size = program->lines[line].size, shown = 0;
    PrismRect below = {columns->chips_x, 0, columns->chips_width, LINE_HEIGHT};
    if (chips.field_count > 0) {
        below.y = prism_chips_add(&chips, row, columns->chips_x, 0, columns->chips_width);
        shown = fields[chips.field_count - 1].offset + fields[chips.field_count - 1].size;
    }
    if (shown < size) {
        g_autofree char *count =
            g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u byte in all", "%u bytes in all", size), size);
        prism_scene_paragraph(row, (PrismPen){PRISM_FACE_SANS, 12, row->palette->dim}, below, count);
    }
    g_autofree char *digits = prism_hex(chips.bytes, shown, TRUE);
    g_string_append_printf(row->description, "%s: %s ", address, digits);
}

void prism_listing_layout(GPtrArray *blocks, const PrismProgram *program, double width, const PrismLook *look)
{
    Columns columns = plan_columns(program, width, look);
    for (unsigned line = 0, count = prism_listing_length(program); line < count; line++) {
        PrismScene *row = prism_scene_new(look);
        g_string_assign(row->title, _("A program and its bytes"));
        if (program->lines[line].size > 0)
            add_bytes(row, program, line, &columns);
        prism_scene_take(row, prism_source_layout(program, line, width - columns.source_x, look), columns.source_x, 0);
        g_ptr_array_add(blocks, row);
    }
}
