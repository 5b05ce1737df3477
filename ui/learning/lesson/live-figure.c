#include "learning/lesson/live-figure.h"

#include "document/figure-block.h"
#include "figure/order/fulfil.h"
#include "inspector/figure-view.h"

#include <glib/gi18n-lib.h>

struct _PrismLiveFigure {
    GtkBox parent;
    PrismFigureView *view;
    GtkWidget *run_figure, *pager, *back, *forth;
    GtkLabel *counter, *remark;

    PrismFigureOrder *order;
    GCancellable *running; /* while this is set, the order is the thread's */
    unsigned page, page_count;
};

G_DEFINE_FINAL_TYPE(PrismLiveFigure, prism_live_figure, GTK_TYPE_BOX)

static GPtrArray *lay_out_pages(const PrismLiveFigure *self, const PrismLook *look, double width, GError **error)
{
    PrismFigure figure = self->order->figure;
    figure.look = *look;
    figure.width = CLAMP((int)width, PRISM_LEAST_FIGURE_SIZE, PRISM_MOST_FIGURE_SIZE);
    figure.page_height = 0;
    return prism_figure_pages(&figure, self->order->program, error);
}

static PrismScene *lay_out(const PrismLook *look, double width, gpointer data)
{
    const PrismLiveFigure *self = data;
    g_autoptr(GPtrArray) pages = self->page_count ? lay_out_pages(self, look, width, NULL) : NULL;
    return pages ? g_ptr_array_steal_index(pages, MIN(self->page, pages->len - 1)) : NULL;
}

static void say(PrismLiveFigure *self, const char *words)
{
    gtk_label_set_text(self->remark, words);
    gtk_widget_set_visible(GTK_WIDGET(self->remark), TRUE);
}

static void on_pointed(PrismLiveFigure *self, const PrismRegion *region)
{
    if (region && region->description)
        say(self, region->description);
}

static void show_page(PrismLiveFigure *self)
{
    g_autofree char *counter = g_strdup_printf(_("Picture %u of %u"), self->page + 1, self->page_count);
    gtk_label_set_text(self->counter, counter);
    gtk_widget_set_visible(self->pager, self->page_count > 1);
    prism_figure_view_update(self->view);
}

static void turn(PrismLiveFigure *self, GtkWidget *button)
{
    self->page = (self->page + (button == self->forth ? 1 : self->page_count - 1)) % self->page_count;
    show_page(self);
}

static void draw(PrismLiveFigure *self)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) pages = lay_out_pages(self, &(PrismLook){0}, PRISM_MOST_FIGURE_SIZE, &error);
    self->page_count = pages ? pages->len : 0;
    if (!pages)
        say(self, error->message);
    show_page(self);
}

static void run_in_thread(GTask *task, gpointer self, gpointer order, GCancellable *cancellable)
{
    GError *error = NULL;
    if (prism_figure_order_run(order, cancellable, &error))
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

static void on_run(GObject *source, GAsyncResult *result, gpointer unused)
{
    PrismLiveFigure *self = PRISM_LIVE_FIGURE(source);
    g_autoptr(GError) error = NULL;
    g_clear_object(&self->running);
    if (!g_task_propagate_boolean(G_TASK(result), &error)) {
        say(self, error->message);
        return;
    }
    draw(self);
    if (gtk_widget_is_focus(self->run_figure))
        gtk_widget_child_focus(self->page_count > 1 ? self->pager : GTK_WIDGET(self->view), GTK_DIR_TAB_BACKWARD);
    gtk_widget_set_visible(self->run_figure, FALSE);
}

static void run(PrismLiveFigure *self)
{
    if (self->running)
        return;
    self->running = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(self, self->running, on_run, NULL);
    g_task_set_task_data(task, self->order, NULL);
    g_task_run_in_thread(task, run_in_thread);
}

GtkWidget *prism_live_figure_new(const char *block)
{
    PrismLiveFigure *self = g_object_new(PRISM_TYPE_LIVE_FIGURE, NULL);
    g_auto(PrismFigureBlock) words = prism_figure_block_read(block);
    g_autoptr(GError) error = NULL;
    self->order = prism_figure_order_from_block(block, &error);
    if (words.alt)
        gtk_accessible_update_property(GTK_ACCESSIBLE(self->view), GTK_ACCESSIBLE_PROPERTY_LABEL, words.alt, -1);
    if (words.caption)
        gtk_box_append(GTK_BOX(self), g_object_new(GTK_TYPE_LABEL, "label", words.caption, "wrap", TRUE, "css-classes",
                                                   (const char *[]){"figure-caption", NULL}, NULL));
    if (!self->order)
        say(self, error->message);
    else if (self->order->step)
        gtk_widget_set_visible(self->run_figure, TRUE);
    else
        draw(self);
    return GTK_WIDGET(self);
}

static void unroot(GtkWidget *widget)
{
    g_cancellable_cancel(PRISM_LIVE_FIGURE(widget)->running);
    GTK_WIDGET_CLASS(prism_live_figure_parent_class)->unroot(widget);
}

static void finalize(GObject *object)
{
    g_clear_pointer(&PRISM_LIVE_FIGURE(object)->order, prism_figure_order_free);
    G_OBJECT_CLASS(prism_live_figure_parent_class)->finalize(object);
}

static void prism_live_figure_class_init(PrismLiveFigureClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = finalize;
    widget_class->unroot = unroot;
    g_type_ensure(PRISM_TYPE_FIGURE_VIEW);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/asmprism/AsmPrism/live-figure.ui");
    gtk_widget_class_bind_template_child(widget_class, PrismLiveFigure, view);
    gtk_widget_class_bind_template_child(widget_class, PrismLiveFigure, run_figure);
    gtk_widget_class_bind_template_child(widget_class, PrismLiveFigure, pager);
    gtk_widget_class_bind_template_child(widget_class, PrismLiveFigure, back);
    gtk_widget_class_bind_template_child(widget_class, PrismLiveFigure, forth);
    gtk_widget_class_bind_template_child(widget_class, PrismLiveFigure, counter);
    gtk_widget_class_bind_template_child(widget_class, PrismLiveFigure, remark);
    gtk_widget_class_bind_template_callback(widget_class, on_pointed);
    gtk_widget_class_bind_template_callback(widget_class, turn);
    gtk_widget_class_bind_template_callback(widget_class, run);
}

static void prism_live_figure_init(PrismLiveFigure *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    prism_figure_view_set_layout(self->view, lay_out, self);
}
