#include "figure/order/recording.h"
#include "document/run.h"
#include "figure/subjects/sketch.h"
#include "state/index.h"

#include <glib/gi18n-lib.h>

/* Later steps tell which registers and slots the program uses, so the recording goes on for a while. */
#define FURTHER_STEPS 5000U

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
    PrismRunOptions options = {&call, .record_limit = MIN(steps.first, PRISM_MAX_STEPS) + FURTHER_STEPS};
    g_autoptr(PrismRunResult) result = prism_document_run(program, &options, cancellable);
    if (result->trace)
        return prism_history_new(result);
    prism_sketch_refuse(error, "%s", result->message);
    if (result->line)
        g_prefix_error(error, _("Line %u: "), result->line);
    return NULL;
}
