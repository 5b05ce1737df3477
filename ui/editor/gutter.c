#include "editor/gutter.h"

#include "document/explain.h"
#include "editor/colouring.h"
#include "explain/placeholder.h"
#include "figure/pieces/chips.h"
#include "model/walk.h"
#include "program/outline.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>
#include <math.h>

/* Widths, in sizes of a digit's font. */
#define MARK_WIDTH 1.2
#define DIGIT_WIDTH 0.61
#define GAP_WIDTH 0.7
#define LANE_WIDTH 0.5
#define ARROW_WIDTH 1.5
#define WIDEST_BYTE 2.1
#define BYTES_WIDTH 16.0
#define WIDE_BYTES_WIDTH 32.0

/* No more than this is ever in view. */
#define MOST_BYTES 32

PrismLook prism_gutter_look(void)
{
    AdwStyleManager *style = adw_style_manager_get_default();
    return (PrismLook){prism_style_for(adw_style_manager_get_dark(style), adw_style_manager_get_high_contrast(style))};
}

static double number_end(const PrismGutter *self)
{
    return round(self->size * (MARK_WIDTH + DIGIT_WIDTH * self->number_digits));
}

static double address_start(const PrismGutter *self)
{
    return number_end(self) + round(self->size * GAP_WIDTH);
}

static double bytes_start(const PrismGutter *self)
{
    if (self->address_digits == 0)
        return number_end(self);
    return address_start(self) + round(self->size * (DIGIT_WIDTH * self->address_digits + GAP_WIDTH));
}

static int lanes_width(const PrismGutter *self)
{
    return (PRISM_GUTTER_LANES - 1) * (int)round(self->size * LANE_WIDTH) + (int)(self->size / 3);
}

static double bytes_room(const PrismGutter *self)
{
    return self->width - lanes_width(self) - bytes_start(self);
}

double prism_gutter_lane_x(const PrismGutter *self, unsigned lane)
{
    return self->width - lane * round(self->size * LANE_WIDTH) - 0.5;
}

int prism_gutter_arrow_width(const PrismGutter *self)
{
    return (int)(self->size * ARROW_WIDTH);
}

static double font_size(GtkWidget *widget)
{
    const PangoFontDescription *font = pango_context_get_font_description(gtk_widget_get_pango_context(widget));
    double size = pango_font_description_get_size(font) / (double)PANGO_SCALE;
    return pango_font_description_get_size_is_absolute(font) ? size : size * 96 / 72;
}

static int count_address_digits(const PrismProgram *program)
{
    uint64_t highest = 0xff;
    for (unsigned i = 0; i < program->section_count; i++)
        if (program->sections[i].loaded)
            highest |= program->sections[i].address + MAX(program->sections[i].size, 1) - 1;
    return (64 - __builtin_clzll(highest) + 3) / 4;
}

/* Records show their own. */
static gboolean shows_bytes(const PrismGutter *self)
{
    return !prism_session_get_program(self->session)->is_records;
}

/* The width never depends on the bytes, or the text would jump sideways as it is typed. */
void prism_gutter_fit(PrismGutter *self, int editor_width)
{
    self->size = round(font_size(GTK_WIDGET(self->view)) * 0.85);
    self->number_digits = (int)log10(MAX(prism_session_get_line_count(self->session), 10)) + 1;
    self->address_digits = shows_bytes(self) ? count_address_digits(prism_session_get_program(self->session)) : 0;
    double start = bytes_start(self);
    double width = CLAMP(0.4 * editor_width, start + BYTES_WIDTH * self->size, start + WIDE_BYTES_WIDTH * self->size);
    self->width = (int)(shows_bytes(self) ? MAX(start, MIN(width, 0.47 * editor_width)) : start) + lanes_width(self);
}

/* While a long text is being assembled, the program still speaks for the lines that have not changed. */
static gboolean is_in_program(const PrismGutter *self, unsigned line)
{
    const PrismProgram *program = prism_session_get_program(self->session);
    if (!prism_session_get_busy(self->session))
        return line < program->source->count;
    if (line >= program->line_count)
        return FALSE;
    size_t length = 0;
    const char *assembled = prism_program_line_text(program, line, &length);
    g_autofree char *text = prism_session_dup_line(self->session, line);
    return strlen(text) == length && memcmp(text, assembled, length) == 0;
}

static gboolean is_folded(const PrismGutter *self, int line)
{
    return is_in_program(self, line) && !prism_session_is_unfolded(self->session, line);
}

gboolean prism_gutter_is_executing(const PrismGutter *self, int line)
{
    int executing = prism_session_get_executing_line(self->session);
    return executing == line || (executing >= 0 && is_folded(self, line) &&
                                 prism_outline_holds(prism_session_get_program(self->session), line, executing));
}

