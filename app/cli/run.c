#include "commands.h"
#include "console.h"
#include "document/machine.h"
#include "input.h"
#include "json.h"
#include "options.h"
#include "report.h"
#include "screen.h"

#include "document/run.h"
#include "run/steps/step.h"
#include "state/index.h"
#include "state/story.h"

#include <glib/gi18n.h>

#include <unistd.h>

typedef struct {
    const char *const *paths;
    PrismCall call;
    char *input_file;
    char *timeout;
    gboolean trace;
    gboolean json;
    gboolean emulate;
} RunRequest;

static void clear_request(RunRequest *request)
{
    prism_call_clear(&request->call);
    g_free(request->input_file);
    g_free(request->timeout);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RunRequest, clear_request)

static void print_object(JsonObject *object)
{
    g_autofree char *text = cli_json_text(object);
    fputs(text, stdout);
}

static int print_json_refusal(JsonObject *error)
{
    g_autoptr(JsonObject) answer = json_object_new();
    json_object_set_object_member(answer, "error", error);
    cli_json_print(answer);
    return CLI_EXIT_REFUSED;
}

/* `line` may be PRISM_NO_LINE. */
static int refuse(const RunRequest *request, const PrismProgram *program, unsigned line, const char *message)
{
    const char *name = cli_input_name(request->paths[0]);
    if (line == PRISM_NO_LINE || prism_lines_origin(program->source, line).kind == PRISM_ORIGIN_HEADER)
        return request->json ? print_json_refusal(cli_json_error(&(PrismDiagnostic){.message = (char *)message}, "", 0))
                             : cli_report_error(name, "%s", message);
    PrismProblem problem = cli_problem_at(program, line, message);
    if (request->json)
        return print_json_refusal(cli_json_problem(program, &problem));
    cli_report_problem(name, program, &problem, 0);
    return CLI_EXIT_REFUSED;
}

static unsigned ending_line(const PrismRunResult *result)
{
    return result->statement != PRISM_NO_LINE ? result->statement : result->line - 1;
}

static int report_failure(const RunRequest *request, const PrismProgram *program, const PrismRunResult *result)
{
    return refuse(request, result->program ? result->program : program, ending_line(result), result->message);
}

static void set_place(JsonObject *object, const PrismProgram *program, unsigned line)
{
    if (line != PRISM_NO_LINE)
        cli_json_set_place(object, program, prism_lines_outside_macros(program->source, line));
}

/* For a column of the trace. */
static char *describe_place(const PrismProgram *program, unsigned line)
{
    if (line == PRISM_NO_LINE)
        return g_strdup("");
    if (prism_lines_origin(program->source, line).kind == PRISM_ORIGIN_HEADER)
        return g_strdup(_("generated"));
    return prism_lines_describe(program->source, prism_lines_outside_macros(program->source, line), 0);
}

static void set_hex_member(JsonObject *object, const char *name, uint64_t value)
{
    g_autofree char *text = g_strdup_printf("0x%llx", (unsigned long long)value);
    json_object_set_string_member(object, name, text);
}

static JsonObject *registers_object(const PrismRunResult *result)
{
    JsonObject *registers = json_object_new();
    unsigned size = result->bits / 8;
    for (unsigned i = 0; i < prism_run_register_count(result); i++)
        set_hex_member(registers, prism_run_register_name(result, i), prism_low_bytes(result->cpu.general[i], size));
    if (result->engine == PRISM_ENGINE_Y86) {
        set_hex_member(registers, "pc", result->cpu.pc);
    } else {
        set_hex_member(registers, size == 8 ? "rip" : size == 4 ? "eip" : "ip", result->cpu.pc);
        set_hex_member(registers, "flags", result->cpu.flags);
    }
    return registers;
}

static JsonObject *result_object(const PrismRunResult *result)
{
    JsonObject *answer = json_object_new();
    json_object_set_string_member(answer, "status", prism_run_status_name(result->status));
    if (result->stat)
        json_object_set_string_member(answer, "stat", result->stat);
    if (prism_run_has_value(result))
        json_object_set_int_member(answer, "value", result->value);
    cli_json_set_bytes_as_text(answer, "output", result->output);
    if (result->screen && !result->screen->is_graphics) {
        g_auto(GStrv) rows = prism_screen_rows(result->screen);
        JsonArray *screen = json_array_new();
        for (char **row = rows; *row; row++)
            json_array_add_string_element(screen, *row);
        json_object_set_array_member(answer, "screen", screen);
    }
    set_place(answer, result->program, ending_line(result));
    json_object_set_string_member(answer, "message", result->message);
    JsonArray *notes = json_array_new();
    for (unsigned i = 0; i < result->notes->len; i++)
        json_array_add_string_element(notes, result->notes->pdata[i]);
    json_object_set_array_member(answer, "notes", notes);
    json_object_set_object_member(answer, "registers", registers_object(result));
    return answer;
}

