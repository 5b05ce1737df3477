#include "inspector/overlap-card.h"

#include "figure/pieces/staircase.h"
#include "inspector/figure-view.h"

#include <glib/gi18n-lib.h>

struct _PrismOverlapCard {
    GtkBox parent_instance;
    PrismSession *session; /* the inspector's */
    PrismOverlap *overlap; /* or NULL */
    int line;              /* whose bytes are offered */
    unsigned depth;        /* of the chosen byte, or 0 */

    GtkLabel *heading, *sentence;
    GtkBox *starts;
    GtkToggleButton *buttons[PRISM_MAX_LENGTH]; /* made when they are first needed */
    PrismFigureView *view;
};

G_DEFINE_FINAL_TYPE(PrismOverlapCard, prism_overlap_card, GTK_TYPE_BOX)

static PrismScene *lay_out(const PrismLook *look, double width, gpointer data)
{
    const PrismOverlapCard *self = data;
    return self->overlap ? prism_staircase_layout(self->overlap, width, look) : NULL;
}

static void take_overlap(PrismOverlapCard *self, PrismOverlap *overlap)
{
    if (!overlap && !self->overlap)
        return;
    g_clear_pointer(&self->overlap, prism_overlap_free);
    self->overlap = overlap;
    gtk_widget_set_visible(GTK_WIDGET(self->view), overlap != NULL);
    prism_figure_view_update(self->view);
}

void prism_overlap_card_show_branch(PrismOverlapCard *self, PrismSession *session)
{
    const PrismExplanation *branch = prism_session_get_explanation(session);
    bool has_target = branch && branch->is_x86 && branch->instruction.operands[0].kind == PRISM_OPERAND_TARGET;
    take_overlap(self, has_target ? prism_overlap_of_branch(prism_session_get_program(session),
                                                            prism_session_get_current_line(session), branch->syntax)
                                  : NULL);
    gtk_widget_set_visible(GTK_WIDGET(self), self->overlap != NULL);
    if (!self->overlap)
        return;
    g_autofree char *sentence = prism_overlap_describe_branch(self->overlap);
    gtk_label_set_text(self->heading, _("A branch into an instruction"));
    gtk_label_set_text(self->sentence, sentence);
}

static void read_from(PrismOverlapCard *self, unsigned depth)
{
    const PrismProgram *program = prism_session_get_program(self->session);
    self->depth = depth;
    take_overlap(self, depth
                           ? prism_overlap_in_program(program, prism_program_line_address(program, self->line) + depth,
                                                      program->lines[self->line].syntax)
                           : NULL);
    for (unsigned i = 0; i < PRISM_MAX_LENGTH && self->buttons[i]; i++)
        gtk_toggle_button_set_active(self->buttons[i], i == depth);
}

static void on_clicked(PrismOverlapCard *self, GtkToggleButton *button)
{
    unsigned depth = 0;
    while (self->buttons[depth] != button)
        depth++;
    read_from(self, depth == self->depth ? 0 : depth);
}

static void add_button(PrismOverlapCard *self, unsigned depth)
{
    g_autofree char *name = g_strdup_printf(_("Read from byte %u"), depth + 1);
    GtkWidget *button = gtk_toggle_button_new();
    gtk_widget_set_tooltip_text(button, name);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_clicked), self);
    gtk_box_append(self->starts, button);
    self->buttons[depth] = GTK_TOGGLE_BUTTON(button);
}

void prism_overlap_card_offer_bytes(PrismOverlapCard *self, PrismSession *session)
{
    const PrismExplanation *explanation = prism_session_get_explanation(session);
    unsigned length = explanation && explanation->is_x86 && !explanation->problem ? explanation->length : 0;
    int line = prism_session_get_current_line(session);
    gtk_widget_set_visible(GTK_WIDGET(self), length > 1);
    gtk_widget_set_visible(GTK_WIDGET(self->starts), TRUE);
    for (unsigned i = 0; i < PRISM_MAX_LENGTH && (i < length || self->buttons[i]); i++) {
        if (!self->buttons[i])
            add_button(self, i);
        gtk_widget_set_visible(GTK_WIDGET(self->buttons[i]), i < length);
        g_autofree char *digits = i < length ? prism_hex(explanation->bytes + i, 1, TRUE) : NULL;
        if (digits)
            gtk_button_set_label(GTK_BUTTON(self->buttons[i]), digits);
    }
    unsigned depth = line == self->line && self->depth < length ? self->depth : 0;
    self->session = session;
    self->line = line;
    read_from(self, depth);
}

static void finalize(GObject *object)
{
    g_clear_pointer(&PRISM_OVERLAP_CARD(object)->overlap, prism_overlap_free);
    G_OBJECT_CLASS(prism_overlap_card_parent_class)->finalize(object);
}

static void prism_overlap_card_class_init(PrismOverlapCardClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = finalize;
    g_type_ensure(PRISM_TYPE_FIGURE_VIEW);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/asmprism/AsmPrism/overlap-card.ui");
    gtk_widget_class_bind_template_child(widget_class, PrismOverlapCard, heading);
    gtk_widget_class_bind_template_child(widget_class, PrismOverlapCard, sentence);
    gtk_widget_class_bind_template_child(widget_class, PrismOverlapCard, starts);
    gtk_widget_class_bind_template_child(widget_class, PrismOverlapCard, view);
}

static void prism_overlap_card_init(PrismOverlapCard *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    prism_figure_view_set_layout(self->view, lay_out, self);
}
