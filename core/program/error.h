/* Refusals that concern a whole file or text, and so have no line of their own. */
#pragma once

#include <glib.h>

#define PRISM_PROGRAM_ERROR (prism_program_error_quark())
GQuark prism_program_error_quark(void);

typedef enum {
    PRISM_PROGRAM_ERROR_REFUSED,
    PRISM_PROGRAM_ERROR_TOO_LARGE,
    PRISM_PROGRAM_ERROR_AT_PLACE, /* the message starts with "line:column: " */
    PRISM_PROGRAM_ERROR_CANCELLED,
} PrismProgramError;
