#include "figure/writers/markup.h"

#include <math.h>

static void append_number(GString *out, double number)
{
    long hundredths = lround(fabs(number) * 100);
    char digits[24], *end = digits + sizeof digits, *at = end;
    for (long rest = hundredths; rest > 0 || end - at < 4; rest /= 10) {
        if (end - at == 2)
            *--at = '.';
        *--at = (char)('0' + rest % 10);
    }
    if (number < 0 && hundredths > 0)
        *--at = '-';
    int idle = hundredths % 100 == 0 ? 3 : hundredths % 10 == 0; /* ".00", or a last zero */
    g_string_append_len(out, at, end - at - idle);
}

void prism_append_numbers(GString *out, const char *pattern, const double *numbers)
{
    for (const char *mark; (mark = strchr(pattern, '~')); pattern = mark + 1) {
        g_string_append_len(out, pattern, mark - pattern);
        append_number(out, *numbers++);
    }
    g_string_append(out, pattern);
}

void prism_append_prose(GString *out, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_autofree char *clean = prism_text_clean(*line);
        g_autofree char *escaped = g_markup_escape_text(clean, -1);
        g_string_append(out, escaped);
        if (line[1])
            g_string_append_c(out, '\n');
    }
}
