/* The Tables page: the encoding tables, with the current line's cell lit, and the reference of mnemonics. */
#pragma once

#include "learn/tables/tables.h"
#include "model/session.h"

#define PRISM_TYPE_TABLES_PAGE (prism_tables_page_get_type())
G_DECLARE_FINAL_TYPE(PrismTablesPage, prism_tables_page, PRISM, TABLES_PAGE, GtkBox)

/* The table that it shows, or NULL if that is the reference. `current` is out of date. */
const PrismTableRequest *prism_tables_page_get_request(PrismTablesPage *self);

/* Gives the request the mode, the syntax and the encoding of the current line. */
void prism_table_request_read(PrismTableRequest *request, PrismSession *session);
