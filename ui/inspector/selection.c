#include "inspector/selection.h"

#include "document/explain.h"
#include "figure/pieces/differences.h"
#include "inspector/figure-view.h"
#include "model/observer.h"

#include <glib/gi18n-lib.h>

#define MOST_ROWS 12

struct _PrismSelectionCard {
    GtkBox parent_instance;
    PrismSession *session;
    GArray *rows;
    GtkLabel *remark;
    PrismFigureView *view;
};

G_DEFINE_FINAL_TYPE(PrismSelectionCard, prism_selection_card, GTK_TYPE_BOX)

/* A selection that ends at the start of a line has nothing of that line. */
static PrismLineRange selected_lines(PrismSession *session)
{
    GtkTextIter start, end;
    if (!gtk_text_buffer_get_selection_bounds(GTK_TEXT_BUFFER(prism_session_get_buffer(session)), &start, &end))
        return (PrismLineRange){0};
    int first = gtk_text_iter_get_line(&start);
    return (PrismLineRange){first, gtk_text_iter_get_line(&end) - first + !gtk_text_iter_starts_line(&end)};
}

GArray *prism_selection_compare(PrismSession *session, gboolean *is_cut)
{
    const PrismProgram *program = prism_session_get_program(session);
    PrismLineRange lines = selected_lines(session);
    if (lines.count < 2 || prism_session_get_busy(session))
        return NULL;
    g_autoptr(GArray) rows = prism_compared_rows_new();
    unsigned end = MIN(lines.first + lines.count, program->line_count);
    for (unsigned line = lines.first; line < end && rows->len <= MOST_ROWS; line++) {
        g_autoptr(GPtrArray) found = prism_document_explain(program, line, program->lines[line].syntax, MOST_ROWS + 1);
        for (guint i = 0; i < found->len; i++) {
            g_autofree char *place = g_strdup_printf(_("Line %d"), (int)line + 1);
            if (!((const PrismExplanation *)found->pdata[i])->problem)
                prism_compared_rows_add_against(rows, found->pdata[i], place,
                                                rows->len ? g_array_index(rows, PrismComparedRow, 0).explanation
                                                          : NULL);
        }
    }
    if (is_cut)
        *is_cut = rows->len > MOST_ROWS;
    g_array_set_size(rows, MIN(rows->len, MOST_ROWS));
    return rows->len > 1 ? g_steal_pointer(&rows) : NULL;
}

static PrismScene *lay_out(const PrismLook *look, double width, gpointer data)
{
    PrismSelectionCard *self = data;
    PrismComparison comparison = {self->rows, width, .lines_up = true, .names_columns = true};
    return self->rows ? prism_comparison_layout(&comparison, look) : NULL;
}

static void update(PrismSelectionCard *self)
{
    gboolean is_cut = FALSE;
    g_clear_pointer(&self->rows, g_array_unref);
    self->rows = prism_selection_compare(self->session, &is_cut);
    if (!self->rows && !gtk_widget_get_visible(GTK_WIDGET(self)))
        return;
    g_autofree char *limit = g_strdup_printf(_("Only the first %d instructions are shown."), MOST_ROWS);
    g_autofree char *remark = g_strjoin(" ", _("What differs from the first is marked."), is_cut ? limit : NULL, NULL);
    gtk_label_set_text(self->remark, remark);
    prism_figure_view_update(self->view);
    gtk_widget_set_visible(GTK_WIDGET(self), self->rows != NULL);
}

static void on_mark_set(PrismSelectionCard *self, const GtkTextIter *place, GtkTextMark *mark, GtkTextBuffer *buffer)
{
    if (mark == gtk_text_buffer_get_insert(buffer) || mark == gtk_text_buffer_get_selection_bound(buffer))
        update(self);
}

static void observe(PrismSelectionCard *self)
{
    prism_figure_view_set_layout(self->view, lay_out, self);
    g_signal_connect_object(prism_session_get_buffer(self->session), "mark-set", G_CALLBACK(on_mark_set), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->session, "program-changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->session, "notify::busy", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
}

static void finalize(GObject *object)
{
    g_clear_pointer(&PRISM_SELECTION_CARD(object)->rows, g_array_unref);
    G_OBJECT_CLASS(prism_selection_card_parent_class)->finalize(object);
}

static void prism_selection_card_class_init(PrismSelectionCardClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = finalize;
    prism_class_observe_session(class, PrismSelectionCard, observe);
    g_type_ensure(PRISM_TYPE_FIGURE_VIEW);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/asmprism/AsmPrism/selection.ui");
    gtk_widget_class_bind_template_child(widget_class, PrismSelectionCard, remark);
    gtk_widget_class_bind_template_child(widget_class, PrismSelectionCard, view);
}

static void prism_selection_card_init(PrismSelectionCard *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
