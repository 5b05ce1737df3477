/* How a program is called. The command line and the "; run:" comment share one option group. */
#pragma once

#include "jit/convention.h"
#include "run/limits.h"
#include "run/result.h"

#include <glib.h>

/* In the order of PrismConvention. NULL ends them. */
extern const char *const prism_convention_names[];

/* Zero is the default of every member. The strings are owned. */
typedef struct {
    char **arguments; /* as typed: "7", "-0x10", "qword:5" */
    char *entry;
    char *input;      /* as typed, with \n for a new line */
    char *convention; /* NULL for the mode's usual one */
    char *y86;        /* "ed1", "ed2", "ed3" or "yess"; NULL to let the records decide */
    gboolean header;
    gboolean is_void;
    gboolean no_exception;
} PrismCall;

void prism_call_clear(PrismCall *call);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PrismCall, prism_call_clear)

/* --arg, --entry, --input, --convention, --header, --void, --no-exception and --y86. Parsing fills and checks `call`.
 */
GOptionGroup *prism_call_option_group(PrismCall *call);

/* Copies into `call` whatever `stronger` sets. */
void prism_call_override(PrismCall *call, const PrismCall *stronger);

/* Finds the first line that is only a comment (after ";", "#", "//" or a .yo file's "|") and starts with "run:".
 * Returns the text after "run:", which ends with that line, and the line's number from 1; or NULL. */
const char *prism_call_find_comment(const char *text, size_t length, size_t *options_length, unsigned *line);

/* Fills an empty `call` from such options, or from the text's run comment if it has one. */
bool prism_call_parse(PrismCall *call, const char *options, GError **error);
bool prism_call_read_comment(PrismCall *call, const char *text, size_t length, unsigned *line, GError **error);

/* The options that parse back to `call`: "--arg 3 --header", or "". */
char *prism_call_to_string(const PrismCall *call);

/* The call's input, with its escapes resolved. */
GBytes *prism_call_input(const PrismCall *call);

/* The mode that the convention implies when nothing else names one, or 0. */
PrismMode prism_call_mode(const PrismCall *call);

typedef struct {
    int64_t value;
    bool is_qword; /* takes 8 bytes of the stack in any mode */
} PrismArgument;

bool prism_argument_parse(const char *text, PrismArgument *argument, GError **error);

/* Everything about one run. Nothing is owned, and zero is the default of every member. */
typedef struct {
    const PrismCall *call;
    GBytes *input;                /* in place of the call's */
    double timeout;               /* seconds; 0 for PRISM_DEFAULT_TIMEOUT */
    unsigned record_limit;        /* steps to record before running on unrecorded; 0 for PRISM_QUICK_STEPS */
    bool emulate;                 /* use the emulator for 64-bit code too */
    bool is_typed;                /* input that the run asks for comes from a person, not from a pipe */
    const PrismRunResult *replay; /* an earlier run, whose input is given again before any more is asked for */
    struct PrismNursery *nursery; /* see client/nursery.h */
} PrismRunOptions;

static inline double prism_run_timeout(const PrismRunOptions *options)
{
    return options->timeout > 0 ? options->timeout : PRISM_DEFAULT_TIMEOUT;
}

static inline unsigned prism_run_record_limit(const PrismRunOptions *options)
{
    return options->record_limit ? MIN(options->record_limit, PRISM_MAX_STEPS) : PRISM_QUICK_STEPS;
}
