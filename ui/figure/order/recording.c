#include "figure/order/recording.h"
#include "document/run.h"
#include "figure/subjects/sketch.h"
#include "state/index.h"

#include <glib/gi18n-lib.h>

/* Later steps tell which registers and slots the program uses, so the recording goes on for a while. */
#define FURTHER_STEPS 5000U
/* In seconds. How the run ends does not show, so one that never does is not waited for. */
#define SHORT_WAIT 0.4

static unsigned steps_to_record(PrismStretch steps)
{
    return MIN(steps.first + FURTHER_STEPS, PRISM_MAX_STEPS);
}

bool prism_figure_recording_serves(const PrismHistory *history, PrismStretch steps)
{
    return history->result->trace_is_whole || history->last == steps_to_record(steps);
}

static PrismRunResult *run(const PrismProgram *program, const PrismCall *call, unsigned limit,
                           GCancellable *cancellable)
{
    g_autoptr(PrismRunResult) result = prism_document_run(
        program, &(PrismRunOptions){call, .timeout = SHORT_WAIT, .record_limit = limit}, cancellable);
    if (result->status == PRISM_RUN_TIMEOUT && prism_trace_length(result->trace) < limit)
        return prism_document_run(program, &(PrismRunOptions){call, .record_limit = limit}, cancellable);
    return g_steal_pointer(&result);
}

PrismHistory *prism_figure_record(const PrismProgram *program, const PrismCall *stronger, PrismStretch steps,
                                  GCancellable *cancellable, GError **error)
{
    g_auto(PrismCall) call = {0};
    unsigned line = 0;
    if (!prism_call_read_comment(&call, program->text, program->text_length, &line, error)) {
        g_prefix_error(error, _("Line %u: "), line);
        return NULL;
    }
    prism_call_override(&call, stronger);
    g_autoptr(PrismRunResult) result = run(program, &call, steps_to_record(steps), cancellable);
    if (result->trace)
        return prism_history_new(result);
    prism_sketch_refuse(error, "%s", result->message);
    if (result->line)
        g_prefix_error(error, _("Line %u: "), result->line);
    return NULL;
}
