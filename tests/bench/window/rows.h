/* The parts of the window's benchmark. */
#pragma once

#include "ui/support/harness.h"

#include <time.h>

static inline double bench_processor_time(clockid_t clock)
{
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

/* answers.c: what must fit into a frame. */
void bench_window_answers(void);

/* texts.c: each is about `size` lines long, or for the long lines `size` bytes. */
char *bench_text_of_code(int size);
char *bench_text_for_gnu(int size);
char *bench_text_of_hex(int size);
char *bench_text_of_errors(int size);
char *bench_text_of_calls(int size);
char *bench_text_of_jumps(int size);
char *bench_text_of_comments(int size);
char *bench_text_of_records(int size);
char *bench_text_with_header(int size);
char *bench_line_of_sums(int size);
char *bench_line_of_nonsense(int size);
char *bench_line_of_comment(int size);
char *bench_line_of_data(int size);
char *bench_line_of_string(int size);
/* These are short, and repeat a line, take steps or print lines `size` times. */
char *bench_text_that_repeats(int size);
char *bench_text_that_loops(int size);
char *bench_text_that_prints(int size);
char *bench_text_that_prints_one_line(int size);

/* actions.c: what is timed at a size and at a tenth of it. */
typedef struct {
    GtkWindow *window;
    PrismSession *session;
    GtkTextBuffer *buffer;
    GtkWidget *editor;
    const char *text;
    int size;
} BenchDesk;

/* A step returns once its effect is there, and fails if it has none. */
typedef void (*BenchStep)(BenchDesk *desk);

typedef struct {
    const char *work;
    int size;
    const char *unit;
    char *(*make_text)(int size);
    BenchStep steps[4]; /* on an empty program. The last is timed. */
} BenchAction;

/* The last has no `work`. */
extern const BenchAction bench_actions[];

/* growth.c: times those actions whose name contains `pattern`. */
void bench_window_growth(const char *pattern);
