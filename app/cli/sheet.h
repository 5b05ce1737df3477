/* Text for standard output, set in columns and colours. */
#pragma once

#include "codec/encoding.h"

#include <glib.h>

/* Styles, as the terminal numbers them. NULL is plain. */
#define CLI_BOLD "1"
#define CLI_DIM "2"

typedef struct {
    GString *out;
    bool colour;
    unsigned width; /* in columns */
} CliSheet;

CliSheet cli_sheet_new(void);
/* Also frees its text. */
void cli_sheet_print(CliSheet *sheet);

unsigned cli_width_of(const char *text);
const char *cli_field_style(PrismFieldKind kind);

void cli_pad(const CliSheet *sheet, unsigned count);
void cli_put(const CliSheet *sheet, const char *style, const char *text);
void cli_put_left(const CliSheet *sheet, const char *style, const char *text, unsigned width);
void cli_put_centred(const CliSheet *sheet, const char *style, const char *text, unsigned width);
void cli_end_line(const CliSheet *sheet);

/* Finishes a line that has reached `column`, going on under that column where the text is too long. */
void cli_put_wrapped(const CliSheet *sheet, const char *style, const char *text, unsigned column);
void cli_put_heading(const CliSheet *sheet, const char *heading);
