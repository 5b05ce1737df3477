#include "inspector/figure-view.h"
#include "inspector/region-child.h"
#include "inspector/region-focus.h"

#include <adwaita.h>
#include <math.h>

/* GNOME's usual 11 points, in pixels: the font size at which a scene has its own size. */
#define USUAL_FONT_SIZE (11 * 96 / 72.0)
#define LARGEST_ZOOM 4.0
#define LEAST_WIDTH 200
#define NATURAL_WIDTH 720
#define VAST_WIDTH 65536
#define AMPLE_WIDTH 16384 /* nothing wraps in this */

struct _PrismFigureView {
    GtkWidget parent_instance;

    PrismLayoutFunc layout;
    gpointer layout_data;
    bool flippable, fitted;

    PrismScene *scene; /* laid out for the size and zoom that follow, unless `is_stale` */
    int scene_width, scene_height;
    double scene_zoom;
    const char *scene_font; /* interned */
    bool is_stale;

    GHashTable *children; /* by the key of their region */
    unsigned hovered_key, focused_key;
};

G_DEFINE_FINAL_TYPE(PrismFigureView, prism_figure_view, GTK_TYPE_WIDGET)

static guint pointed_signal, activated_signal;

/* Never 0, which stands for no region. */
static unsigned region_key(const PrismRegion *region)
{
    return region ? region->index << 8 | (region->kind + 1) : 0;
}

static unsigned child_key(GtkWidget *child)
{
    return child ? GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(child), "region-key")) : 0;
}

static const PrismRegion *keyed_region(PrismFigureView *self, unsigned key)
{
    return key ? prism_region_find(self->scene, (key & 0xff) - 1, key >> 8) : NULL;
}

static GtkWidget *keyed_child(PrismFigureView *self, unsigned key)
{
    return g_hash_table_lookup(self->children, GUINT_TO_POINTER(key));
}

/* A handler may well change the scene, so it gets a copy of the region. */
static void emit(PrismFigureView *self, guint signal, unsigned key)
{
    const PrismRegion *region = keyed_region(self, key);
    g_autofree char *name = region ? g_strdup(region->name) : NULL;
    g_autofree char *description = region ? g_strdup(region->description) : NULL;
    if (region)
        g_signal_emit(self, signal, 0, &(PrismRegion){region->rect, region->kind, region->index, name, description});
    else if (signal == pointed_signal)
        g_signal_emit(self, signal, 0, NULL);
}

static PrismScene *lay_out_zoomed(PrismFigureView *self, int width, double zoom)
{
    AdwStyleManager *manager = adw_style_manager_get_default();
    PrismLook look = {
        prism_style_for(adw_style_manager_get_dark(manager), adw_style_manager_get_high_contrast(manager)),
        self->scene_font};
    PrismScene *scene = self->layout ? self->layout(&look, width / zoom, self->layout_data) : NULL;
    if (scene)
        prism_scene_scale(scene, MIN(zoom, width / MAX(scene->width, 1)));
    return scene;
}

static PrismScene *lay_out_fitted(PrismFigureView *self, int width, int height)
{
    double zoom = LARGEST_ZOOM;
    PrismScene *scene = lay_out_zoomed(self, width, zoom);
    while (scene && scene->height > height && zoom > 0.1) {
        prism_scene_free(scene);
        zoom *= 0.92;
        scene = lay_out_zoomed(self, width, zoom);
    }
    if (!scene)
        return NULL;
    PrismScene *centered = prism_scene_new(&scene->look);
    prism_scene_take(centered, scene, floor((width - scene->width) / 2), floor((height - scene->height) / 2));
    return centered;
}

static const PangoFontDescription *own_font(PrismFigureView *self)
{
    return pango_context_get_font_description(gtk_widget_get_pango_context(GTK_WIDGET(self)));
}

static double font_zoom(PrismFigureView *self)
{
    const PangoFontDescription *font = own_font(self);
    double size = pango_units_to_double(pango_font_description_get_size(font));
    double zoom = (pango_font_description_get_size_is_absolute(font) ? size : size * 96 / 72) / USUAL_FONT_SIZE;
    return fabs(zoom - 1) < 0.1 || zoom <= 0 ? 1 : zoom; /* whole pixels are sharper */
}

static void lay_out(PrismFigureView *self, int width, int height)
{
    double zoom = font_zoom(self);
    width = MAX(width, LEAST_WIDTH);
    height = self->fitted ? MAX(height, 100) : 0;
    if (!self->is_stale && width == self->scene_width && height == self->scene_height && zoom == self->scene_zoom)
        return;
    g_clear_pointer(&self->scene, prism_scene_free);
    self->scene = self->fitted ? lay_out_fitted(self, width, height) : lay_out_zoomed(self, width, zoom);
    self->scene_width = width;
    self->scene_height = height;
    self->scene_zoom = zoom;
    self->is_stale = false;
}

