#include "learn/lesson/statements.h"

/* A space counts only between two words. */
static char *squeeze(const char *text, size_t length)
{
    GString *plain = g_string_sized_new(length);
    for (size_t i = 0; i < length; i++) {
        if (g_ascii_isspace(text[i]))
            continue;
        if (plain->len && g_ascii_isspace(text[i - 1]) && g_ascii_isalnum(text[i]) &&
            g_ascii_isalnum(plain->str[plain->len - 1]))
            g_string_append_c(plain, ' ');
        g_string_append_c(plain, g_ascii_tolower(text[i]));
    }
    return g_string_free(plain, FALSE);
}

static bool says(const char *text, unsigned start, unsigned end, const char *wanted)
{
    while (start < end && (g_ascii_isspace(text[start]) || text[start] == '|'))
        start++;
    if (start >= end || g_ascii_tolower(text[start]) != *wanted)
        return false;
    g_autofree char *plain = squeeze(text + start, end - start);
    return g_str_equal(plain, wanted);
}

static bool has_statement(const PrismProgram *program, unsigned line, const char *wanted)
{
    size_t length;
    const char *text = prism_program_line_text(program, line, &length);
    PrismLineParts parts = prism_program_line_parts(program, line);
    /* A record's instruction stands in its comment. */
    if (program->is_records)
        return says(text, parts.comment_start, parts.comment_end, wanted);
    return says(text, parts.statement_start, parts.statement_end, wanted);
}

static bool has_label(const PrismProgram *program, unsigned line, const char *wanted)
{
    size_t length;
    const char *text = prism_program_line_text(program, line, &length);
    PrismLineParts parts = prism_program_line_parts(program, line);
    return says(text, parts.label_start, parts.label_end, wanted);
}

unsigned prism_statement_find(const PrismProgram *program, const char *statement, unsigned *count)
{
    g_autofree char *wanted = squeeze(statement, strlen(statement));
    unsigned first = PRISM_NO_LINE, found = 0;
    for (unsigned line = 0; line < program->line_count && (count || !found); line++) {
        if ((has_statement(program, line, wanted) || has_label(program, line, wanted)) && found++ == 0)
            first = line;
    }
    if (count)
        *count = found;
    return first;
}
