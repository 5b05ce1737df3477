/* Prints marks. Names and failures are students' text, and stay text in a terminal and in a spreadsheet. */
#pragma once

#include "learn/marking/mark.h"

typedef enum {
    CLI_MARKS_TABLE,
    CLI_MARKS_JSON,
    CLI_MARKS_CSV,
} CliMarksFormat;

typedef struct {
    const char *test; /* as the lesson has it, or NULL */
    const char *message;
    unsigned line; /* of the marked file, from 1; or 0 */
} CliFailure;

typedef struct {
    CliMarksFormat format;
    unsigned name_width;
} CliMarkSheet;

/* Prints the heading, if the format has one. `paths` ends with NULL. */
CliMarkSheet cli_marks_start(CliMarksFormat format, const char *const *paths);

/* `failures` is of CliFailure. */
void cli_marks_print(const CliMarkSheet *sheet, const char *path, unsigned passed, unsigned total,
                     const GArray *failures);
