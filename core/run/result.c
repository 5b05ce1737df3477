#include "run/result.h"

#include <glib/gi18n-lib.h>

PrismRunResult *prism_run_result_new(PrismEngine engine, unsigned bits)
{
    PrismRunResult *result = g_atomic_rc_box_new0(PrismRunResult);
    result->engine = engine;
    result->bits = bits;
    result->notes = g_ptr_array_new_with_free_func(g_free);
    result->output = g_string_new(NULL);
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
    g_ptr_array_unref(result->notes);
    g_string_free(result->output, TRUE);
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
