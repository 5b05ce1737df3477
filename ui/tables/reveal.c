#include "tables/reveal.h"

/* What is out of sight comes to the middle, so that its neighbours show too. */
static void scroll_to(GtkAdjustment *adjustment, double start, double size)
{
    double value = gtk_adjustment_get_value(adjustment), page = gtk_adjustment_get_page_size(adjustment);
    if (start < value || start + size > value + page)
        gtk_adjustment_set_value(adjustment, start - (page - size) / 2);
}

static gboolean on_tick(GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
    if (gtk_widget_get_width(widget) == 0)
        return gtk_widget_get_mapped(widget);
    for (GtkWidget *content = widget, *parent; (parent = gtk_widget_get_parent(content)); content = parent) {
        graphene_rect_t bounds, whole;
        if (!GTK_IS_VIEWPORT(parent) || !gtk_widget_compute_bounds(widget, content, &bounds) ||
            !gtk_widget_compute_bounds(content, content, &whole))
            continue;
        GtkScrollable *viewport = GTK_SCROLLABLE(parent);
        scroll_to(gtk_scrollable_get_hadjustment(viewport), bounds.origin.x - whole.origin.x, bounds.size.width);
        scroll_to(gtk_scrollable_get_vadjustment(viewport), bounds.origin.y - whole.origin.y, bounds.size.height);
    }
    return G_SOURCE_REMOVE;
}

void prism_reveal(GtkWidget *widget)
{
    gtk_widget_add_tick_callback(widget, on_tick, NULL, NULL);
}
