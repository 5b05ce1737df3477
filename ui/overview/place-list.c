#include "overview/place-list.h"

struct _PrismPlaceList {
    GObject parent_instance;
    GArray *places;
};

static GType get_item_type(GListModel *list)
{
    return G_TYPE_OBJECT;
}

static guint get_n_items(GListModel *list)
{
    return PRISM_PLACE_LIST(list)->places->len;
}

static gpointer get_item(GListModel *list, guint position)
{
    return position < get_n_items(list) ? g_object_new(G_TYPE_OBJECT, NULL) : NULL;
}

static void list_model_init(GListModelInterface *interface)
{
    interface->get_item_type = get_item_type;
    interface->get_n_items = get_n_items;
    interface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(PrismPlaceList, prism_place_list, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, list_model_init))

void prism_place_list_take(PrismPlaceList *self, GArray *places)
{
    g_autoptr(GArray) old = self->places;
    self->places = places;
    g_list_model_items_changed(G_LIST_MODEL(self), 0, old->len, places->len);
}

const PrismCaller *prism_place_list_get(PrismPlaceList *self, guint position)
{
    return position < self->places->len ? &g_array_index(self->places, PrismCaller, position) : NULL;
}

static void finalize(GObject *object)
{
    g_array_unref(PRISM_PLACE_LIST(object)->places);
    G_OBJECT_CLASS(prism_place_list_parent_class)->finalize(object);
}

static void prism_place_list_class_init(PrismPlaceListClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
}

static void prism_place_list_init(PrismPlaceList *self)
{
    self->places = g_array_new(FALSE, FALSE, sizeof(PrismCaller));
}
