/* Text, shaped once and without hinting, so that it has the same proportions at every size and in every format.
 * Each thread keeps its own store of shaped text; a PrismText stays on the thread that made it. */
#pragma once

#include <pango/pangocairo.h>
#include <stdbool.h>

typedef enum {
    PRISM_FACE_SANS,
    PRISM_FACE_BOLD,
    PRISM_FACE_MONO,
    PRISM_FACE_MONO_BOLD,
} PrismFace;

/* Text is shaped at this size, in pixels, and scaled. */
#define PRISM_TYPE_SIZE 64.0

typedef struct {
    char *string; /* valid UTF-8 on one line, without control characters */
    PrismFace face;
    double width; /* at size 1 */
    PangoLayout *layout;
} PrismText;

/* `family` is a font's name, or NULL for the face's default. */
PrismText *prism_text_new(const char *string, PrismFace face, const char *family);
void prism_text_unref(PrismText *text);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PrismText, prism_text_unref)

void prism_text_show(const PrismText *text, cairo_t *cr, double x, double baseline, double size);

/* Calls `visit` for each glyph that has ink. Its outline and place are at PRISM_TYPE_SIZE, from the start of the
 * baseline. One glyph of one font always comes with the same `outline` pointer. */
typedef void (*PrismGlyphFunc)(const cairo_path_t *outline, double x, double y, gpointer data);
void prism_text_foreach_glyph(const PrismText *text, PrismGlyphFunc visit, gpointer data);

bool prism_font_is_installed(const char *family);

/* In bytes. A label may be as long as a line, and then so are the sentences about it. */
#define PRISM_LONGEST_TEXT 2000

/* A copy of `string` that is fit for a PrismText, and so for XML. One that is too long ends in an ellipsis. */
char *prism_text_clean(const char *string);
