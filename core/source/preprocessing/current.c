/* What a preprocessor can do with the line that it is reading. */
#include "source/preprocessing/preprocessor.h"

static unsigned add_line(PrismSource *source, PrismOrigin origin)
{
    unsigned line = prism_lines_add(source->setting.lines, &origin);
    prism_lines_append_to_sequence(source->setting.lines, line);
    return line;
}

unsigned source_line(PrismSource *source)
{
    if (source->line == PRISM_NO_LINE) {
        source->origin.text = source->text.at;
        source->origin.length = source->text.length;
        source->line = add_line(source, source->origin);
        source->setting.lines->all[source->line].kind = PRISM_LINE_DIRECTIVE;
    }
    return source->line;
}

static G_GNUC_PRINTF(3, 0) void say(PrismSource *source, PrismSeverity severity, const char *format, va_list arguments)
{
    PrismDiagnostic diagnostic = {.severity = severity, .message = g_strdup_vprintf(format, arguments)};
    if (source->has_ended)
        prism_diagnostic_clear(&diagnostic);
    else
        prism_problems_add(source->setting.problems, source_line(source), &diagnostic);
}

bool source_fail(PrismSource *source, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say(source, PRISM_SEVERITY_ERROR, format, arguments);
    va_end(arguments);
    return false;
}

void source_warn(PrismSource *source, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say(source, PRISM_SEVERITY_WARNING, format, arguments);
    va_end(arguments);
}

bool source_give_up(PrismSource *source, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say(source, PRISM_SEVERITY_ERROR, format, arguments);
    va_end(arguments);
    source->has_ended = source->setting.problems->lacks_definitions = true;
    return false;
}

bool source_spend(PrismSource *source, size_t size)
{
    source->expanded_size += size;
    return source->expanded_size <= 2 * PRISM_MAX_SOURCE_SIZE ||
           source_give_up(source, _("macros, repetitions and included files make more than %u MiB of text"),
                          2 * PRISM_MAX_SOURCE_SIZE >> 20);
}

Text source_keep(PrismSource *source, const char *text, size_t length)
{
    if (!source_spend(source, length))
        return text_of("");
    return (Text){g_string_chunk_insert_len(source->setting.lines->texts, text, length), length};
}

bool source_rewrite(PrismSource *source, const char *text, size_t length)
{
    source->text = source_keep(source, text, length);
    return !source->has_ended;
}

void source_list_macro(PrismSource *source, Text name, bool is_statement)
{
    PrismLines *lines = source->setting.lines;
    if (source->origin.text && !prism_lines_find_macro(lines, name.at, name.length)) {
        PrismMacro macro = {source->origin.number, source->origin.file, is_statement};
        g_hash_table_insert(lines->macros, g_strndup(name.at, name.length), g_memdup2(&macro, sizeof macro));
    }
}

const char *source_charset(const PrismSource *source)
{
    return prism_lines_file(source->setting.lines, source->origin.file)->charset;
}

bool source_evaluate(PrismSource *source, Text expression, int64_t *value)
{
    const PrismSourceHost *host = &source->setting.host;
    g_auto(PrismDiagnostic) error = {0};
    if (host->evaluate(host->data, expression.at, expression.length, value, &error))
        return true;
    /* What the line would have defined or let through is now missing. */
    if (!source->setting.problems->lacks_definitions)
        source_fail(source, "%s", error.message);
    source->setting.problems->lacks_definitions = true;
    return false;
}
