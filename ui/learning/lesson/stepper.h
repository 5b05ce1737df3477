/* Stands above the editor while a lesson is in view: buttons that step, and one that restores the lesson's program. */
#pragma once

#include <gtk/gtk.h>

#define PRISM_TYPE_STEPPER (prism_stepper_get_type())
G_DECLARE_FINAL_TYPE(PrismStepper, prism_stepper, PRISM, STEPPER, GtkBox)
