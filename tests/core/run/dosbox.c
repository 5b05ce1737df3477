/* Each program in dosbox/programs must do here what dosbox/record.py saw it do in DOSBox. */
#include "running.h"

static void append_escaped(GString *text, const void *bytes, size_t length)
{
    for (const uint8_t *byte = bytes; length; byte++, length--)
        g_string_append_printf(text, g_ascii_isprint(*byte) && *byte != '%' ? "%c" : "%%%02X", *byte);
    g_string_append_c(text, '\n');
}

static void append_checksum(GString *text, const char *name, const void *bytes, size_t length)
{
    g_autofree char *checksum = g_compute_checksum_for_data(G_CHECKSUM_SHA1, bytes, length);
    g_string_append_printf(text, "%s %s\n", name, checksum);
}

static void append_rows(GString *text, const PrismScreen *screen)
{
    for (unsigned row = 0; row < PRISM_PC_ROWS; row++) {
        char characters[PRISM_PC_MOST_COLUMNS];
        unsigned length = 0;
        for (unsigned column = 0; column < screen->columns; column++) {
            characters[column] = (char)screen->cells[row * screen->columns + column].character;
            length = characters[column] == ' ' ? length : column + 1;
        }
        if (!length)
            continue;
        g_string_append_printf(text, "%2u ", row);
        append_escaped(text, characters, length);
    }
}

static char *describe(const PrismRunResult *result, const PrismScreen *screen)
{
    GString *text = g_string_new(prism_run_status_name(result->status));
    if (result->status == PRISM_RUN_EXITED)
        g_string_append_printf(text, " %d", (int)result->value);
    g_string_append(text, "\noutput ");
    append_escaped(text, result->output->str, result->output->len);
    if (screen->is_graphics) {
        append_checksum(text, "palette", screen->palette, sizeof screen->palette);
        append_checksum(text, "picture", screen->pixels, sizeof screen->pixels);
    } else {
        g_string_append_printf(text, "cursor %u,%u\n", screen->cursor_column, screen->cursor_row);
        append_checksum(text, "palette", screen->palette, 64 * sizeof *screen->palette);
        append_checksum(text, "picture", screen->cells, sizeof(PrismCell) * PRISM_PC_ROWS * screen->columns);
        append_rows(text, screen);
    }
    return g_string_free(text, FALSE);
}

static void drop_output(char *description)
{
    char *line = strstr(description, "\noutput ");
    const char *rest = strchr(line + 1, '\n');
    memmove(line, rest, strlen(rest) + 1);
}

static char *read_beside(const char *stem, const char *suffix)
{
    g_autofree char *path = g_strconcat(stem, suffix, NULL);
    char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return text;
}

/* With the one file that programs include in its place. */
static char *read_program(const char *stem)
{
    g_autofree char *folder = g_path_get_dirname(stem);
    g_autofree char *printer = read_beside(folder, "/../show.inc");
    g_autofree char *own = read_beside(stem, ".asm");
    GString *text = g_string_new(own);
    g_string_replace(text, "%include \"show.inc\"\n", printer, 1);
    return g_string_free(text, FALSE);
}

static void test_program(const void *stem)
{
    g_autofree char *source = read_program(stem);
    g_autofree char *seen = read_beside(stem, ".seen");
    size_t length = 0;
    unsigned line = 0;
    const char *comment = prism_call_find_comment(source, strlen(source), &length, &line);
    g_autofree char *call = g_strndup(comment, length);
    g_autoptr(PrismRunResult) result = run_recorded(source, call);
    g_autofree char *ours = describe(result, result->screen);

    /* The recording must come to the same screen. */
    g_autofree PrismScreen *last = prism_screen_new_at(result->trace, prism_trace_length(result->trace));
    g_assert_cmpmem(last, sizeof *last, result->screen, sizeof *result->screen);

    if (strstr(source, "; The output is not compared")) {
        drop_output(ours);
        drop_output(seen);
    }
    g_assert_cmpstr(ours, ==, seen);
}

void add_dosbox_tests(void)
{
    g_autofree char *folder = g_test_build_filename(G_TEST_DIST, "core", "run", "dosbox", "programs", NULL);
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    g_assert_nonnull(files);
    for (const char *name; (name = g_dir_read_name(files));) {
        if (!g_str_has_suffix(name, ".asm"))
            continue;
        g_autofree char *stem = g_strndup(name, strlen(name) - strlen(".asm"));
        g_autofree char *path = g_strconcat("/run/dosbox/", stem, NULL);
        g_autofree char *place = g_build_filename(folder, stem, NULL);
        g_test_add_data_func(path, g_intern_string(place), test_program);
    }
}
