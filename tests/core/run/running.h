/* Runs source text as the command line would, and checks how it ends. */
#pragma once

#include "run/run.h"
#include "support/support.h"

/* `call` is what would follow "; run:", or NULL. */
PrismRunResult *run_text(const char *source, const char *call, PrismRunOptions options, GCancellable *cancellable);
PrismRunResult *run_recorded(const char *source, const char *call);

typedef struct {
    const char *name;
    const char *source;
    PrismRunStatus status;
    int64_t value;
    unsigned line;      /* 0: any */
    const char *says;   /* part of the message, or NULL */
    const char *output; /* NULL: any */
    const char *call;
    const char *note; /* part of the only note; NULL: there is none */
    double timeout;
    bool native_only; /* otherwise 64-bit code must end alike on the emulator */
} RunCase;

/* A test for each case. It runs with every step recorded, and again with only the first. */
void add_run_cases(const char *prefix, const RunCase *cases, size_t count);

void add_agreement_tests(void);
void add_console_tests(void);
void add_course_tests(void);
void add_dosbox_tests(void);
void add_emulator_tests(void);
void add_finding_tests(void);
void add_library_tests(void);
void add_linux_tests(void);
void add_options_tests(void);
void add_pc_tests(void);
void add_process_tests(void);
void add_program_tests(void);
void add_sandbox_tests(void);
void add_step_tests(void);
