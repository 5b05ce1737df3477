#include "inspector/region-child.h"

#include <adwaita.h>
#include <math.h>

GtkWidget *prism_region_child_new(const PrismRegion *region, bool flippable)
{
    GtkWidget *child;
    if (region->kind == PRISM_REGION_ROW_BUTTON) {
        child = gtk_button_new_with_label(region->name);
    } else if (region->kind == PRISM_REGION_BIT && flippable) {
        child = gtk_button_new();
        gtk_widget_set_cursor_from_name(child, "pointer");
    } else {
        child = g_object_new(ADW_TYPE_BIN, "accessible-role", GTK_ACCESSIBLE_ROLE_LABEL, "focusable", TRUE, NULL);
    }
    gtk_widget_add_css_class(child, region->kind == PRISM_REGION_ROW_BUTTON ? "row-button" : "region");
    return child;
}

void prism_region_child_name(GtkWidget *child, const PrismRegion *region)
{
    const char *description = region->description ? region->description : "";
    g_autofree char *words = g_strconcat(region->name, "\n", description, NULL);
    if (g_strcmp0(words, g_object_get_data(G_OBJECT(child), "words")) == 0)
        return;
    gtk_accessible_update_property(GTK_ACCESSIBLE(child), GTK_ACCESSIBLE_PROPERTY_LABEL, region->name,
                                   GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, description, -1);
    g_object_set_data_full(G_OBJECT(child), "words", g_steal_pointer(&words), g_free);
}

void prism_region_child_place(GtkWidget *child, PrismRect rect)
{
    int least_width, least_height;
    gtk_widget_measure(child, GTK_ORIENTATION_HORIZONTAL, -1, &least_width, NULL, NULL, NULL);
    gtk_widget_measure(child, GTK_ORIENTATION_VERTICAL, -1, &least_height, NULL, NULL, NULL);
    int right = (int)lround(rect.x + rect.width), top = (int)lround(rect.y);
    int width = MAX(right - (int)lround(rect.x), least_width);
    gtk_widget_size_allocate(child, &(GtkAllocation){right - width, top, width, MAX(lround(rect.height), least_height)},
                             -1);
}
