#include "check/marks.h"

#include "json.h"

#include <glib/gi18n.h>
#include <stdio.h>

#define MOST_NAME_WIDTH 60
#define MOST_CELL_LENGTH 2000

/* Control characters would move the cursor or start a row, and those for direction would reorder the line. */
static char *printable(const char *bytes)
{
    g_autofree char *valid = g_utf8_make_valid(bytes, -1);
    GString *text = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        GUnicodeType type = g_unichar_type(character);
        bool is_shown =
            g_unichar_isprint(character) && type != G_UNICODE_LINE_SEPARATOR && type != G_UNICODE_PARAGRAPH_SEPARATOR;
        g_string_append_unichar(text, is_shown ? character : 0xfffd);
    }
    return g_string_free(text, FALSE);
}

static unsigned width_of(const char *text)
{
    unsigned width = 0;
    for (; *text; text = g_utf8_next_char(text))
        width += g_unichar_iszerowidth(g_utf8_get_char(text)) ? 0 : 1 + g_unichar_iswide(g_utf8_get_char(text));
    return width;
}

static void print_row(const CliMarkSheet *sheet, const char *name, const char *mark)
{
    printf("%s%*s  %s\n", name, (int)(sheet->name_width - MIN(width_of(name), sheet->name_width)), "", mark);
}

CliMarkSheet cli_marks_start(CliMarksFormat format, const char *const *paths)
{
    CliMarkSheet sheet = {format, width_of(_("File"))};
    for (; *paths; paths++) {
        g_autofree char *name = printable(*paths);
        sheet.name_width = CLAMP(width_of(name), sheet.name_width, MOST_NAME_WIDTH);
    }
    if (format == CLI_MARKS_TABLE)
        print_row(&sheet, _("File"), _("Passed"));
    else if (format == CLI_MARKS_CSV)
        fputs("file,passed,total,failures\r\n", stdout);
    return sheet;
}

/* Of failures in a row that say the same, as after an error in the program, only the first is worded. */
static GPtrArray *word_failures(const GArray *failures)
{
    GPtrArray *all = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    const CliFailure *each = (const CliFailure *)failures->data;
    for (unsigned i = 0, next; i < failures->len; i = next) {
        for (next = i + 1; next < failures->len && each[next].line == each[i].line; next++) {
            if (!g_str_equal(each[next].message, each[i].message))
                break;
        }
        g_autoptr(GString) text = g_string_new(each[i].test);
        if (each[i].test && next > i + 1)
            g_string_append_printf(text, ngettext(" and %u more test", " and %u more tests", next - i - 1),
                                   next - i - 1);
        g_string_append(text, text->len ? ": " : "");
        if (each[i].line)
            g_string_append_printf(text, _("line %u: "), each[i].line);
        g_ptr_array_add(all, printable(g_string_append(text, each[i].message)->str));
    }
    return all;
}

/* A spreadsheet takes a cell that starts with one of these as a formula, even in quotes. Where it is set to split at
 * semicolons, a cell starts after each of them too. */
static void print_cell(const char *text)
{
    putchar('"');
    for (const char *at = text; *at; at++) {
        bool may_start = at == text || at[-1] == ';';
        const char *first = may_start ? at + strspn(at, " \"") : "";
        if (*first && strchr("=+-@", *first))
            putchar('\'');
        if (*at == '"')
            putchar('"');
        putchar(*at);
    }
    putchar('"');
}

static void print_record(const char *name, unsigned passed, unsigned total, const GPtrArray *failures)
{
    g_autoptr(GString) joined = g_string_new(NULL);
    for (unsigned i = 0; i < failures->len && joined->len < MOST_CELL_LENGTH; i++)
        g_string_append_printf(joined, "%s%s", i ? " | " : "", (const char *)failures->pdata[i]);
    print_cell(name);
    printf(",%u,%u,", passed, total);
    print_cell(joined->str);
    fputs("\r\n", stdout);
}

static void print_object(const char *path, unsigned passed, unsigned total, const GArray *failures)
{
    g_autoptr(JsonObject) object = json_object_new();
    g_autofree char *name = g_utf8_make_valid(path, -1);
    json_object_set_string_member(object, "file", name);
    json_object_set_int_member(object, "passed", passed);
    json_object_set_int_member(object, "total", total);
    JsonArray *all = json_array_new();
    for (unsigned i = 0; i < failures->len; i++) {
        const CliFailure *failure = &g_array_index(failures, CliFailure, i);
        JsonObject *one = json_object_new();
        g_autofree char *message = printable(failure->message);
        if (failure->test)
            json_object_set_string_member(one, "test", failure->test);
        if (failure->line)
            json_object_set_int_member(one, "line", failure->line);
        json_object_set_string_member(one, "message", message);
        json_array_add_object_element(all, one);
    }
    json_object_set_array_member(object, "failures", all);
    cli_json_print(object);
}

void cli_marks_print(const CliMarkSheet *sheet, const char *path, unsigned passed, unsigned total,
                     const GArray *failures)
{
    g_autofree char *name = printable(path);
    g_autoptr(GPtrArray) worded = word_failures(failures);
    if (sheet->format == CLI_MARKS_JSON) {
        print_object(path, passed, total, failures);
    } else if (sheet->format == CLI_MARKS_CSV) {
        print_record(name, passed, total, worded);
    } else {
        g_autofree char *mark = g_strdup_printf("%u/%u", passed, total);
        print_row(sheet, name, mark);
        for (unsigned i = 0; i < worded->len; i++)
            printf("    %s\n", (const char *)worded->pdata[i]);
    }
    fflush(stdout);
}
