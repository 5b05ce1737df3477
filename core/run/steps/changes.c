/* What a step changed, on one line. */
#include "run/steps/registers.h"
#include "run/steps/step.h"

#include <glib/gi18n-lib.h>

#define MOST_WRITES_SHOWN 8
#define MOST_BYTES_SHOWN 16
#define MOST_OUTPUT_SHOWN 80

/* A word is shown as a number, and anything else as its bytes. */
static void append_write(GString *text, const PrismWrite *write, const uint8_t *bytes)
{
    g_string_append_printf(text, " [0x%llx]=", (unsigned long long)write->address);
    if (write->length <= 8 && (write->length & (write->length - 1)) == 0) {
        unsigned long long value = 0;
        memcpy(&value, bytes, write->length);
        g_string_append_printf(text, "0x%0*llx", (int)write->length * 2, value);
        return;
    }
    for (unsigned i = 0; i < MIN(write->length, MOST_BYTES_SHOWN); i++)
        g_string_append_printf(text, "%c%02x", i ? ' ' : '{', bytes[i]);
    g_string_append(text, write->length > MOST_BYTES_SHOWN ? " …}" : "}");
}

static void append_text(GString *text, const char *name, const char *bytes, size_t length)
{
    if (!length)
        return;
    g_autofree char *written = g_strndup(bytes, MIN(length, MOST_OUTPUT_SHOWN));
    g_autofree char *escaped = g_strescape(written, NULL);
    g_string_append_printf(text, " %s=\"%s\"%s", name, escaped, length > strlen(written) ? "…" : "");
}

static unsigned first_echo_from(const GArray *echoes, unsigned step)
{
    unsigned low = 0;
    for (unsigned high = echoes->len; low < high;) {
        unsigned middle = low + (high - low) / 2;
        if (g_array_index(echoes, PrismEcho, middle).step < step)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void append_console(GString *text, const PrismRunResult *result, unsigned step)
{
    for (unsigned i = first_echo_from(result->echoes, step); i < result->echoes->len; i++) {
        const PrismEcho *echo = &g_array_index(result->echoes, PrismEcho, i);
        if (echo->step != step)
            break;
        append_text(text, _("input"), result->input->str + echo->start, echo->length);
    }
    size_t start = prism_trace_output_length(result->trace, step - 1);
    append_text(text, _("output"), result->output->str + start, prism_trace_output_length(result->trace, step) - start);
}

char *prism_step_changes(const PrismRunResult *result, unsigned step)
{
    if (step == 0)
        return g_strdup("");
    GString *text = g_string_new(NULL);
    prism_registers_append_changes(text, result, step);
    unsigned count = 0;
    const PrismWrite *writes = prism_trace_writes(result->trace, step, &count);
    for (unsigned i = 0; i < MIN(count, MOST_WRITES_SHOWN); i++)
        append_write(text, &writes[i], prism_trace_written(result->trace, &writes[i]));
    g_string_append(text, count > MOST_WRITES_SHOWN ? " …" : "");
    append_console(text, result, step);
    return g_strchug(g_string_free(text, FALSE));
}
