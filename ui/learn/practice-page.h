/* The Practice page: one exercise at a time, marked and explained. */
#pragma once

#include "model/session.h"

GtkWidget *prism_practice_page_new(PrismSession *session);
