/* A widget that shows a scene, laid out for whatever width it gets, in the desktop's style and zoomed with its font.
 * Each of the scene's regions is a child with a name and a role: Tab reaches the view once, and the arrow keys move
 * within it. */
#pragma once

#include "figure/scene/scene.h"

#include <gtk/gtk.h>

#define PRISM_TYPE_FIGURE_VIEW (prism_figure_view_get_type())
G_DECLARE_FINAL_TYPE(PrismFigureView, prism_figure_view, PRISM, FIGURE_VIEW, GtkWidget)

/* Gives a new scene, or NULL for none. One that comes out wider than `width` is scaled down. Its named regions must
 * be the same at every width. */
typedef PrismScene *(*PrismLayoutFunc)(const PrismLook *look, double width, gpointer data);

/* Signals, both void (PrismFigureView *, const PrismRegion *):
 *   "pointed"    the pointer or the keyboard's focus came to a region, or with NULL, left
 *   "activated"  a button was clicked, or Space or Enter pressed on it */

void prism_figure_view_set_layout(PrismFigureView *self, PrismLayoutFunc layout, gpointer data);

/* Makes the bits buttons. */
void prism_figure_view_set_flippable(PrismFigureView *self, gboolean flippable);

/* Shows the scene in the middle of the widget and as large as it fits, whatever the font's size. */
void prism_figure_view_set_fitted(PrismFigureView *self, gboolean fitted);

/* Call this when what the layout function shows has changed. */
void prism_figure_view_update(PrismFigureView *self);

/* Cheaper, and enough when the scene's size and regions stay as they are. */
void prism_figure_view_repaint(PrismFigureView *self);

/* The child that stands for a region, or NULL. */
GtkWidget *prism_figure_view_get_child(PrismFigureView *self, PrismRegionKind kind, unsigned index);

/* The scene as it is shown, in the widget's coordinates, or NULL. */
const PrismScene *prism_figure_view_get_scene(PrismFigureView *self);
