#include "editor/gutter.h"

#include "document/explain.h"
#include "editor/colouring.h"
#include "figure/chips.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>
#include <math.h>

/* Widths, in sizes of a digit's font. */
#define MARK_WIDTH 1.2
#define DIGIT_WIDTH 0.61
#define GAP_WIDTH 0.7
#define BYTES_WIDTH 16.6
#define WIDE_BYTES_WIDTH 24.0

/* No more than this is ever in view. */
#define MOST_BYTES 16

struct _PrismGutter {
    GtkSourceGutterRenderer parent_instance;
    PrismSession *session;
    int editor_width;
    int address_digits;
    double size; /* of the digits, in pixels */
};

G_DEFINE_FINAL_TYPE(PrismGutter, prism_gutter, GTK_SOURCE_TYPE_GUTTER_RENDERER)

static double bytes_start(PrismGutter *self)
{
    return round(self->size * (MARK_WIDTH + DIGIT_WIDTH * self->address_digits + GAP_WIDTH));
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

/* The width never depends on the bytes, or the text would jump sideways as it is typed. */
void prism_gutter_fit(PrismGutter *self, int editor_width)
{
    self->editor_width = editor_width;
    self->size = round(font_size(GTK_WIDGET(self)) * 0.85);
    self->address_digits = count_address_digits(prism_session_get_program(self->session));
    double start = bytes_start(self);
    double width = CLAMP(0.36 * editor_width, start + BYTES_WIDTH * self->size, start + WIDE_BYTES_WIDTH * self->size);
    gtk_widget_set_size_request(GTK_WIDGET(self), (int)MAX(start, MIN(width, 0.48 * editor_width)), -1);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void refit(PrismGutter *self)
{
    prism_gutter_fit(self, self->editor_width);
}

/* While a long text is being assembled, the program still speaks for the lines that have not changed. */
static gboolean is_in_program(PrismGutter *self, unsigned line)
{
    const PrismProgram *program = prism_session_get_program(self->session);
    if (line >= program->line_count)
        return FALSE;
    if (!prism_session_get_busy(self->session))
        return TRUE;
    size_t length = 0;
    const char *assembled = prism_program_line_text(program, line, &length);
    g_autofree char *text = prism_session_dup_line(self->session, line);
    return strlen(text) == length && memcmp(text, assembled, length) == 0;
}

static void draw_marks(PrismGutter *self, cairo_t *cr, int line, double middle)
{
    double x = self->size * MARK_WIDTH / 2, radius = self->size * 0.4;
    if (prism_session_has_breakpoint(self->session, line)) {
        gdk_cairo_set_source_rgba(cr, &PRISM_COLOR_ERROR);
        cairo_arc(cr, x, middle, radius, 0, 2 * G_PI);
        cairo_fill(cr);
        radius *= 0.6;
        cairo_set_source_rgb(cr, 1, 1, 1);
    } else {
        gdk_cairo_set_source_rgba(cr, &PRISM_COLOR_EXECUTING);
    }
    if (prism_session_get_executing_line(self->session) == line) {
        cairo_move_to(cr, x - radius * 0.7, middle - radius);
        cairo_line_to(cr, x + radius, middle);
        cairo_line_to(cr, x - radius * 0.7, middle + radius);
        cairo_fill(cr);
    }
}

static void add_problem(PrismGutter *self, PrismScene *scene, double middle)
{
    double height = prism_chips_height(self->size);
    PrismPen pen = {PRISM_FACE_BOLD, self->size, 0xffffff};
    double width = prism_scene_measure(scene, pen, _("Error")) + self->size;
    PrismRect chip = {bytes_start(self), round(middle - height / 2), width, height};
    prism_scene_fill(scene, chip, self->size / 3, 0xc01c28);
    prism_scene_center(scene, pen, chip, _("Error"));
}

static void draw_bytes(PrismGutter *self, cairo_t *cr, const PrismLook *look, unsigned line, double middle)
{
    const PrismProgram *program = prism_session_get_program(self->session);
    g_autoptr(PrismScene) scene = prism_scene_new(look);
    PrismPen dim = {PRISM_FACE_MONO, self->size, scene->palette->dim};
    const uint8_t *bytes = prism_program_line_bytes(program, line);
    unsigned size = program->lines[line].size;

    if (program->lines[line].flags & PRISM_LINE_HAS_ERROR) {
        add_problem(self, scene, middle);
    } else if (bytes) {
        PrismField fields[MOST_BYTES];
        PrismChips chips = {bytes, fields, prism_document_line_fields(program, line, fields, MOST_BYTES), self->size};
        prism_chips_draw(&chips, look, cr, bytes_start(self), round(middle - prism_chips_height(self->size) / 2),
                         gtk_widget_get_width(GTK_WIDGET(self)) - bytes_start(self));
    } else if (size > 0) {
        g_autofree char *text = g_strdup_printf(ngettext("%u byte", "%u bytes", size), size);
        prism_scene_text(scene, dim, bytes_start(self), middle, text);
    }
    if (size > 0) {
        char address[17];
        g_snprintf(address, sizeof address, "%0*" G_GINT64_MODIFIER "X", self->address_digits,
                   prism_program_line_address(program, line));
        prism_scene_text(scene, dim, self->size * MARK_WIDTH, middle, address);
    }
    prism_scene_draw(scene, cr);
}

static void snapshot_line(GtkSourceGutterRenderer *renderer, GtkSnapshot *snapshot, GtkSourceGutterLines *lines,
                          guint line)
{
    PrismGutter *self = PRISM_GUTTER(renderer);
    AdwStyleManager *style = adw_style_manager_get_default();
    PrismLook look = {prism_style_for(adw_style_manager_get_dark(style), adw_style_manager_get_high_contrast(style))};
    int top = 0, height = 0;
    gtk_source_gutter_lines_get_line_yrange(lines, line, GTK_SOURCE_GUTTER_RENDERER_ALIGNMENT_MODE_CELL, &top, &height);
    graphene_rect_t row = GRAPHENE_RECT_INIT(0, top, gtk_widget_get_width(GTK_WIDGET(self)), height);

    if (prism_session_get_executing_line(self->session) == (int)line)
        gtk_snapshot_append_color(snapshot, &PRISM_COLOR_EXECUTING_ROW, &row);
    gtk_snapshot_push_opacity(snapshot, prism_session_get_busy(self->session) ? 0.5 : 1);
    cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &row);
    draw_marks(self, cr, line, top + height / 2.0);
    if (is_in_program(self, line))
        draw_bytes(self, cr, &look, line, top + height / 2.0);
    cairo_destroy(cr);
    gtk_snapshot_pop(snapshot);
}

/* -1 below the last line. */
static int line_at(PrismGutter *self, double y)
{
    GtkTextView *view = GTK_TEXT_VIEW(gtk_source_gutter_renderer_get_view(GTK_SOURCE_GUTTER_RENDERER(self)));
    int buffer_y = 0, top = 0, height = 0;
    GtkTextIter start;
    gtk_text_view_window_to_buffer_coords(view, GTK_TEXT_WINDOW_LEFT, 0, (int)y, NULL, &buffer_y);
    gtk_text_view_get_line_at_y(view, &start, buffer_y, NULL);
    gtk_text_view_get_line_yrange(view, &start, &top, &height);
    return buffer_y < top + height ? gtk_text_iter_get_line(&start) : -1;
}

static void on_pressed(PrismGutter *self, int presses, double x, double y, GtkGesture *click)
{
    gtk_gesture_set_state(click, GTK_EVENT_SEQUENCE_CLAIMED);
    if (x < bytes_start(self) - self->size * GAP_WIDTH / 2)
        prism_session_toggle_breakpoint(self->session, line_at(self, y));
    else
        prism_session_set_current_line(self->session, line_at(self, y));
    gtk_widget_grab_focus(GTK_WIDGET(gtk_source_gutter_renderer_get_view(GTK_SOURCE_GUTTER_RENDERER(self))));
}

static char *describe_bytes(const PrismProgram *program, unsigned line)
{
    const PrismProblem *problem = prism_program_line_problem(program, line);
    if (problem)
        return g_strdup(problem->diagnostic.message);
    g_autoptr(GPtrArray) found = prism_document_explain(program, line, program->lines[line].syntax, 1);
    if (found->len == 0)
        return NULL;
    const PrismExplanation *explanation = found->pdata[0];
    GString *text = g_string_new(NULL);
    for (unsigned i = 0; i < explanation->field_count; i++) {
        const PrismExplainedField *field = &explanation->fields[i];
        g_autofree char *digits = prism_hex(explanation->bytes + field->offset, field->size, TRUE);
        g_string_append_printf(text, "%s%s: %s", i ? "\n" : "", field->name, digits);
    }
    return g_string_free(text, FALSE);
}

static gboolean query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
    PrismGutter *self = PRISM_GUTTER(widget);
    int line = line_at(self, y);
    if (line < 0 || !is_in_program(self, line))
        return FALSE;
    g_autofree char *text = x < bytes_start(self)
                                ? g_strdup_printf(_("Line %d. Click to set or clear a breakpoint."), line + 1)
                                : describe_bytes(prism_session_get_program(self->session), line);
    gtk_tooltip_set_text(tooltip, text);
    return text != NULL;
}