static void print_json_step(const PrismRunResult *result, unsigned step, const PrismStory *story, const char *changes,
                            const char *address)
{
    g_autoptr(JsonObject) object = json_object_new();
    set_place(object, result->program, prism_step_line(result, step));
    json_object_set_string_member(object, "text", story->statement);
    json_object_set_string_member(object, "changes", changes);
    if (address)
        json_object_set_string_member(object, "address", address);
    if (story->outcome == PRISM_OUTCOME_TAKEN || story->outcome == PRISM_OUTCOME_NOT_TAKEN)
        json_object_set_boolean_member(object, "taken", story->outcome == PRISM_OUTCOME_TAKEN);
    g_auto(GStrv) lines = prism_story_lines(story);
    JsonArray *says = json_array_new();
    for (unsigned i = 0; lines[i]; i++)
        json_array_add_string_element(says, lines[i]);
    json_object_set_array_member(object, "says", says);
    print_object(object);
}

static void print_step(const PrismHistory *history, unsigned step, bool json)
{
    const PrismRunResult *result = history->result;
    g_autoptr(PrismStory) story = prism_story_new(history, step);
    g_autofree char *changes = prism_step_changes(result, step);
    g_autofree char *address = prism_story_addresses(story);
    if (json) {
        print_json_step(result, step, story, changes, address);
        return;
    }
    g_autofree char *place = describe_place(result->program, prism_step_line(result, step));
    g_autofree char *text = g_strdup_printf("%5u  %-9s  %-30s  %s%s%s", step, place, story->statement, changes,
                                            address ? "  ; " : "", address ? address : "");
    puts(g_strchomp(text));
    g_auto(GStrv) lines = prism_story_lines(story);
    for (unsigned i = 0; lines[i]; i++)
        printf("%20s%s\n", "", lines[i]);
}

/* A million steps are printed one by one, not built as one tree. */
static void print_json(PrismRunResult *result, bool trace)
{
    g_autoptr(PrismHistory) history = trace ? prism_history_new(result) : NULL;
    g_autoptr(JsonObject) answer = result_object(result);
    g_autofree char *text = cli_json_text(answer);
    fwrite(text, 1, strlen(text) - 1, stdout);
    for (unsigned step = 1; trace && step <= prism_trace_length(result->trace); step++) {
        fputs(step == 1 ? ",\"steps\":[" : ",", stdout);
        print_step(history, step, true);
    }
    puts(trace && prism_trace_length(result->trace) ? "]}" : "}");
}

static void print_text(const RunRequest *request, const PrismProgram *program, PrismRunResult *result)
{
    g_autoptr(PrismHistory) history = request->trace ? prism_history_new(result) : NULL;
    for (unsigned step = 1; request->trace && step <= prism_trace_length(result->trace); step++)
        print_step(history, step, false);
    const GString *output = result->output;
    if (request->trace)
        fwrite(output->str, 1, output->len, stdout);
    if (output->len && output->str[output->len - 1] != '\n')
        putchar('\n');
    if (result->screen && result->screen->is_drawn)
        cli_screen_print(result->screen);
    if (result->value_size && prism_run_ended_well(result)) {
        g_autofree char *place = prism_run_value_place(result);
        printf("%s %lld (%s)\n", prism_run_status_title(result->status), (long long)result->value, place);
    } else if (prism_run_ended_well(result)) {
        puts(result->message);
    }
    fflush(stdout);
    if (!prism_run_ended_well(result))
        report_failure(request, program, result);
    for (unsigned i = 0; i < result->notes->len; i++)
        fprintf(stderr, _("%s: warning: %s\n"), cli_input_name(request->paths[0]), (char *)result->notes->pdata[i]);
}

