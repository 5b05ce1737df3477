/* Stands under the editor while a lesson is in view, so that its text can stay: the machine at the step that is
 * shown, or what the words that are pointed at mean. */
#pragma once

#include "learning/study/study.h"

#define PRISM_TYPE_GLANCE (prism_glance_get_type())
G_DECLARE_FINAL_TYPE(PrismGlance, prism_glance, PRISM, GLANCE, GtkBox)
