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

GHashTable *prism_statements_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

static void add_words(GHashTable *statements, PrismStatementPlace here, const char *text, unsigned start, unsigned end)
{
    if (start >= end)
        return;
    g_autofree char *plain = squeeze(text + start, end - start);
    PrismStatementPlace *place = g_hash_table_lookup(statements, plain);
    if (place)
        place->count += place->program == here.program;
    else
        g_hash_table_insert(statements, g_steal_pointer(&plain), g_memdup2(&here, sizeof here));
}

void prism_statements_add(GHashTable *statements, const PrismProgram *program)
{
    for (unsigned line = 0; line < program->line_count; line++) {
        size_t length;
        const char *text = prism_program_line_text(program, line, &length);
        PrismLineParts parts = prism_program_line_parts(program, line);
        PrismStatementPlace here = {program, line, 1};
        add_words(statements, here, text, parts.label_start, parts.label_end);
        /* A record's instruction follows its bar. */
        if (program->is_records)
            add_words(statements, here, text, parts.comment_start + 1, parts.comment_end);
        else
            add_words(statements, here, text, parts.statement_start, parts.statement_end);
    }
}

const PrismStatementPlace *prism_statements_look_up(GHashTable *statements, const char *statement)
{
    g_autofree char *plain = squeeze(statement, strlen(statement));
    return g_hash_table_lookup(statements, plain);
}

unsigned prism_statement_find(const PrismProgram *program, const char *statement, unsigned *count)
{
    g_autoptr(GHashTable) statements = prism_statements_new();
    prism_statements_add(statements, program);
    const PrismStatementPlace *place = prism_statements_look_up(statements, statement);
    if (count)
        *count = place ? place->count : 0;
    return place ? place->line : PRISM_NO_LINE;
}