static PrismRunResult *run_with_input(const RunRequest *request, const PrismProgram *program, PrismRunOptions options,
                                      GError **error)
{
    g_autoptr(GBytes) input = NULL;
    if (request->input_file && !(input = prism_document_read(request->input_file, error))) {
        g_prefix_error(error, "%s: ", cli_input_name(request->input_file));
        return NULL;
    }
    options.input = input;
    options.is_typed = isatty(STDIN_FILENO);
    CliConsoleFlags flags = (request->json || request->trace ? 0 : CLI_CONSOLE_SHOWS) |
                            (g_strv_contains(request->paths, "-") ? 0 : CLI_CONSOLE_READS);
    return cli_console_attend(prism_document_start(program, &options, NULL), flags);
}

static int run_program(const RunRequest *request, const PrismProgram *program, double timeout)
{
    g_autoptr(GError) error = NULL;
    g_auto(PrismCall) call = {0};
    unsigned line = 0;
    if (!prism_call_read_comment(&call, program->text, program->text_length, &line, &error))
        return refuse(request, program, line - 1, error->message);
    prism_call_override(&call, &request->call);

    PrismRunOptions options = {&call, NULL, timeout, request->trace ? PRISM_MAX_STEPS : 0, request->emulate};
    g_autoptr(PrismRunResult) result = run_with_input(request, program, options, &error);
    if (!result)
        return refuse(request, program, PRISM_NO_LINE, error->message);
    if (result->status == PRISM_RUN_REFUSED)
        return report_failure(request, program, result);
    if (request->trace && !result->trace_is_whole)
        g_ptr_array_add(result->notes, prism_run_recording_note(result));
    if (request->json)
        print_json(result, request->trace);
    else
        print_text(request, program, result);
    return prism_run_ended_well(result) ? CLI_EXIT_DONE : CLI_EXIT_REFUSED;
}

static int run_file(const RunRequest *request, CliOptions options, double timeout)
{
    g_autoptr(GError) error = NULL;
    options.document.y86_dialect = (int)prism_machine_find_variant(&prism_y86_machine, request->call.y86);
    const char *culprit;
    g_autoptr(PrismProgram) program = cli_input_load(request->paths, &options, &culprit, &error);
    if (!program)
        return request->json ? refuse(request, NULL, PRISM_NO_LINE, error->message)
                             : cli_report_refusal(cli_input_name(culprit), error);
    /* A 32-bit convention names the mode, unless something else does. */
    if (!options.document.program.mode && prism_call_mode(&request->call) == PRISM_MODE_32 &&
        prism_machine_of(program)->is_called && (program->mode == PRISM_MODE_64 || program->mode_guessed)) {
        g_autoptr(PrismProgram) unnamed = program;
        PrismProgramOptions named = unnamed->options;
        named.mode = PRISM_MODE_32;
        program = prism_program_reassemble(unnamed, &named);
    }
    for (unsigned i = 0; request->json && i < program->problem_count; i++) {
        if (program->problems[i].diagnostic.severity == PRISM_SEVERITY_ERROR)
            return print_json_refusal(cli_json_problem(program, &program->problems[i]));
    }
    cli_report_problems(cli_input_name(request->paths[0]), program, 0);
    return program->error_count ? CLI_EXIT_REFUSED : run_program(request, program, timeout);
}

int cli_run(int argc, char **argv)
{
    g_auto(RunRequest) request = {0};
    const GOptionEntry entries[] = {
        {"timeout", 0, 0, G_OPTION_ARG_STRING, &request.timeout, N_("Stop after this long (5 by default)"),
         N_("SECONDS")},
        {"trace", 0, 0, G_OPTION_ARG_NONE, &request.trace, N_("Print each step, with what it changed")},
        {"json", 0, 0, G_OPTION_ARG_NONE, &request.json, N_("Print one JSON object")},
        {"input-file", 0, 0, G_OPTION_ARG_FILENAME, &request.input_file, N_("Give the program this file to read"),
         N_("FILE")},
        {"emulate", 0, 0, G_OPTION_ARG_NONE, &request.emulate, N_("Run 64-bit code on the emulator too")},
        {NULL},
    };
    g_auto(CliOptions) options = {0};
    g_autoptr(GOptionContext) context = cli_options_new(
        &options, N_("FILE…"), N_("Runs a program in the sandbox and shows what it returned."), entries);
    g_option_context_add_group(context, prism_call_option_group(&request.call));
    cli_options_add_project(context, &options);
    if (!cli_options_parse(context, &argc, &argv, 1, G_MAXINT))
        return CLI_EXIT_USAGE;
    request.paths = (const char *const *)argv + 1;

    double timeout;
    return cli_timeout_parse(request.timeout, &timeout) ? run_file(&request, options, timeout) : CLI_EXIT_USAGE;
}
