/* The Tables page: the encoding tables, with the current line's cell lit, and the reference of mnemonics. */
#pragma once

#include "model/session.h"

GtkWidget *prism_tables_page_new(PrismSession *session);
