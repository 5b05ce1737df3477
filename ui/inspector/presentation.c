#include "inspector/presentation.h"
#include "figure/pieces/card.h"
#include "inspector/changes.h"
#include "inspector/figure-view.h"
#include "inspector/highlight.h"
#include "inspector/selection.h"
#include "model/observer.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* Or the largest fit would put the words under the bytes, where they break up the columns. */
#define LEAST_COMPARISON_WIDTH 760

struct _PrismPresentation {
    GtkWidget parent_instance;

    PrismSession *session;
    PrismExplanation *explanation; /* what is shown, or NULL */
    GArray *
        compared; /* shown in its place while several lines are selected; `field` then counts the rows past the first */
    int line;
    int field; /* the one that the keys have reached, or -1 for the instruction as a whole */

    PrismFigureView *view;
    GtkWidget *controls;
    GtkToggleButton *reveal;
    GtkLabel *position;
};

G_DEFINE_FINAL_TYPE(PrismPresentation, prism_presentation, GTK_TYPE_WIDGET)

static PrismScene *sentence_layout(const PrismLook *look, double width, const char *sentence)
{
    PrismScene *scene = prism_scene_new(look);
    prism_scene_paragraph(scene, (PrismPen){PRISM_FACE_SANS, 16, scene->palette->ink}, (PrismRect){0, 0, width, 23},
                          sentence);
    return scene;
}

/* Room is kept for the longest reason, so that the picture stands still from field to field. */
static void add_sentence(PrismScene *scene, const PrismCard *card, PrismHighlight highlight)
{
    const PrismExplanation *explanation = card->explanation;
    double width = MAX(scene->width, MIN(card->width, 480)), room = 46, top = ceil(scene->height) + 16;
    for (unsigned i = 0; i < explanation->field_count; i++) {
        g_autoptr(PrismScene) reason = sentence_layout(&scene->look, width, explanation->fields[i].why);
        room = MAX(room, reason->height);
    }
    g_autofree char *meaning = card->blank_bits ? NULL : prism_highlight_meaning(explanation, highlight);
    const char *sentence = meaning ? meaning : explanation->summary;
    if (!meaning && card->lit.fields & ~card->blank_bits)
        sentence = explanation->fields[g_bit_nth_lsf(card->lit.fields & ~card->blank_bits, -1)].why;

    PrismScene *words = sentence_layout(&scene->look, width, sentence);
    prism_scene_scale(words, MIN(1, room / MAX(words->height, 1)));
    prism_scene_take(scene, words, 0, top);
    scene->width = width;
    scene->height = top + room;
}

static PrismScene *lay_out(const PrismLook *look, double width, gpointer data)
{
    PrismPresentation *self = data;
    if (self->compared) {
        PrismComparison comparison = {self->compared, MAX(width, LEAST_COMPARISON_WIDTH), .lines_up = true,
                                      .names_columns = true};
        if (gtk_toggle_button_get_active(self->reveal))
            comparison.blank_rows = self->compared->len - 2 - self->field;
        return prism_comparison_layout(&comparison, look);
    }
    if (!self->explanation)
        return sentence_layout(look, width, _("No instruction on this line"));

    PrismHighlight highlight = prism_session_get_highlight(self->session);
    PrismCard card = {self->explanation, PRISM_DETAIL_BITS, width,
                      .lit = prism_highlight_lit(self->explanation, highlight)};
    if (gtk_toggle_button_get_active(self->reveal))
        card.blank_bytes = card.blank_bits = (1U << self->explanation->field_count) - (1U << (self->field + 1));
    PrismScene *scene = prism_card_layout(&card, look);
    add_sentence(scene, &card, highlight);
    return scene;
}

static void redraw(PrismPresentation *self)
{
    if (gtk_widget_get_mapped(GTK_WIDGET(self)))
        prism_figure_view_update(self->view);
}

static void show_line(PrismPresentation *self)
{
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    const PrismExplanation *explanation = prism_session_get_explanation(self->session);
    g_clear_pointer(&self->explanation, prism_explanation_unref);
    self->explanation = explanation ? prism_explanation_ref((PrismExplanation *)explanation) : NULL;

    g_clear_pointer(&self->compared, g_array_unref);
    self->compared = prism_selection_compare(self->session, NULL);

    int line = prism_session_get_current_line(self->session);
    self->field =
        line == self->line && explanation && !self->compared ? MIN(self->field, (int)explanation->field_count - 1) : -1;
    self->line = line;
    g_autofree char *position = prism_session_dup_position(self->session);
    gtk_label_set_text(self->position, self->compared ? _("The selected lines") : position);
    redraw(self);
}

/* When the pointer leaves a part, the field that the keys reached is lit again. */
static void point(PrismPresentation *self, const PrismRegion *region)
{
    if (self->compared)
        return;
    PrismRegion reached = {.kind = PRISM_REGION_FIELD, .index = (unsigned)self->field};
    prism_session_set_highlight(self->session,
                                prism_highlight_for_region(self->explanation, region ? region : &reached));
}

