#include "run/markup.h"

void prism_markup_append(GString *markup, PrismTone tone, const char *format, ...)
{
    /* A change is bold as well as tinted, so that colour is not the only cue. */
    static const char *const attributes[] = {"", " alpha='60%'", " weight='bold' background='#3584e4' bgalpha='22%'"};
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *escaped = g_markup_escape_text(text, -1);
    g_string_append_printf(markup, "<span%s>%s</span>", attributes[tone], escaped);
}
