#include "run/run.h"

#include "config.h"
#include "run/client/client.h"
#include "run/endings/ending.h"
#include "run/findings/findings.h"
#include "run/lines.h"
#include "run/steps/registers.h"
#include "run/steps/step.h"
#include "run/systems/caller.h"
#include "run/systems/system.h"

#include <glib/gi18n-lib.h>

#ifdef __x86_64__
#define HOST_IS_X86_64 true
#else
#define HOST_IS_X86_64 false
#endif

struct PrismRun {
    PrismRunResult *result;
    PrismRunOptions options;
    GCancellable *cancellable;
    PrismImage image;
    PrismClient *client; /* NULL once it is over */
};

static PrismEngine choose_engine(const PrismProgram *loaded, const PrismRunOptions *options)
{
    bool native = HOST_IS_X86_64 && loaded->mode == PRISM_MODE_64 && !options->emulate;
    return native ? PRISM_ENGINE_NATIVE : PRISM_ENGINE_EMULATOR;
}

static bool goes_on(double fraction, void *cancellable)
{
    return !g_cancellable_is_cancelled(cancellable);
}

static void refuse_for_error(PrismRunResult *result)
{
    const PrismProgram *program = result->program;
    const PrismProblem *problem = program->problems;
    while (problem->diagnostic.severity != PRISM_SEVERITY_ERROR)
        problem++;
    result->statement = problem->line;
    prism_run_result_end(result, PRISM_RUN_REFUSED, prism_line_number(program, problem->line), "%s",
                         problem->diagnostic.message);
}

static void refuse_import(PrismRunResult *result)
{
    const PrismImport *import = result->program->imports;
    result->statement = import->line;
    prism_run_result_end(result, PRISM_RUN_REFUSED, prism_line_number(result->program, import->line),
                         _("No file of the program defines “%s”, and 16-bit code has no library here."), import->name);
}

/* A jump to nowhere, into data or into the library leaves no sign of where it came from. */
static bool lacks_cause(const PrismRunResult *result, const PrismWireReport *report)
{
    unsigned line = prism_ending_line(result, report);
    return result->status == PRISM_RUN_FAULT && !result->trace_is_whole &&
           (line == PRISM_NO_LINE || prism_findings_need_last_steps(report) ||
            prism_line_is_variable(result->program, line) ||
            (report->library_return && !prism_line_import(result->program, line)));
}

static void refuse(PrismRunResult *result, const GError *error)
{
    prism_run_result_end(result, PRISM_RUN_REFUSED, 0, "%s",
                         error ? error->message : _("The program was stopped before it started."));
}

static void launch(PrismRun *run)
{
    g_autoptr(GError) error = NULL;
    run->client = prism_client_start(run->result, &run->image, &run->options, &error);
    if (!run->client)
        refuse(run->result, error);
}

/* Returns false if the ending has no line or cause yet, which a recording would find. */
static bool conclude(PrismRun *run)
{
    PrismRunResult *result = run->result;
    PrismWireReport report;
    prism_client_finish(g_steal_pointer(&run->client), &report);
    prism_ending_describe(result, &report, &run->image, &run->options);
    if (run->options.record_limit < PRISM_MAX_STEPS && lacks_cause(result, &report))
        return false;
    prism_findings_add(result, &report, &run->image);
    prism_registers_find_uses(result);
    return true;
}

/* Runs repeat, given the same input. */
static void record_again(PrismRun *run)
{
    PrismRunResult *result = run->result;
    bool input_ended = result->input_ended;
    result->input_ended = true;
    g_string_truncate(result->output, 0);
    g_array_set_size(result->echoes, 0);
    g_array_set_size(result->orders, 0);
    g_ptr_array_set_size(result->notes, 0);
    g_clear_pointer(&result->trace, prism_trace_free);
    run->options.record_limit = PRISM_MAX_STEPS;
    launch(run);
    for (PrismWish wish; run->client && prism_client_advance(run->client, run->cancellable, &wish);)
        continue;
    if (run->client)
        conclude(run);
    result->input_ended = input_ended;
}