static void child_clicked(PrismFigureView *self, GtkWidget *child)
{
    emit(self, activated_signal, child_key(child));
}

/* A child lives as long as its region does, so the focus stays on a bit that is flipped. */
static void match_children(PrismFigureView *self)
{
    GtkWidget *widget = GTK_WIDGET(self), *previous = NULL;
    for (guint i = 0; self->scene && i < self->scene->regions->len; i++) {
        const PrismRegion *region = &g_array_index(self->scene->regions, PrismRegion, i);
        if (!region->name)
            continue;
        GtkWidget *child = keyed_child(self, region_key(region));
        if (!child) {
            child = prism_region_child_new(region, self->flippable);
            if (GTK_IS_BUTTON(child))
                g_signal_connect_swapped(child, "clicked", G_CALLBACK(child_clicked), self);
            g_object_set_data(G_OBJECT(child), "region-key", GUINT_TO_POINTER(region_key(region)));
            g_hash_table_insert(self->children, GUINT_TO_POINTER(region_key(region)), child);
        }
        gtk_widget_insert_after(child, widget, previous);
        prism_region_child_name(child, region);
        previous = child;
    }
    for (GtkWidget *last; (last = gtk_widget_get_last_child(widget)) != previous;) {
        g_hash_table_remove(self->children, GUINT_TO_POINTER(child_key(last)));
        gtk_widget_unparent(last);
    }
}

void prism_figure_view_repaint(PrismFigureView *self)
{
    self->is_stale = true;
    lay_out(self, self->scene_width, self->scene_height);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void prism_figure_view_update(PrismFigureView *self)
{
    prism_figure_view_repaint(self);
    match_children(self);
    gtk_widget_queue_resize(GTK_WIDGET(self));
}

static GtkSizeRequestMode get_request_mode(GtkWidget *widget)
{
    return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

/* GTK asks about several widths. The scene that is kept is the one for the width that the widget has. */
static int height_for_width(PrismFigureView *self, int width)
{
    width = CLAMP(width, LEAST_WIDTH, AMPLE_WIDTH);
    bool is_kept = !self->is_stale && width == self->scene_width && font_zoom(self) == self->scene_zoom;
    g_autoptr(PrismScene) trial = is_kept ? NULL : lay_out_zoomed(self, width, font_zoom(self));
    const PrismScene *scene = is_kept ? self->scene : trial;
    return scene ? (int)ceil(scene->height) : 0;
}

static void measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
                    int *minimum_baseline, int *natural_baseline)
{
    PrismFigureView *self = PRISM_FIGURE_VIEW(widget);
    if (orientation == GTK_ORIENTATION_HORIZONTAL) {
        *minimum = LEAST_WIDTH;
        *natural = NATURAL_WIDTH;
    } else {
        /* GTK wants one answer for no width and for a vast one. Neither is ever given, so neither is laid out. */
        bool is_real = for_size >= 0 && for_size < VAST_WIDTH;
        *minimum = *natural = is_real && !self->fitted ? height_for_width(self, for_size) : 0;
    }
}

static void size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    PrismFigureView *self = PRISM_FIGURE_VIEW(widget);
    lay_out(self, width, height);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child; child = gtk_widget_get_next_sibling(child)) {
        const PrismRegion *region = keyed_region(self, child_key(child));
        prism_region_child_place(child, region ? region->rect : (PrismRect){0});
    }
}

static void snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    PrismFigureView *self = PRISM_FIGURE_VIEW(widget);
    lay_out(self, gtk_widget_get_width(widget), gtk_widget_get_height(widget));
    if (self->scene) {
        graphene_rect_t bounds = GRAPHENE_RECT_INIT(0, 0, ceil(self->scene->width), ceil(self->scene->height));
        cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &bounds);
        prism_scene_draw(self->scene, cr);
        cairo_destroy(cr);
    }
    GTK_WIDGET_CLASS(prism_figure_view_parent_class)->snapshot(widget, snapshot);
}

static void css_changed(GtkWidget *widget, GtkCssStyleChange *change)
{
    GTK_WIDGET_CLASS(prism_figure_view_parent_class)->css_changed(widget, change);
    PrismFigureView *self = PRISM_FIGURE_VIEW(widget);
    const char *font = g_intern_string(pango_font_description_get_family(own_font(self)));
    if (font_zoom(self) != self->scene_zoom || font != self->scene_font) {
        self->scene_font = font;
        self->is_stale = true;
        gtk_widget_queue_resize(widget);
    }
}

