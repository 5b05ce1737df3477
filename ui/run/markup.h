/* The few kinds of emphasis that the panel's tables use, as Pango markup. */
#pragma once

#include <glib.h>

typedef enum {
    PRISM_TONE_PLAIN,
    PRISM_TONE_DIM,
    PRISM_TONE_CHANGED,
} PrismTone;

/* Escapes the text. */
void prism_markup_append(GString *markup, PrismTone tone, const char *format, ...) G_GNUC_PRINTF(3, 4);

static inline PrismTone prism_tone_for(gboolean changed, gboolean is_zero)
{
    return changed ? PRISM_TONE_CHANGED : is_zero ? PRISM_TONE_DIM : PRISM_TONE_PLAIN;
}
