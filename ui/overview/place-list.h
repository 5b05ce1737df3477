/* A list model over an array of PrismCaller. Items are made only for the rows that a view asks for. */
#pragma once

#include "binary/binary.h"

#include <gio/gio.h>

#define PRISM_TYPE_PLACE_LIST (prism_place_list_get_type())
G_DECLARE_FINAL_TYPE(PrismPlaceList, prism_place_list, PRISM, PLACE_LIST, GObject)

/* Takes the array. */
void prism_place_list_take(PrismPlaceList *self, GArray *places);

/* The items themselves are blank: a row finds its place by its position. NULL past the end. */
const PrismCaller *prism_place_list_get(PrismPlaceList *self, guint position);
