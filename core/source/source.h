/* Gives the assembler one line after another, with includes, macros and conditions already dealt with. */
#pragma once

#include "source/problems.h"
#include "source/survey/survey.h"

#define PRISM_MAX_EXPANDED_LINES 2000000
#define PRISM_MAX_REPETITIONS 1000000

/* What a preprocessor asks of the assembler, which has read all earlier lines by then. */
typedef struct {
    /* The value of a text that is one expression. The error's columns are in that text. */
    bool (*evaluate)(void *data, const char *text, size_t length, int64_t *value, PrismDiagnostic *error);
    bool (*is_defined)(void *data, const char *name, size_t length);
    bool (*is_directive)(void *data, const char *name, size_t length);
    PrismMode (*mode)(void *data);
    void *data;
} PrismSourceHost;

/* Lines in NASM's spelling that go before one of the document's, which may be one past its last. */
typedef struct {
    unsigned before;
    const char *text;      /* or NULL */
    unsigned first, count; /* the lines that it became */
} PrismInsertion;

typedef struct {
    PrismLines *lines;
    PrismProblems *problems;
    PrismIncludes *includes;
    const GPtrArray *definitions; /* -D */
    PrismInsertion *insertions;   /* two, in their order, or NULL */
    PrismSourceHost host;
} PrismSourceSetting;

typedef struct PrismSource PrismSource;

/* Reads one file and all that it includes. */
PrismSource *prism_source_new(const PrismSourceSetting *setting, unsigned file, const PrismSurvey *survey);
/* Reports the blocks that were left open. */
void prism_source_finish(PrismSource *source);

/* Moves on to the next line that has something to assemble, and starts the lexer there. Lines on the way are added to
 * the sequence too. Returns PRISM_NO_LINE at the end. */
unsigned prism_source_next(PrismSource *source, PrismLexer *lexer);

/* For `.intel_syntax`. It holds from the next line on. */
void prism_source_set_syntax(PrismSource *source, PrismSyntax syntax);

/* Has the current line expand into these lines, which come next. `name` is the directive's, and is not copied. */
void prism_source_generate(PrismSource *source, const char *name, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* For `end`: nothing more is read. */
void prism_source_end(PrismSource *source);

/* For `incbin`: the file's bytes, which the lines keep, or NULL and a message. */
GBytes *prism_source_read_bytes(PrismSource *source, const char *name, const char **refusal);
