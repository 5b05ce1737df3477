#include "tables/table-slide.h"

#include "figure/pieces/grid.h"
#include "inspector/figure-view.h"
#include "model/observer.h"
#include "tables/tables-page.h"

struct _PrismTableSlide {
    GtkBox parent_instance;
    PrismSession *session;
    PrismTableRequest request;
    PrismTable *table;
    PrismFigureView *view;
    GtkLabel *instruction;
};

G_DEFINE_FINAL_TYPE(PrismTableSlide, prism_table_slide, GTK_TYPE_BOX)

static PrismScene *lay_out(const PrismLook *look, double width, gpointer data)
{
    PrismTableSlide *self = data;
    return self->table ? prism_grid_layout_wide(self->table, look) : NULL;
}

static void name_instruction(PrismTableSlide *self)
{
    const PrismExplanation *explanation = prism_session_get_explanation(self->session);
    g_autofree char *bytes = explanation ? prism_hex(explanation->bytes, explanation->length, TRUE) : NULL;
    g_autofree char *words = explanation ? g_strjoin(" · ", explanation->text, bytes, NULL) : g_strdup("");
    gtk_label_set_text(self->instruction, words);
}

static void show_table(PrismTableSlide *self)
{
    g_clear_pointer(&self->table, prism_table_free);
    self->table = prism_table_new(&self->request);
    prism_figure_view_update(self->view);
    name_instruction(self);
}

void prism_table_slide_show(PrismTableSlide *self, const PrismTableRequest *request)
{
    self->request = *request;
    prism_table_request_read(&self->request, self->session);
    show_table(self);
}

static void follow_line(PrismTableSlide *self)
{
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    prism_table_request_read(&self->request, self->session);
    prism_table_follow(&self->request);
    show_table(self);
}

static void observe(PrismTableSlide *self)
{
    prism_figure_view_set_layout(self->view, lay_out, self);
    g_signal_connect_object(self->session, "line-changed", G_CALLBACK(follow_line), self, G_CONNECT_SWAPPED);
}

static void finalize(GObject *object)
{
    g_clear_pointer(&PRISM_TABLE_SLIDE(object)->table, prism_table_free);
    G_OBJECT_CLASS(prism_table_slide_parent_class)->finalize(object);
}

static void prism_table_slide_class_init(PrismTableSlideClass *klass)
{
    /* A presenter's remote control sends Page Down and Page Up. */
    static const guint back_and_on[] = {GDK_KEY_Up,    GDK_KEY_Down,    GDK_KEY_Left,
                                        GDK_KEY_Right, GDK_KEY_Page_Up, GDK_KEY_Page_Down};
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = finalize;
    for (size_t i = 0; i < G_N_ELEMENTS(back_and_on); i++)
        gtk_widget_class_add_binding_action(widget_class, back_and_on[i], 0, "win.go", "i", i % 2 ? 1 : -1);
    prism_class_observe_session(klass, PrismTableSlide, observe);
    g_type_ensure(PRISM_TYPE_FIGURE_VIEW);
    gtk_widget_class_set_css_name(widget_class, "presentation");
    gtk_widget_class_set_template_from_resource(widget_class, "/org/asmprism/AsmPrism/table-slide.ui");
    gtk_widget_class_bind_template_child(widget_class, PrismTableSlide, view);
    gtk_widget_class_bind_template_child(widget_class, PrismTableSlide, instruction);
}

static void prism_table_slide_init(PrismTableSlide *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    prism_figure_view_set_fitted(self->view, TRUE);
}
