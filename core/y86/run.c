#include "y86/run.h"

#include "run/processor-time.h"
#include "y86/machine.h"
#include "y86/y86.h"

#include <glib/gi18n-lib.h>

#define STEPS_BETWEEN_CHECKS 4096

typedef struct {
    PrismY86Machine machine;
    const PrismProgram *program;
    PrismRunResult *result;
    size_t image_size; /* of the memory up to the program's last byte */
    uint64_t last_pc;  /* of the last instruction that started within that */
} Y86Run;

/* From 1. Where no record holds pc, the line that led there. */
static unsigned current_line(const Y86Run *run)
{
    unsigned line = prism_program_line_at(run->program, run->machine.cpu->pc);
    if (line == PRISM_NO_LINE)
        line = prism_program_line_at(run->program, run->last_pc);
    return line == PRISM_NO_LINE ? 0 : line + 1;
}

static bool is_going(const Y86Run *run)
{
    return run->machine.stat == PRISM_Y86_AOK && run->machine.output->len <= PRISM_MAX_OUTPUT;
}

static void step(Y86Run *run)
{
    uint64_t pc = run->machine.cpu->pc;
    prism_y86_step(&run->machine);
    if (run->machine.stat == PRISM_Y86_AOK && pc < run->image_size)
        run->last_pc = pc;
}

static void record(Y86Run *run, unsigned limit, GCancellable *cancellable)
{
    PrismTrace *trace = run->machine.trace = run->result->trace = prism_trace_new();
    prism_trace_add_memory(trace, 0, run->machine.memory_size, run->machine.memory, run->image_size);
    prism_trace_add_step(trace, run->machine.cpu, 0);
    for (unsigned count = 0; count < limit && is_going(run) && !g_cancellable_is_cancelled(cancellable); count++) {
        step(run);
        prism_trace_add_step(trace, run->machine.cpu, MIN(run->machine.output->len, PRISM_MAX_OUTPUT));
    }
    prism_trace_finish(trace);
    run->machine.trace = NULL;
    run->result->trace_is_whole = !is_going(run);
}

static void run_on(Y86Run *run, double seconds, GCancellable *cancellable)
{
    double deadline = prism_thread_seconds() + seconds;
    while (is_going(run) && !g_cancellable_is_cancelled(cancellable) && prism_thread_seconds() < deadline)
        for (unsigned count = 0; count < STEPS_BETWEEN_CHECKS && is_going(run); count++)
            step(run);
}

static void report_halt(Y86Run *run)
{
    PrismRunResult *result = run->result;
    result->value_size = run->machine.word_size;
    result->value = prism_signed_bytes(result->cpu.general[PRISM_CPU_AX], result->value_size);
    if (prism_program_line_at(run->program, result->cpu.pc) != PRISM_NO_LINE)
        prism_run_result_end(result, PRISM_RUN_HALTED, current_line(run), _("The program halted."));
    else
        prism_run_result_end(result, PRISM_RUN_HALTED, current_line(run),
                             _("The program halted at 0x%llx, where it has no bytes: empty memory holds 00, which is "
                               "halt."),
                             (unsigned long long)result->cpu.pc);
}

static void report(Y86Run *run, double seconds, GCancellable *cancellable)
{
    static const char *const stats[] = {"AOK", "HLT", "ADR", "INS"};
    PrismRunResult *result = run->result;
    result->stat = stats[run->machine.stat];
    if (run->machine.stat == PRISM_Y86_HLT) {
        report_halt(run);
    } else if (run->machine.fault) {
        prism_run_result_end(result, PRISM_RUN_FAULT, current_line(run), "%s", run->machine.fault);
    } else if (result->output->len > PRISM_MAX_OUTPUT) {
        g_string_truncate(result->output, PRISM_MAX_OUTPUT);
        prism_run_result_end(result, PRISM_RUN_BLOCKED, current_line(run), _("dump printed more than 1 MiB."));
    } else if (g_cancellable_is_cancelled(cancellable)) {
        prism_run_result_stop(result, current_line(run));
    } else {
        prism_run_result_time_out(result, current_line(run), seconds);
    }
}

static char *read_instruction(const PrismProgram *program, const uint8_t *bytes, size_t length, uint64_t address)
{
    g_autoptr(PrismExplanation) explanation = prism_y86_explain(bytes, length, address, program->dialect);
    return g_strdup(explanation->text);
}

/* A course's own instruction may have the bytes of one that we know, and then does something else here. */
static void note_mismatches(const PrismProgram *program, PrismRunResult *result)
{
    enum {
        MOST_NOTES = 5
    };
    for (unsigned line = 0; line < program->line_count && result->notes->len < MOST_NOTES; line++) {
        g_autofree char *mismatch = prism_y86_describe_mismatch(program, line);
        if (!mismatch)
            continue;
        g_autofree char *read = read_instruction(program, prism_program_line_bytes(program, line),
                                                 program->lines[line].size, prism_program_line_address(program, line));
        g_ptr_array_add(result->notes, g_strdup_printf(_("Line %u is run as “%s”. %s"), line + 1, read, mismatch));
    }
}

/* Y86 has no caller, so options that describe a call are refused rather than passed over. */
static bool may_run(const PrismProgram *program, size_t size, const PrismCall *call, PrismRunResult *result)
{
    const PrismProblem *error = program->problems;
    while (program->error_count > 0 && error->diagnostic.severity != PRISM_SEVERITY_ERROR)
        error++;
    if (program->error_count > 0)
        prism_run_result_end(result, PRISM_RUN_REFUSED, error->diagnostic.line, "%s", error->diagnostic.message);
    else if (size == 0)
        prism_run_result_end(result, PRISM_RUN_REFUSED, 0, _("The program has no bytes to run."));
    else if (call && ((call->arguments && call->arguments[0]) || call->entry || call->convention || call->header))
        prism_run_result_end(result, PRISM_RUN_REFUSED, 0,
                             _("A Y86 program starts at address 0, and takes no arguments, entry or convention."));
    else
        return true;
    return false;
}

PrismRunResult *prism_y86_run(const PrismProgram *program, const PrismRunOptions *options, GCancellable *cancellable)
{
    PrismY86Dialect dialect = program->dialect;
    PrismRunResult *result = prism_run_result_new(PRISM_ENGINE_Y86, 8 * prism_y86_word_size(dialect));
    g_autoptr(GBytes) image = prism_program_image(program);
    size_t size = g_bytes_get_size(image);
    if (!may_run(program, size, options->call, result))
        return result;

    g_autofree uint8_t *memory = g_malloc0(prism_y86_memory_size(dialect));
    memcpy(memory, g_bytes_get_data(image, NULL), size);
    result->program = prism_program_ref(program);
    result->read_instruction = read_instruction;
    result->cpu.flags = dialect == PRISM_Y86_YESS ? 0 : PRISM_FLAG_ZF;
    Y86Run run = {
        .machine = {dialect, prism_y86_word_size(dialect), &result->cpu, memory, prism_y86_memory_size(dialect),
                    result->output},
        .program = program,
        .result = result,
        .image_size = size,
    };
    note_mismatches(program, result);
    record(&run, prism_run_record_limit(options), cancellable);
    run_on(&run, prism_run_timeout(options), cancellable);
    report(&run, prism_run_timeout(options), cancellable);
    g_free(run.machine.fault);
    return result;
}