/* While the user steps, the arrow is at what runs next. What has just run keeps its tinted row. */
static gboolean is_next(const PrismGutter *self, int line)
{
    PrismWalk *walk = prism_session_get_walk(self->session);
    int next = prism_walk_get_next_line(walk);
    if (next < 0)
        return !prism_walk_is_under_way(walk) && prism_gutter_is_executing(self, line);
    return next == line ||
           (is_folded(self, line) && prism_outline_holds(prism_session_get_program(self->session), line, next));
}

static void draw_marks(const PrismGutter *self, cairo_t *cr, int line, double middle)
{
    double x = self->size * MARK_WIDTH / 2, radius = self->size * 0.4;
    if (is_folded(self, line) && prism_session_has_breakpoint_under(self->session, line)) {
        gdk_cairo_set_source_rgba(cr, &PRISM_COLOR_ERROR);
        cairo_set_line_width(cr, radius / 3);
        cairo_arc(cr, x, middle, radius * 5 / 6, 0, 2 * G_PI);
        cairo_stroke(cr);
    }
    if (prism_session_has_breakpoint(self->session, line)) {
        gdk_cairo_set_source_rgba(cr, &PRISM_COLOR_ERROR);
        cairo_arc(cr, x, middle, radius, 0, 2 * G_PI);
        cairo_fill(cr);
        radius *= 0.6;
        cairo_set_source_rgb(cr, 1, 1, 1);
    } else {
        gdk_cairo_set_source_rgba(cr, &PRISM_COLOR_EXECUTING);
    }
    if (is_next(self, line)) {
        cairo_move_to(cr, x - radius * 0.7, middle - radius);
        cairo_line_to(cr, x + radius, middle);
        cairo_line_to(cr, x - radius * 0.7, middle + radius);
        cairo_fill(cr);
    }
}

static void add_problem(const PrismGutter *self, PrismScene *scene, double middle)
{
    double height = prism_chips_height(self->size);
    PrismPen pen = {PRISM_FACE_BOLD, self->size, 0xffffff};
    double width = prism_scene_measure(scene, pen, _("Error")) + self->size;
    PrismRect chip = {bytes_start(self), round(middle - height / 2), width, height};
    prism_scene_fill(scene, chip, self->size / 3, 0xc01c28);
    prism_scene_center(scene, pen, chip, _("Error"));
}

/* Bytes go on further rows where the line has the height. Failing that they are set smaller. NULL if none fits. */
static PrismScene *fit_chips(const PrismGutter *self, PrismChips chips, PrismGutterRow row)
{
    PrismLook look = prism_gutter_look();
    double x = bytes_start(self);
    for (; chips.size >= 0.74 * self->size; chips.size--) {
        g_autoptr(PrismScene) scene = prism_scene_new(&look);
        double top = round(row.middle - prism_chips_height(chips.size) / 2);
        if (top + prism_chips_add(&chips, scene, x, top, bytes_room(self)) <= MAX(row.bottom, row.middle + self->size))
            return g_steal_pointer(&scene);
    }
    return NULL;
}

static PrismChips chips_of(const PrismGutter *self, const PrismProgram *program, unsigned line, PrismField *fields)
{
    unsigned count = prism_document_line_fields(program, line, fields, MOST_BYTES);
    return (PrismChips){prism_program_line_bytes(program, line), fields, count, self->size};
}

void prism_gutter_draw_chips(const PrismGutter *self, cairo_t *cr, const PrismProgram *program, unsigned line,
                             PrismGutterRow row)
{
    PrismLook look = prism_gutter_look();
    PrismField fields[MOST_BYTES];
    PrismChips chips = chips_of(self, program, line, fields);
    bool wraps = program->lines[line].size <= MOST_BYTES && !prism_outline_is_call(program, line);
    g_autoptr(PrismScene) scene = wraps ? fit_chips(self, chips, row) : NULL;
    double x = bytes_start(self), top = round(row.middle - prism_chips_height(chips.size) / 2);
    if (scene)
        prism_scene_draw(scene, cr);
    else
        prism_chips_draw(&chips, &look, cr, x, top, bytes_room(self));
}

int prism_gutter_missing_height(const PrismGutter *self, unsigned line, PrismGutterRow row)
{
    const PrismProgram *program = prism_session_get_program(self->session);
    if (!shows_bytes(self) || !is_in_program(self, line) || !prism_program_line_bytes(program, line))
        return 0;
    /* Measuring is slow, and most lines plainly fit. */
    double room = bytes_room(self);
    unsigned size = program->lines[line].size;
    if (size > PRISM_MAX_LENGTH || size * WIDEST_BYTE * self->size <= room || prism_outline_is_call(program, line))
        return 0;

    PrismLook look = prism_gutter_look();
    PrismField fields[MOST_BYTES];
    PrismChips chips = chips_of(self, program, line, fields);
    g_autoptr(PrismScene) scene = fit_chips(self, chips, row);
    if (scene)
        return 0;
    scene = prism_scene_new(&look);
    double top = row.middle - prism_chips_height(chips.size) / 2;
    return (int)ceil(top + prism_chips_add(&chips, scene, 0, 0, room) - row.bottom) + 2;
}

