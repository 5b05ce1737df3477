/* The Practice page: one exercise at a time, marked and explained. */
#pragma once

#include "model/session.h"

#include <adwaita.h>

#define PRISM_TYPE_PRACTICE_PAGE (prism_practice_page_get_type())
G_DECLARE_FINAL_TYPE(PrismPracticePage, prism_practice_page, PRISM, PRACTICE_PAGE, AdwBin)
