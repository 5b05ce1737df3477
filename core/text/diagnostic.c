#include "text/diagnostic.h"

bool prism_diagnostic_set(PrismDiagnostic *diagnostic, PrismSpan span, const char *format, ...)
{
    if (!diagnostic || diagnostic->message)
        return false;

    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    diagnostic->column = span.start + 1;
    diagnostic->length = span.length;
    diagnostic->severity = PRISM_SEVERITY_ERROR;
    diagnostic->message = g_utf8_make_valid(message, -1); /* it may quote any bytes of the source */
    return false;
}

uint32_t prism_diagnostic_character_column(const PrismDiagnostic *diagnostic, const char *line, size_t length)
{
    uint32_t column = diagnostic->column;
    for (size_t i = 0; i < length && i + 1 < diagnostic->column; i++)
        column -= (line[i] & 0xc0) == 0x80;
    return column;
}

void prism_diagnostic_clear(PrismDiagnostic *diagnostic)
{
    g_free(diagnostic->message);
    *diagnostic = (PrismDiagnostic){0};
}