static void draw_bytes(const PrismGutter *self, cairo_t *cr, const PrismLook *look, unsigned line, PrismGutterRow row)
{
    double middle = row.middle;
    const PrismProgram *program = prism_session_get_program(self->session);
    g_autoptr(PrismScene) scene = prism_scene_new(look);
    PrismPen dim = {PRISM_FACE_MONO, self->size, scene->palette->dim};
    unsigned size = program->lines[line].size;

    if (program->lines[line].flags & PRISM_LINE_HAS_ERROR) {
        add_problem(self, scene, middle);
    } else if (program->lines[line].flags & PRISM_LINE_SKIPPED) {
        PrismLineParts parts = prism_program_line_parts(program, line);
        if (parts.statement_end > parts.statement_start)
            prism_scene_text(scene, (PrismPen){PRISM_FACE_SANS, self->size, dim.color}, bytes_start(self), middle,
                             _("skipped"));
    } else if (prism_program_line_bytes(program, line) && is_folded(self, (int)line)) {
        prism_gutter_draw_chips(self, cr, program, line, row);
    } else if (size > 0) {
        g_autofree char *text = g_strdup_printf(ngettext("%u byte", "%u bytes", size), size);
        prism_scene_text(scene, (PrismPen){PRISM_FACE_SANS, self->size, dim.color}, bytes_start(self), middle, text);
    }
    if (size > 0) {
        char address[17];
        g_snprintf(address, sizeof address, "%0*" G_GINT64_MODIFIER "X", self->address_digits,
                   prism_program_line_address(program, line));
        prism_scene_text(scene, dim, address_start(self), middle, address);
    }
    prism_scene_draw(scene, cr);
}

/* Fainter than the address, so that the two are not read as one. */
static void draw_number(const PrismGutter *self, cairo_t *cr, const PrismLook *look, int line, double middle)
{
    g_autoptr(PrismScene) scene = prism_scene_new(look);
    const PrismPalette *palette = scene->palette;
    PrismColor faint =
        palette->edge == PRISM_NO_COLOR ? prism_color_mix(palette->dim, palette->paper, 0.75) : palette->dim;
    PrismPen pen = {PRISM_FACE_MONO, self->size,
                    line == prism_session_get_current_line(self->session) ? palette->ink : faint};
    char number[12];
    g_snprintf(number, sizeof number, "%d", line + 1);
    prism_scene_text(scene, pen, number_end(self) - prism_scene_measure(scene, pen, number), middle, number);
    prism_scene_draw(scene, cr);
}

static gboolean has_arrow(const PrismGutter *self, int line)
{
    return is_in_program(self, line) && prism_outline_has_children(prism_session_get_program(self->session), line);
}

/* Faint for a line that only has names replaced, as most have in some programs. */
static void draw_arrow(const PrismGutter *self, cairo_t *cr, int line, double x, double middle)
{
    PrismColor ink = prism_palette(prism_gutter_look().style)->ink;
    double reach = self->size * 0.3;
    cairo_save(cr);
    cairo_translate(cr, x, middle);
    cairo_rotate(cr, is_folded(self, line) ? 0 : G_PI / 2);
    cairo_move_to(cr, -reach / 2, -reach);
    cairo_line_to(cr, reach / 2, 0);
    cairo_line_to(cr, -reach / 2, reach);
    cairo_set_source_rgba(cr, (ink >> 16) / 255.0, (ink >> 8 & 0xff) / 255.0, (ink & 0xff) / 255.0,
                          prism_outline_is_call(prism_session_get_program(self->session), line) ? 0.8 : 0.35);
    cairo_set_line_width(cr, self->size / 7);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_stroke(cr);
    cairo_restore(cr);
}

void prism_gutter_draw_line(const PrismGutter *self, cairo_t *cr, int line, PrismGutterRow row, int text_x)
{
    PrismLook look = prism_gutter_look();
    draw_marks(self, cr, line, row.middle);
    if (line < prism_session_get_line_count(self->session))
        draw_number(self, cr, &look, line, row.middle);
    if (shows_bytes(self) && is_in_program(self, line))
        draw_bytes(self, cr, &look, line, row);
    if (has_arrow(self, line))
        draw_arrow(self, cr, line, text_x - prism_gutter_arrow_width(self) / 2.0, row.middle);
}

