/* The Learn page, which shows the study's view. Its action "learn.look-up" takes a term to the glossary. */
#pragma once

#include "learning/study/study.h"

#define PRISM_TYPE_LEARN_PAGE (prism_learn_page_get_type())
G_DECLARE_FINAL_TYPE(PrismLearnPage, prism_learn_page, PRISM, LEARN_PAGE, GtkBox)