static gboolean focus(GtkWidget *widget, GtkDirectionType direction)
{
    PrismFigureView *self = PRISM_FIGURE_VIEW(widget);
    const PrismRegion *from = keyed_region(self, child_key(gtk_widget_get_focus_child(widget)));
    GtkWidget *next;
    if (from)
        next = keyed_child(self, region_key(prism_region_beside(self->scene, from, direction)));
    else if (direction == GTK_DIR_UP)
        next = gtk_widget_get_last_child(widget);
    else if (direction != GTK_DIR_DOWN && keyed_child(self, self->focused_key))
        next = keyed_child(self, self->focused_key);
    else
        next = gtk_widget_get_first_child(widget);
    return next && gtk_widget_grab_focus(next);
}

static void set_focus_child(GtkWidget *widget, GtkWidget *child)
{
    PrismFigureView *self = PRISM_FIGURE_VIEW(widget);
    bool changes = child != gtk_widget_get_focus_child(widget);
    GTK_WIDGET_CLASS(prism_figure_view_parent_class)->set_focus_child(widget, child);
    if (child)
        self->focused_key = child_key(child);
    /* A child that loses the focus because its region is gone is in the middle of an update. */
    if (changes && (child || keyed_child(self, self->focused_key)))
        emit(self, pointed_signal, child_key(child));
}

static void hover(PrismFigureView *self, unsigned key)
{
    if (key != self->hovered_key) {
        self->hovered_key = key;
        emit(self, pointed_signal, key);
    }
}

static void pointer_moved(PrismFigureView *self, double x, double y)
{
    hover(self, region_key(prism_region_at(self->scene, x, y)));
}

static void pointer_left(PrismFigureView *self)
{
    hover(self, 0);
}

static void dispose(GObject *object)
{
    PrismFigureView *self = PRISM_FIGURE_VIEW(object);
    self->layout = NULL;
    g_clear_pointer(&self->scene, prism_scene_free);
    match_children(self);
    G_OBJECT_CLASS(prism_figure_view_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
    g_hash_table_unref(PRISM_FIGURE_VIEW(object)->children);
    G_OBJECT_CLASS(prism_figure_view_parent_class)->finalize(object);
}

static void prism_figure_view_class_init(PrismFigureViewClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = dispose;
    G_OBJECT_CLASS(class)->finalize = finalize;
    widget_class->get_request_mode = get_request_mode;
    widget_class->measure = measure;
    widget_class->size_allocate = size_allocate;
    widget_class->snapshot = snapshot;
    widget_class->css_changed = css_changed;
    widget_class->focus = focus;
    widget_class->set_focus_child = set_focus_child;
    gtk_widget_class_set_css_name(widget_class, "figureview");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);

    pointed_signal = g_signal_new("pointed", PRISM_TYPE_FIGURE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 1, G_TYPE_POINTER);
    activated_signal = g_signal_new("activated", PRISM_TYPE_FIGURE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                    G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void prism_figure_view_init(PrismFigureView *self)
{
    self->children = g_hash_table_new(NULL, NULL);
    self->scene_width = NATURAL_WIDTH;

    GtkEventController *motion = gtk_event_controller_motion_new();
    g_signal_connect_swapped(motion, "enter", G_CALLBACK(pointer_moved), self);
    g_signal_connect_swapped(motion, "motion", G_CALLBACK(pointer_moved), self);
    g_signal_connect_swapped(motion, "leave", G_CALLBACK(pointer_left), self);
    gtk_widget_add_controller(GTK_WIDGET(self), motion);

    AdwStyleManager *manager = adw_style_manager_get_default();
    GCallback update = G_CALLBACK(prism_figure_view_update);
    g_signal_connect_object(manager, "notify::dark", update, self, G_CONNECT_SWAPPED);
    g_signal_connect_object(manager, "notify::high-contrast", update, self, G_CONNECT_SWAPPED);
}

void prism_figure_view_set_layout(PrismFigureView *self, PrismLayoutFunc layout, gpointer data)
{
    self->layout = layout;
    self->layout_data = data;
    prism_figure_view_update(self);
}

void prism_figure_view_set_flippable(PrismFigureView *self, gboolean flippable)
{
    if (self->flippable == !!flippable)
        return;
    /* The bits' children are of another type now. */
    g_clear_pointer(&self->scene, prism_scene_free);
    match_children(self);
    self->flippable = flippable;
    prism_figure_view_update(self);
}

void prism_figure_view_set_fitted(PrismFigureView *self, gboolean fitted)
{
    self->fitted = fitted;
    gtk_widget_queue_resize(GTK_WIDGET(self));
}

GtkWidget *prism_figure_view_get_child(PrismFigureView *self, PrismRegionKind kind, unsigned index)
{
    return keyed_child(self, region_key(&(PrismRegion){.kind = kind, .index = index}));
}

const PrismScene *prism_figure_view_get_scene(PrismFigureView *self)
{
    return self->scene;
}