static void snapshot_line(const PrismGutter *self, GtkSnapshot *snapshot, const GtkTextIter *start)
{
    int line = gtk_text_iter_get_line(start);
    GdkRectangle first_row;
    gtk_text_view_get_iter_location(self->view, start, &first_row);
    int top = 0, height = 0;
    gtk_text_view_get_line_yrange(self->view, start, &top, &height);
    PrismGutterRow row = {first_row.y + first_row.height / 2.0, top + MIN(height, MOST_BYTES * self->size)};
    int text_x = self->width + prism_gutter_arrow_width(self);
    cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &GRAPHENE_RECT_INIT(0, top - 2, text_x, row.bottom - top + 4));
    prism_gutter_draw_line(self, cr, line, row, text_x);
    cairo_destroy(cr);
}

PrismLineRange prism_gutter_lines_in_view(const PrismGutter *self)
{
    GdkRectangle visible;
    GtkTextIter start, last;
    gtk_text_view_get_visible_rect(self->view, &visible);
    gtk_text_view_get_line_at_y(self->view, &start, visible.y, NULL);
    gtk_text_view_get_line_at_y(self->view, &last, visible.y + visible.height, NULL);
    /* Lines that have not been laid out yet have no height, so there may seem to be any number of them in view. */
    int first = gtk_text_iter_get_line(&start);
    int count = MIN(gtk_text_iter_get_line(&last) - first, (int)(visible.height / self->size)) + 1;
    return (PrismLineRange){.first = first, .count = count};
}

void prism_gutter_snapshot(const PrismGutter *self, GtkSnapshot *snapshot)
{
    PrismLineRange lines = prism_gutter_lines_in_view(self);
    GtkTextIter start;
    gtk_text_buffer_get_iter_at_line(gtk_text_view_get_buffer(self->view), &start, (int)lines.first);

    gtk_snapshot_push_opacity(snapshot, prism_session_get_busy(self->session) ? 0.5 : 1);
    for (unsigned i = 0; i < lines.count; i++, gtk_text_iter_forward_line(&start))
        snapshot_line(self, snapshot, &start);
    gtk_snapshot_pop(snapshot);
}

int prism_gutter_line_at(const PrismGutter *self, int x, int y)
{
    int top = 0, height = 0;
    GtkTextIter start;
    gtk_text_view_get_line_at_y(self->view, &start, y, NULL);
    gtk_text_view_get_line_yrange(self->view, &start, &top, &height);
    int line = gtk_text_iter_get_line(&start);
    int right = self->width + (has_arrow(self, line) ? prism_gutter_arrow_width(self) : 0);
    return x < right && y < top + height ? line : -1;
}

static gboolean is_on_arrow(const PrismGutter *self, int x, int line, int text_x)
{
    return x >= text_x - prism_gutter_arrow_width(self) - self->size / 2 && x < text_x && has_arrow(self, line);
}

void prism_gutter_click(const PrismGutter *self, int x, int line, int text_x)
{
    if (x < bytes_start(self)) {
        prism_session_toggle_breakpoint(self->session, line);
        return;
    }
    gboolean folds = is_on_arrow(self, x, line, text_x);
    prism_session_set_current_line(self->session, line);
    if (folds)
        prism_session_set_unfolded(self->session, line, is_folded(self, line));
}

static char *describe_bytes(const PrismProgram *program, unsigned line)
{
    const PrismProblem *problem = prism_program_line_problem(program, line);
    if (problem)
        return g_strdup(problem->diagnostic.message);
    g_autoptr(GPtrArray) found = prism_document_explain(program, line, program->lines[line].syntax, 1);
    if (found->len == 0 || prism_outline_is_call(program, line))
        return NULL;
    const PrismExplanation *explanation = found->pdata[0];
    GString *text = g_string_new(NULL);
    for (unsigned i = 0; i < explanation->field_count; i++) {
        const PrismExplainedField *field = &explanation->fields[i];
        g_autofree char *digits = prism_field_hex(explanation, field);
        g_string_append_printf(text, "%s%s: %s", i ? "\n" : "", field->name, digits);
    }
    return g_string_free(text, FALSE);
}

char *prism_gutter_describe(const PrismGutter *self, int x, int line, int text_x)
{
    if (x < bytes_start(self) && line >= prism_session_get_line_count(self->session))
        return g_strdup(_("Click to set or clear a breakpoint on this copy of the line."));
    if (x < bytes_start(self))
        return g_strdup_printf(_("Line %d. Click to set or clear a breakpoint."), line + 1);
    if (is_on_arrow(self, x, line, text_x))
        return g_strdup(is_folded(self, line) ? _("Unfold (Ctrl+U)") : _("Fold (Ctrl+U)"));
    return is_in_program(self, line) ? describe_bytes(prism_session_get_program(self->session), line) : NULL;
}
