/* Which colours each byte of a line has. A byte has a bit for each of its tints, and later tints cover earlier ones. */
#pragma once

#include "codec/encoding.h"
#include "program/program.h"

typedef enum {
    PRISM_TINT_COMMENT,
    PRISM_TINT_LABEL,
    PRISM_TINT_DIRECTIVE,
    PRISM_TINT_REGISTER,
    PRISM_TINT_NUMBER,
    PRISM_TINT_STRING,
    PRISM_TINT_MACRO,
    PRISM_TINT_SKIPPED,
    PRISM_TINT_FIELD, /* a record's bytes: plus their PrismFieldKind */
    PRISM_TINT_DATA = PRISM_TINT_FIELD + PRISM_FIELD_IMM + 1,
    PRISM_TINT_WARNING,
    PRISM_TINT_ERROR,
    PRISM_TINT_MATCH,
    PRISM_TINT_COUNT,
} PrismTint;

typedef uint32_t PrismTints;

/* For each of the text's bytes; free it. The text is read as it would be on that line of the program, which may be
 * behind it: what only the program knows, such as a problem, shows if the line's text is still the same. */
PrismTints *prism_tints_of_line(const PrismProgram *program, unsigned number, const char *text, const char *sought);

/* The same for a statement in the program's syntax that stands on no line. */
PrismTints *prism_tints_of_text(const PrismProgram *program, const char *text);