static void flip(PrismPresentation *self, const PrismRegion *region)
{
    /* Or else Space, which should go on, would flip a clicked bit again. */
    gtk_widget_grab_focus(GTK_WIDGET(self));
    g_autofree char *sentence = prism_flip_bit(self->session, region->index);
    if (sentence)
        prism_session_announce(self->session, sentence);
}

static int last_field(PrismPresentation *self)
{
    if (self->compared)
        return (int)self->compared->len - 2;
    return self->explanation ? (int)self->explanation->field_count - 1 : -1;
}

/* Past a line's last field comes the next line, so one key goes through a whole program. */
static void move_field(GtkWidget *widget, const char *action, GVariant *parameter)
{
    PrismPresentation *self = PRISM_PRESENTATION(widget);
    int direction = g_variant_get_int32(parameter), field = self->field + direction;
    if (field >= -1 && field <= last_field(self))
        self->field = field;
    else if (!self->compared && prism_session_move_current_line(self->session, direction))
        self->field = direction > 0 ? -1 : last_field(self);
    point(self, NULL);
    redraw(self);
}

static void move_line(GtkWidget *widget, const char *action, GVariant *parameter)
{
    prism_session_move_current_line(PRISM_PRESENTATION(widget)->session, g_variant_get_int32(parameter));
}

static void toggle_reveal(GtkWidget *widget, const char *action, GVariant *parameter)
{
    GtkToggleButton *reveal = PRISM_PRESENTATION(widget)->reveal;
    gtk_toggle_button_set_active(reveal, !gtk_toggle_button_get_active(reveal));
}

static void map(GtkWidget *widget)
{
    PrismPresentation *self = PRISM_PRESENTATION(widget);
    GTK_WIDGET_CLASS(prism_presentation_parent_class)->map(widget);
    self->line = -1;
    show_line(self);
    if (!self->compared && !prism_session_get_explanation(self->session) &&
        !prism_session_move_current_line(self->session, 1))
        prism_session_move_current_line(self->session, -1);
}

static void dispose(GObject *object)
{
    g_signal_handlers_disconnect_by_data(PRISM_PRESENTATION(object)->session, object);
    gtk_widget_dispose_template(GTK_WIDGET(object), PRISM_TYPE_PRESENTATION);
    G_OBJECT_CLASS(prism_presentation_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
    PrismPresentation *self = PRISM_PRESENTATION(object);
    g_clear_pointer(&self->explanation, prism_explanation_unref);
    g_clear_pointer(&self->compared, g_array_unref);
    G_OBJECT_CLASS(prism_presentation_parent_class)->finalize(object);
}

static void add_keys(GtkWidgetClass *widget_class)
{
    /* A presenter's remote control sends Page Down and Page Up. */
    static const struct {
        const char *action;
        guint key;
        int direction;
    } keys[] = {
        {"presentation.field", GDK_KEY_Right, 1},     {"presentation.field", GDK_KEY_Left, -1},
        {"presentation.field", GDK_KEY_space, 1},     {"presentation.field", GDK_KEY_BackSpace, -1},
        {"presentation.field", GDK_KEY_Page_Down, 1}, {"presentation.field", GDK_KEY_Page_Up, -1},
        {"presentation.line", GDK_KEY_Down, 1},       {"presentation.line", GDK_KEY_Up, -1},
    };
    gtk_widget_class_install_action(widget_class, "presentation.field", "i", move_field);
    gtk_widget_class_install_action(widget_class, "presentation.line", "i", move_line);
    gtk_widget_class_install_action(widget_class, "presentation.reveal", NULL, toggle_reveal);
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        gtk_widget_class_add_binding_action(widget_class, keys[i].key, 0, keys[i].action, "i", keys[i].direction);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_r, 0, "presentation.reveal", NULL);
}

static void observe(PrismPresentation *self)
{
    prism_figure_view_set_layout(self->view, lay_out, self);
    g_signal_connect_swapped(self->session, "line-changed", G_CALLBACK(show_line), self);
    g_signal_connect_swapped(self->session, "highlight-changed", G_CALLBACK(redraw), self);
}

static void prism_presentation_class_init(PrismPresentationClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = dispose;
    G_OBJECT_CLASS(class)->finalize = finalize;
    widget_class->map = map;
    add_keys(widget_class);
    prism_class_observe_session(class, PrismPresentation, observe);
    g_type_ensure(PRISM_TYPE_FIGURE_VIEW);
    gtk_widget_class_set_css_name(widget_class, "presentation");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/asmprism/AsmPrism/presentation.ui");
    gtk_widget_class_bind_template_child(widget_class, PrismPresentation, view);
    gtk_widget_class_bind_template_child(widget_class, PrismPresentation, controls);
    gtk_widget_class_bind_template_child(widget_class, PrismPresentation, reveal);
    gtk_widget_class_bind_template_child(widget_class, PrismPresentation, position);
    gtk_widget_class_bind_template_callback(widget_class, point);
    gtk_widget_class_bind_template_callback(widget_class, flip);
    gtk_widget_class_bind_template_callback(widget_class, redraw);
}

static void prism_presentation_init(PrismPresentation *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    prism_figure_view_set_fitted(self->view, TRUE);
    prism_figure_view_set_flippable(self->view, TRUE);
}
