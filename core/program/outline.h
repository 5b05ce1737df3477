/* A program's lines as a tree. Under a line hang those that it expands into, includes or links. */
#pragma once

#include "program/program.h"

/* PRISM_NO_LINE for the text's own lines, and for those that none of them led to, as in a header. */
unsigned prism_outline_parent(const PrismProgram *program, unsigned line);
/* The text's own line at the top, or PRISM_NO_LINE. */
unsigned prism_outline_root(const PrismProgram *program, unsigned line);
/* Whether `line` is `top` or hangs under it. */
bool prism_outline_holds(const PrismProgram *program, unsigned top, unsigned line);

/* The first line under this one, shown or not, or PRISM_NO_LINE. Its origin says what the expansion is. */
unsigned prism_outline_first(const PrismProgram *program, unsigned line);
/* Whether it stands for other lines, and not just for itself with some names replaced. */
bool prism_outline_is_call(const PrismProgram *program, unsigned line);

/* The line of which this one is only a respelling, with some names replaced; otherwise the line itself. */
unsigned prism_outline_as_written(const PrismProgram *program, unsigned line);

/* Where the body of the macro or repetition that the line calls is written, or the start of the file that it includes
 * or links. */
bool prism_outline_find_definition(const PrismProgram *program, unsigned line, PrismOrigin *place);
/* The line's text as valid UTF-8, without the spaces that only align it. */
char *prism_outline_caption(const PrismProgram *program, unsigned line);

/* A derived line is shown if it, or one under it, has bytes, a label or an error. */
bool prism_outline_has_children(const PrismProgram *program, unsigned line);
GArray *prism_outline_children(const PrismProgram *program, unsigned line); /* of unsigned */
/* The line, or the nearest above it that is shown. */
unsigned prism_outline_shown(const PrismProgram *program, unsigned line);

/* All lines under it, at any depth, that have bytes of their own; as an array of unsigned. */
GArray *prism_outline_statements(const PrismProgram *program, unsigned line);

/* The way from a root down to a line, by which that is found again once the text has changed. */
GArray *prism_outline_path(const PrismProgram *program, unsigned line);
/* PRISM_NO_LINE if it leads nowhere now. */
unsigned prism_outline_follow(const PrismProgram *program, unsigned root, const GArray *path);

/* The line of `program` that is `line` in `loaded`, the same text laid out for running. PRISM_NO_LINE in a header. */
unsigned prism_outline_counterpart(const PrismProgram *program, const PrismProgram *loaded, unsigned line);

/* Whether the two were made from the same texts, those of other files included. */
bool prism_programs_have_same_source(const PrismProgram *a, const PrismProgram *b);
