#include "learning/feed.h"

#define ITEMS_A_FRAME 24
#define KEY "prism-feed"

typedef struct {
    PrismFeedFunc add;
    unsigned index;
} Feed;

static gboolean add_some(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    Feed *feed = data;
    gboolean goes_on = g_object_get_data(G_OBJECT(widget), KEY) == feed;
    for (unsigned i = 0; i < ITEMS_A_FRAME && goes_on; i++)
        goes_on = feed->add(widget, feed->index++);
    return goes_on;
}

void prism_feed(GtkWidget *widget, PrismFeedFunc add)
{
    Feed *feed = g_memdup2(&(Feed){add}, sizeof *feed);
    g_object_set_data(G_OBJECT(widget), KEY, feed);
    if (add_some(widget, NULL, feed))
        gtk_widget_add_tick_callback(widget, add_some, feed, g_free);
    else
        g_free(feed);
}

void prism_box_empty(GtkBox *box)
{
    for (GtkWidget *child; (child = gtk_widget_get_last_child(GTK_WIDGET(box)));)
        gtk_box_remove(box, child);
}
