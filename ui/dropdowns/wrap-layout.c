#include "dropdowns/wrap-layout.h"

struct _PrismWrapLayout {
    GtkLayoutManager parent;
    int column_spacing, row_spacing;
};

G_DEFINE_FINAL_TYPE(PrismWrapLayout, prism_wrap_layout, GTK_TYPE_LAYOUT_MANAGER)

/* Returns the height that the children take at this width, and places them if asked to. */
static int flow(PrismWrapLayout *self, GtkWidget *widget, int width, gboolean place)
{
    int x = 0, y = 0, line_height = 0;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child; child = gtk_widget_get_next_sibling(child)) {
        if (!gtk_widget_should_layout(child))
            continue;
        int least, natural, height;
        gtk_widget_measure(child, GTK_ORIENTATION_HORIZONTAL, -1, &least, &natural, NULL, NULL);
        int child_width = MAX(least, MIN(natural, width));
        if (x > 0 && x + child_width > width) {
            y += line_height + self->row_spacing;
            x = line_height = 0;
        }
        gtk_widget_measure(child, GTK_ORIENTATION_VERTICAL, child_width, NULL, &height, NULL, NULL);
        if (place)
            gtk_widget_size_allocate(child, &(GtkAllocation){x, y, child_width, height}, -1);
        x += child_width + self->column_spacing;
        line_height = MAX(line_height, height);
    }
    return y + line_height;
}

static void measure(GtkLayoutManager *manager, GtkWidget *widget, GtkOrientation orientation, int for_size,
                    int *minimum, int *natural, int *minimum_baseline, int *natural_baseline)
{
    PrismWrapLayout *self = PRISM_WRAP_LAYOUT(manager);
    if (orientation == GTK_ORIENTATION_VERTICAL) {
        *minimum = *natural = flow(self, widget, for_size < 0 ? G_MAXINT / 2 : for_size, FALSE);
        return;
    }
    *minimum = *natural = 0;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child; child = gtk_widget_get_next_sibling(child)) {
        if (!gtk_widget_should_layout(child))
            continue;
        int least, wanted;
        gtk_widget_measure(child, orientation, -1, &least, &wanted, NULL, NULL);
        *minimum = MAX(*minimum, least);
        *natural += wanted + (*natural ? self->column_spacing : 0);
    }
}

static void allocate(GtkLayoutManager *manager, GtkWidget *widget, int width, int height, int baseline)
{
    flow(PRISM_WRAP_LAYOUT(manager), widget, width, TRUE);
}

static GtkSizeRequestMode get_request_mode(GtkLayoutManager *manager, GtkWidget *widget)
{
    return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void prism_wrap_layout_class_init(PrismWrapLayoutClass *class)
{
    GTK_LAYOUT_MANAGER_CLASS(class)->measure = measure;
    GTK_LAYOUT_MANAGER_CLASS(class)->allocate = allocate;
    GTK_LAYOUT_MANAGER_CLASS(class)->get_request_mode = get_request_mode;
}

static void prism_wrap_layout_init(PrismWrapLayout *self)
{
}

GtkLayoutManager *prism_wrap_layout_new(int column_spacing, int row_spacing)
{
    PrismWrapLayout *self = g_object_new(PRISM_TYPE_WRAP_LAYOUT, NULL);
    self->column_spacing = column_spacing;
    self->row_spacing = row_spacing;
    return GTK_LAYOUT_MANAGER(self);
}
