/* Beside each line: its marks, number and address, its bytes in their fields' colours, and an arrow if it unfolds. They
 * are drawn in the view's left margin, not in a GtkSourceGutter, so that they share the text's rows and highlights. */
#pragma once

#include "figure/scene/scene.h"
#include "model/session.h"

typedef struct {
    GtkTextView *view;
    PrismSession *session;
    double size; /* of the digits, in pixels */
    int number_digits, address_digits;
    int width;
} PrismGutter;

/* Works out the size and width that suit the view's font and an editor this wide. */
void prism_gutter_fit(PrismGutter *self, int editor_width);

/* The arrows have a column of their own, between the gutter's width and the text. */
int prism_gutter_arrow_width(const PrismGutter *self);

/* The lanes for branches are the last of the gutter's width. */
#define PRISM_GUTTER_LANES 4
double prism_gutter_lane_x(const PrismGutter *self, unsigned lane);

/* Coordinates are the buffer's. Lines may be derived ones, whose text starts at `text_x`. */
void prism_gutter_snapshot(const PrismGutter *self, GtkSnapshot *snapshot);
void prism_gutter_click(const PrismGutter *self, int x, int line, int text_x);
char *prism_gutter_describe(const PrismGutter *self, int x, int line, int text_x);

/* The line in whose gutter the point is, or -1. */
int prism_gutter_line_at(const PrismGutter *self, int x, int y);

typedef struct {
    double middle; /* of the line's first row of text */
    double bottom; /* of its last */
} PrismGutterRow;

PrismLineRange prism_gutter_lines_in_view(const PrismGutter *self);

/* How much higher the row must be for the line's bytes to show whole. Data longer than any instruction is cut. */
int prism_gutter_missing_height(const PrismGutter *self, unsigned line, PrismGutterRow row);

/* For rows that are drawn like the text's own. */
PrismLook prism_gutter_look(void);
/* Also if the step is at a line that is folded away under it. */
gboolean prism_gutter_is_executing(const PrismGutter *self, int line);
void prism_gutter_draw_line(const PrismGutter *self, cairo_t *cr, int line, PrismGutterRow row, int text_x);
void prism_gutter_draw_chips(const PrismGutter *self, cairo_t *cr, const PrismProgram *program, unsigned line,
                             PrismGutterRow row);
