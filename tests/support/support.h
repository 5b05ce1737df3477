/* What tests of every folder share: hex text, scratch files and other programs. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* Starts GLib's test runner, with a home folder of its own that goes away at exit. */
void support_init(int *argc, char ***argv);

/* "48 89 e5" and back. */
char *support_hex(const uint8_t *bytes, size_t length);
GByteArray *support_bytes(const char *hex);

/* A path in this test's own folder. support_write() also fills the file. */
char *support_path(const char *name);
char *support_write(const char *name, const char *contents, gssize length);

typedef struct {
    int status; /* the exit status, or 128 plus the signal */
    char *out;
    size_t out_length;
    char *err;
} SupportOutput;

void support_output_clear(SupportOutput *output);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SupportOutput, support_output_clear)

/* Runs a program to its end, with `input` (or nothing) on its standard input. */
SupportOutput support_spawn(const char *input, const char *const *argv);
#define support_run(input, ...) support_spawn(input, (const char *const[]){__VA_ARGS__, NULL})
#define support_cli(input, ...) support_run(input, g_getenv("ASMPRISM_CLI"), __VA_ARGS__)

/* That assembler's bytes for each line, as hex; NULL for a line that it refuses or warns about. */
GPtrArray *support_gnu_as(const GPtrArray *lines, int bits, gboolean att);
GPtrArray *support_nasm(const GPtrArray *lines, int bits);

#define assert_contains(text, part)                                                                                    \
    do {                                                                                                               \
        if (!strstr(text, part))                                                                                       \
            g_assert_cmpstr(text, ==, part);                                                                           \
    } while (0)
