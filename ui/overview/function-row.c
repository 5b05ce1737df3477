#include "overview/function-row.h"

#include "figure/pieces/size-bar.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

#define SHORTEST_BAR 8

struct _PrismFunctionRow {
    GtkBox parent_instance;
    const PrismBinaryFunction *function;
    double share;
    PrismSizeTotals totals;

    GtkInscription *name, *number;
    GtkDrawingArea *bar;
};

G_DEFINE_FINAL_TYPE(PrismFunctionRow, prism_function_row, GTK_TYPE_BOX)

void prism_function_row_show(PrismFunctionRow *self, const PrismCaller *place, const char *name, double share)
{
    g_autofree char *number = share ? g_strdup_printf("%'u", place->function->size)
                                    : g_strdup_printf("0x%" G_GINT64_MODIFIER "x", place->address);
    g_autofree char *remarked = place->is_jump                 ? g_strdup_printf(_("%s (jumps)"), name)
                                : place->function->is_resolver ? g_strdup_printf(_("%s (resolver)"), name)
                                                               : g_strdup(name);
    self->function = place->function;
    self->share = share;
    self->totals.bytes = 0;
    gtk_inscription_set_text(self->name, remarked);
    gtk_inscription_set_text(self->number, number);
    gtk_inscription_set_min_chars(self->number, strlen(number) + 1);
    gtk_widget_set_visible(GTK_WIDGET(self->bar), share > 0);
    gtk_widget_queue_draw(GTK_WIDGET(self->bar));
}

const PrismBinaryFunction *prism_function_row_get_function(PrismFunctionRow *self)
{
    return self->function;
}

void prism_function_row_set_totals(PrismFunctionRow *self, const PrismSizeTotals *totals)
{
    self->totals = *totals;
    gtk_widget_queue_draw(GTK_WIDGET(self->bar));
}

gboolean prism_function_row_lacks_totals(PrismFunctionRow *self)
{
    return self->share > 0 && self->totals.bytes == 0;
}

static void draw_bar(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
    const PrismFunctionRow *self = data;
    const PrismSizeTotals unknown = {1, .shares[PRISM_SHARE_DATA] = 1};
    AdwStyleManager *manager = adw_style_manager_get_default();
    prism_size_strip_draw(self->totals.bytes ? &self->totals : &unknown,
                          prism_style_for(adw_style_manager_get_dark(manager), FALSE), cr,
                          MAX(SHORTEST_BAR, width * self->share), height);
}

static gboolean query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
    const PrismBinaryFunction *function = PRISM_FUNCTION_ROW(widget)->function;
    g_autofree char *whole = prism_demangle(function->name, true);
    g_autofree char *name = prism_text_clean(whole ? whole : function->name);
    g_autofree char *place = g_strdup_printf("0x%" G_GINT64_MODIFIER "x", function->address);
    g_autofree char *facts = g_strjoin(" · ", place, function->section->name, function->section->member, NULL);
    g_autofree char *clean = prism_text_clean(facts);
    g_autofree char *text = g_strjoin("\n", name, clean, NULL);
    gtk_tooltip_set_text(tooltip, text);
    return TRUE;
}

static void prism_function_row_class_init(PrismFunctionRowClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    widget_class->query_tooltip = query_tooltip;
    gtk_widget_class_set_template_from_resource(widget_class, "/org/asmprism/AsmPrism/function-row.ui");
    gtk_widget_class_bind_template_child(widget_class, PrismFunctionRow, name);
    gtk_widget_class_bind_template_child(widget_class, PrismFunctionRow, number);
    gtk_widget_class_bind_template_child(widget_class, PrismFunctionRow, bar);
}

static void prism_function_row_init(PrismFunctionRow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_drawing_area_set_draw_func(self->bar, draw_bar, self, NULL);
}
