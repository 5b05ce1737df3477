/* How a run ended. The processor, the emulator and the Y86 interpreter all give this. */
#pragma once

#include "program/program.h"
#include "run/console.h"
#include "run/pc/screen.h"
#include "run/trace.h"

typedef enum {
    PRISM_RUN_RETURNED,
    PRISM_RUN_ENDED,
    PRISM_RUN_EXITED,
    PRISM_RUN_HALTED,
    PRISM_RUN_EXCEPTION,
    PRISM_RUN_FAULT,
    PRISM_RUN_BLOCKED,
    PRISM_RUN_TIMEOUT,
    PRISM_RUN_UNSUPPORTED,
    PRISM_RUN_STOPPED, /* cancelled */
    PRISM_RUN_REFUSED, /* nothing ran: only `line` and `message` are set */
} PrismRunStatus;

typedef enum {
    PRISM_ENGINE_NATIVE,
    PRISM_ENGINE_EMULATOR,
    PRISM_ENGINE_Y86,
} PrismEngine;

typedef enum {
    PRISM_LANES_UNUSED,
    PRISM_LANES_UNKNOWN,
    PRISM_LANES_BYTES,
    PRISM_LANES_WORDS,
    PRISM_LANES_DWORDS,
    PRISM_LANES_QWORDS,
    PRISM_LANES_FLOATS,
    PRISM_LANES_DOUBLES,
} PrismLanes;

typedef struct {
    PrismRunStatus status;
    PrismEngine engine;
    unsigned bits;       /* 16, 32 or 64, for Y86 too */
    int64_t value;       /* if it ended well */
    unsigned value_size; /* bytes of the accumulator that `value` comes from; 0 for an exit code or no value */
    unsigned line;       /* of the user's text, from 1; 0 if no line is known */
    unsigned statement;  /* the same as a line of `program`, maybe of a macro or another file; or PRISM_NO_LINE */
    char *message;       /* whole translated sentences, for every status */
    GPtrArray *notes;    /* more sentences, such as a callee-saved register that came back changed */
    GString *output;     /* bytes, not always UTF-8 */
    GString *input;      /* all that it was given, read or not */
    bool input_ended;    /* and it was told that no more would come */
    int64_t started;     /* microseconds since 1970. A replay keeps it, so that time() seeds the same numbers. */
    GArray *echoes;      /* PrismEcho, in order */
    GArray *orders;      /* PrismScreenOrder, in order */
    PrismScreen *screen; /* the latest; NULL but for 16-bit code, and after an order */
    const char *stat;    /* Y86 only: "HLT", "ADR", "INS" or, if it was stopped, "AOK" */
    PrismCpu cpu;        /* at the end */

    PrismProgram *program; /* as it was loaded, with any generated lines; NULL only if refused */
    PrismTrace *trace;     /* the first `record_limit` steps; NULL only if refused */
    bool trace_is_whole;   /* false if the program ran on after the last recorded step */
    uint64_t load_base;    /* a program's address plus this is its address in the trace; 0 but for 16-bit code */
    uint64_t stack_top;    /* just above the arguments, or 0 */
    uint8_t lanes[PRISM_REGISTER_LIMIT]; /* by PrismRegister: how the recorded steps use it, as a PrismLanes */
    /* Y86 only: the instruction that some bytes mean, as a new string. */
    char *(*read_instruction)(const PrismProgram *program, const uint8_t *bytes, size_t length, uint64_t address);
} PrismRunResult;

/* With empty notes and output. Results are counted references, and may pass between threads. */
PrismRunResult *prism_run_result_new(PrismEngine engine, unsigned bits);
PrismRunResult *prism_run_result_ref(PrismRunResult *result);
void prism_run_result_unref(PrismRunResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PrismRunResult, prism_run_result_unref)

/* Sets status, line and message. */
void prism_run_result_end(PrismRunResult *result, PrismRunStatus status, unsigned line, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* The same for PRISM_RUN_TIMEOUT and PRISM_RUN_STOPPED, whose sentences every engine shares. */
void prism_run_result_time_out(PrismRunResult *result, unsigned line, double seconds);
void prism_run_result_stop(PrismRunResult *result, unsigned line);

/* "returned", "ended" and so on: the names in JSON output. */
const char *prism_run_status_name(PrismRunStatus status);

static inline bool prism_run_ended_well(const PrismRunResult *result)
{
    return result->status <= PRISM_RUN_HALTED;
}

/* How many general registers that machine has, and the name of one. */
unsigned prism_run_register_count(const PrismRunResult *result);
const char *prism_run_register_name(const PrismRunResult *result, unsigned number);

static inline bool prism_run_has_value(const PrismRunResult *result)
{
    return result->status == PRISM_RUN_EXITED || (result->value_size && prism_run_ended_well(result));
}

/* Translated: "Returned"; "0x3c in rax", if `value_size` is set; and the sentence for a trace that is not whole. */
const char *prism_run_status_title(PrismRunStatus status);
char *prism_run_value_place(const PrismRunResult *result);
char *prism_run_recording_note(const PrismRunResult *result);