static void prepare_input(PrismRun *run)
{
    PrismRunOptions *options = &run->options;
    if (options->input || options->call->input) {
        g_autoptr(GBytes) input = options->input ? g_bytes_ref(options->input) : prism_call_input(options->call);
        g_string_append_len(run->result->input, g_bytes_get_data(input, NULL), (gssize)g_bytes_get_size(input));
        run->result->input_ended = true;
        options->is_typed = false;
    } else if (options->replay) {
        g_string_append_len(run->result->input, options->replay->input->str, (gssize)options->replay->input->len);
        run->result->input_ended = options->replay->input_ended;
    }
}

static bool load(PrismRun *run, GError **error)
{
    PrismRunResult *result = run->result;
    if (!prism_system_load(&run->image, result->program, run->options.call, error))
        return false;
    result->engine = choose_engine(result->program, &run->options);
    result->load_base = run->image.load_base;
    result->stack_top = run->image.stack_top;
    if (result->engine == PRISM_ENGINE_EMULATOR && !PRISM_HAVE_UNICORN) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                            _("This code needs the emulator, and AsmPrism was built without it."));
        return false;
    }
    if (!run->options.record_limit && prism_findings_need_more_steps(result->program))
        run->options.record_limit = PRISM_WARY_STEPS;
    if (run->image.may_reach_data && result->engine == PRISM_ENGINE_NATIVE)
        run->options.record_limit = PRISM_MAX_STEPS;
    return true;
}

PrismRun *prism_run_new_ended(PrismRunResult *result)
{
    PrismRun *run = g_new0(PrismRun, 1);
    run->result = result;
    return run;
}

PrismRun *prism_run_start(const PrismProgram *program, const PrismRunOptions *options, GCancellable *cancellable)
{
    static const PrismCall plain_call;
    PrismRunResult *result = prism_run_result_new(PRISM_ENGINE_NATIVE, program->mode);
    PrismRun *run = prism_run_new_ended(result);
    run->options = options ? *options : (PrismRunOptions){0};
    run->options.call = run->options.call ? run->options.call : &plain_call;
    run->cancellable = cancellable;
    result->started = run->options.replay ? run->options.replay->started : g_get_real_time();
    prepare_input(run);

    g_autoptr(GError) error = NULL;
    result->program = prism_caller_load(program, run->options.call, goes_on, cancellable, &error);
    if (result->program && result->program->error_count)
        refuse_for_error(result);
    else if (result->program && result->program->mode == PRISM_MODE_16 && result->program->import_count)
        refuse_import(result);
    else if (result->program && load(run, &error))
        launch(run);
    else
        refuse(result, error);
    return run;
}

bool prism_run_advance(PrismRun *run, PrismWish *wish)
{
    if (run->client && prism_client_advance(run->client, run->cancellable, wish))
        return true;
    if (run->client && !conclude(run))
        record_again(run);
    return false;
}

const PrismRunResult *prism_run_so_far(const PrismRun *run)
{
    return run->result;
}

void prism_run_give(PrismRun *run, const char *bytes, size_t length)
{
    g_string_append_len(run->result->input, bytes, (gssize)length);
    run->result->input_ended |= length == 0;
}

PrismRunResult *prism_run_finish(PrismRun *run)
{
    for (PrismWish wish; prism_run_advance(run, &wish);) {
        if (wish)
            prism_run_give(run, "", 0);
    }
    PrismRunResult *result = run->result;
    if (result->status == PRISM_RUN_REFUSED)
        g_clear_pointer(&result->trace, prism_trace_free);
    prism_image_clear(&run->image);
    g_free(run);
    return result;
}

PrismRunResult *prism_run(const PrismProgram *program, const PrismRunOptions *options, GCancellable *cancellable)
{
    return prism_run_finish(prism_run_start(program, options, cancellable));
}