static void prism_gutter_finalize(GObject *object)
{
    g_object_unref(PRISM_GUTTER(object)->session);
    G_OBJECT_CLASS(prism_gutter_parent_class)->finalize(object);
}

static void prism_gutter_class_init(PrismGutterClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = prism_gutter_finalize;
    GTK_WIDGET_CLASS(klass)->query_tooltip = query_tooltip;
    GTK_SOURCE_GUTTER_RENDERER_CLASS(klass)->snapshot_line = snapshot_line;
}

static void prism_gutter_init(PrismGutter *self)
{
    GtkGesture *click = gtk_gesture_click_new();
    g_signal_connect_swapped(click, "pressed", G_CALLBACK(on_pressed), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(click));
    gtk_widget_set_has_tooltip(GTK_WIDGET(self), TRUE);
}

PrismGutter *prism_gutter_new(PrismSession *session)
{
    static const char *const signals[] = {"program-changed", "breakpoints-changed", "executing-changed",
                                          "notify::busy"};
    PrismGutter *self = g_object_new(PRISM_TYPE_GUTTER, "name", "gutter", NULL);
    self->session = g_object_ref(session);
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
        g_signal_connect_object(session, signals[i], G_CALLBACK(refit), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(adw_style_manager_get_default(), "notify", G_CALLBACK(refit), self, G_CONNECT_SWAPPED);
    return self;
}
