#include "run/result.h"

#include <glib/gi18n-lib.h>

PrismRunResult *prism_run_result_new(PrismEngine engine, unsigned bits)
{
    PrismRunResult *result = g_atomic_rc_box_new0(PrismRunResult);
    result->engine = engine;
    result->statement = PRISM_NO_LINE;
    result->bits = bits;
    result->notes = g_ptr_array_new_with_free_func(g_free);
    result->output = g_string_new(NULL);
    result->input = g_string_new(NULL);
    result->echoes = g_array_new(FALSE, FALSE, sizeof(PrismEcho));
    result->orders = g_array_new(FALSE, FALSE, sizeof(PrismScreenOrder));
    return result;
}

PrismRunResult *prism_run_result_ref(PrismRunResult *result)
{
    return g_atomic_rc_box_acquire(result);
}

static void clear_result(void *data)
{
    PrismRunResult *result = data;
    g_free(result->message);
    g_free(result->screen);
    g_ptr_array_unref(result->notes);
    g_string_free(result->output, TRUE);
    g_string_free(result->input, TRUE);
    g_array_unref(result->echoes);
    g_array_unref(result->orders);
    g_clear_pointer(&result->program, prism_program_unref);
    g_clear_pointer(&result->trace, prism_trace_free);
}

void prism_run_result_unref(PrismRunResult *result)
{
    g_atomic_rc_box_release_full(result, clear_result);
}

void prism_run_result_end(PrismRunResult *result, PrismRunStatus status, unsigned line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_free(result->message);
    result->message = message;
    result->status = status;
    result->line = line;
}

void prism_run_result_time_out(PrismRunResult *result, unsigned line, double seconds)
{
    prism_run_result_end(result, PRISM_RUN_TIMEOUT, line,
                         _("The program was still running after %g s. Is there a loop that never ends?"), seconds);
}

void prism_run_result_stop(PrismRunResult *result, unsigned line)
{
    prism_run_result_end(result, PRISM_RUN_STOPPED, line, "%s", _("The program was stopped before it ended."));
}

const char *prism_run_status_name(PrismRunStatus status)
{
    static const char *const names[] = {"returned", "ended",   "exited",      "halted",  "exception", "fault",
                                        "blocked",  "timeout", "unsupported", "stopped", "refused"};
    return names[status];
}

unsigned prism_run_register_count(const PrismRunResult *result)
{
    if (result->bits < 64)
        return 8;
    return result->engine == PRISM_ENGINE_Y86 ? 15 : 16;
}

const char *prism_run_register_name(const PrismRunResult *result, unsigned number)
{
    return prism_registers[prism_general_register(result->bits / 8, number)].name;
}

const char *prism_run_status_title(PrismRunStatus status)
{
    static const char *const titles[] = {
        NC_("run status", "Returned"), NC_("run status", "Ended"),     NC_("run status", "Exited"),
        NC_("run status", "Halted"),   NC_("run status", "Exception"), NC_("run status", "Fault"),
        NC_("run status", "Blocked"),  NC_("run status", "Timed out"), NC_("run status", "Unsupported"),
        NC_("run status", "Stopped"),  NC_("run status", "Not run"),
    };
    return g_dpgettext2(GETTEXT_PACKAGE, "run status", titles[status]);
}

char *prism_run_value_place(const PrismRunResult *result)
{
    /* Translators: a value, and the register that holds it. */
    return g_strdup_printf(_("0x%llx in %s"), (unsigned long long)prism_low_bytes(result->value, result->value_size),
                           prism_registers[prism_general_register(result->value_size, PRISM_CPU_AX)].name);
}

char *prism_run_recording_note(const PrismRunResult *result)
{
    unsigned steps = prism_trace_length(result->trace);
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE,
                                       "Recording reached its limit after %'u step, and the program ran on.",
                                       "Recording reached its limit after %'u steps, and the program ran on.", steps),
                           steps);
}
