#include "commands.h"
#include "input.h"
#include "json.h"
#include "options.h"
#include "readings.h"
#include "report.h"
#include "terminal.h"

#include "codec/decode.h"
#include "document/explain.h"
#include "explain/explain.h"
#include "formats/hex.h"

#include <glib/gi18n.h>

/* A `times` line can ask for millions. */
#define MOST_PER_LINE 4096

typedef struct {
    CliOptions options;
    gboolean hex, all, json, verbose;
    CliLayout layout;
    const char *from_text; /* --from, or NULL */
    uint64_t from;
    const char *name;
    unsigned lines_before; /* those of the input that precede the text in hand */
    unsigned shown;
    bool failed;
} ExplainJob;

/* `hidden` is what it branches to, if that is inside an instruction. */
static void show(ExplainJob *job, unsigned line, const PrismExplanation *explanation, const PrismOverlap *hidden)
{
    job->shown++;
    if (job->json) {
        g_autoptr(JsonObject) object = json_object_new();
        json_object_set_int_member(object, "line", job->lines_before + line);
        cli_json_add_explanation(object, explanation, job->all);
        if (hidden)
            json_object_set_object_member(object, "overlap", cli_json_overlap(hidden));
        cli_json_print(object);
        return;
    }
    CliSheet sheet = cli_sheet_new();
    g_string_append(sheet.out, job->shown > 1 ? "\n\n" : "");
    cli_write_explanation(&sheet, explanation, &job->layout);
    if (hidden) {
        g_autofree char *sentence = prism_overlap_describe_branch(hidden);
        cli_put_heading(&sheet, _("A branch into an instruction"));
        cli_put_wrapped(&sheet, NULL, sentence, 0);
        cli_end_line(&sheet);
        cli_write_overlap(&sheet, hidden);
    }
    cli_sheet_print(&sheet);
}

static void show_from(ExplainJob *job, PrismOverlap *overlap)
{
    job->shown++;
    job->failed |= cli_show_overlap(overlap, job->name, job->from_text, job->json) != CLI_EXIT_DONE;
}

static void refuse(ExplainJob *job, PrismDiagnostic diagnostic, const char *line, size_t length)
{
    job->failed = true;
    diagnostic.line = job->lines_before + MAX(diagnostic.line, 1);
    if (!job->json) {
        fflush(stdout);
        cli_report_diagnostic(job->name, &diagnostic, line, length);
        return;
    }
    g_autoptr(JsonObject) object = json_object_new();
    json_object_set_int_member(object, "line", diagnostic.line);
    json_object_set_object_member(object, "error", cli_json_error(&diagnostic, line, length));
    cli_json_print(object);
}

/* Where byte `index` stands in plain hex; in other shapes, the start of the text. */
static PrismSpan find_byte(const char *text, const GByteArray *bytes, unsigned index)
{
    const char *at = text;
    for (unsigned i = 0; i <= index; i++) {
        char digits[3];
        g_snprintf(digits, sizeof digits, "%02x", bytes->data[i]);
        at += strspn(at, " \t,");
        at += g_str_has_prefix(at, "0x") || g_str_has_prefix(at, "\\x") ? 2 : 0;
        if (g_ascii_strncasecmp(at, digits, 2) != 0)
            return (PrismSpan){0, 0};
        at += 2;
    }
    return (PrismSpan){at - 2 - text, 2};
}

/* For each byte, how far it is into its instruction. */
static uint8_t *find_depths(const GByteArray *bytes, PrismMode mode)
{
    uint8_t *depths = g_malloc0(bytes->len);
    PrismInstruction instruction;
    PrismEncoding encoding;
    for (unsigned at = 0;
         prism_decode(bytes->data + at, bytes->len - at, mode, 0, &instruction, &encoding) == PRISM_OK;) {
        for (unsigned depth = 0; depth < encoding.length; depth++)
            depths[at++] = depth;
    }
    return depths;
}

static PrismOverlap *find_hidden(const GByteArray *bytes, const uint8_t *depths, unsigned at,
                                 const PrismExplanation *branch)
{
    const PrismOperand *target = &branch->instruction.operands[0];
    uint64_t offset = target->value - branch->address + at;
    if (target->kind != PRISM_OPERAND_TARGET || offset >= bytes->len || !depths[offset])
        return NULL;
    unsigned start = offset - depths[offset];
    PrismExplainOptions options = {branch->mode, branch->syntax, target->value - depths[offset],
                                   .assembler = branch->assembler};
    return prism_overlap_new(bytes->data + start, bytes->len - start, target->value, &options);
}

static void explain_hex(ExplainJob *job, const char *text)
{
    const PrismProgramOptions *asked = &job->options.document.program;
    PrismExplainOptions options = {asked->mode ? asked->mode : prism_hex_mode(text, -1, PRISM_MODE_64), asked->syntax,
                                   .assembler = asked->assembler};
    g_auto(PrismDiagnostic) refusal = {0};
    g_autoptr(GByteArray) bytes = prism_hex_read(text, -1, &options.address, &refusal);
    if (!bytes) {
        g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
        const char *line = refusal.line <= g_strv_length(lines) && lines[0] ? lines[MAX(refusal.line, 1) - 1] : "";
        refuse(job, refusal, line, strlen(line));
        return;
    }
    if (job->from_text) {
        show_from(job, prism_overlap_new(bytes->data, bytes->len, job->from, &options));
        return;
    }
    g_autofree uint8_t *depths = find_depths(bytes, options.mode);
    bool has_branched = false; /* bytes have no labels to say where paths join */
    for (unsigned at = 0; at < bytes->len;) {
        g_autoptr(PrismExplanation) explanation = prism_explain(bytes->data + at, bytes->len - at, &options);
        if (explanation->problem) {
            PrismSpan span = find_byte(text, bytes, at + MIN(explanation->encoding.culprit, explanation->length - 1));
            PrismDiagnostic problem = {1, span.start + 1, span.length, .message = (char *)explanation->problem};
            refuse(job, problem, text, strcspn(text, "\n"));
            return;
        }
        g_autoptr(PrismOverlap) hidden = find_hidden(bytes, depths, at, explanation);
        show(job, 1, explanation, hidden);
        prism_accumulator_follow(&options.accumulator, &explanation->instruction, &explanation->encoding, true);
        has_branched |= explanation->instruction.operands[0].kind == PRISM_OPERAND_TARGET;
        options.accumulator.known &= has_branched ? 0 : UINT32_MAX;
        at += explanation->length;
        options.address += explanation->length;
    }
}

static void explain_line(ExplainJob *job, const PrismProgram *program, unsigned line)
{
    size_t length;
    const char *text = prism_program_line_text(program, line, &length);
    const PrismProblem *problem = prism_program_line_problem(program, line);
    if (problem && problem->diagnostic.severity == PRISM_SEVERITY_ERROR) {
        refuse(job, problem->diagnostic, text, length);
        return;
    }
    if (problem) {
        PrismDiagnostic warning = problem->diagnostic;
        warning.line += job->lines_before;
        cli_report_diagnostic(job->name, &warning, text, length);
    }
    PrismSyntax syntax = job->options.syntax_given ? job->options.document.program.syntax : program->lines[line].syntax;
    g_autoptr(GPtrArray) explanations = prism_document_explain(program, line, syntax, MOST_PER_LINE);
    PrismDiagnostic refusal = {line + 1, prism_program_line_parts(program, line).statement_start + 1};
    for (unsigned i = 0; i < explanations->len && !refusal.message; i++) {
        const PrismExplanation *explanation = explanations->pdata[i];
        refusal.message = (char *)explanation->problem;
        g_autoptr(PrismOverlap) hidden = explanations->len == 1 ? prism_overlap_of_branch(program, line, syntax) : NULL;
        if (!explanation->problem)
            show(job, line + 1, explanation, hidden);
    }
    if (explanations->len == 0 && program->lines[line].kind == PRISM_LINE_DATA)
        refusal.message = _("this is data, not an instruction");
    if (refusal.message)
        refuse(job, refusal, text, length);
}

static void explain_text(ExplainJob *job, const char *text)
{
    if (text[strspn(text, " \t\r\n")] == '\0')
        return;
    g_autoptr(PrismProgram) program =
        job->hex ? NULL : prism_program_assemble(text, -1, &job->options.document.program);
    /* `decb 0xf4` reads as hex too, so what assembles is assembly. */
    if (!program || (program->error_count > 0 && prism_hex_recognize(text, -1))) {
        explain_hex(job, text);
        return;
    }
    if (job->from_text && program->error_count == 0) {
        PrismSyntax syntax = job->options.syntax_given ? job->options.document.program.syntax : program->syntax;
        show_from(job, prism_overlap_in_program(program, job->from, syntax));
        return;
    }
    for (unsigned line = 0; line < program->line_count; line++)
        explain_line(job, program, line);
}

static int explain_input(ExplainJob *job)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) input = prism_document_read("-", &error);
    if (!input)
        return cli_report_error(job->name, "%s", error->message);
    size_t size;
    const char *text = g_bytes_get_data(input, &size);
    const char *end = text + size;
    text += size >= 3 && g_str_has_prefix(text, "\xef\xbb\xbf") ? 3 : 0;
    for (; text < end; job->lines_before++) {
        const char *line_end = text;
        while (line_end < end && *line_end != '\n' && *line_end != '\r')
            line_end++;
        g_autofree char *line = g_utf8_make_valid(text, line_end - text);
        explain_text(job, line);
        text = line_end + 1 + g_str_has_prefix(line_end, "\r\n");
    }
    return job->failed ? CLI_EXIT_REFUSED : CLI_EXIT_DONE;
}

int cli_explain(int argc, char **argv)
{
    ExplainJob job = {0};
    g_autofree char *from = NULL;
    const GOptionEntry entries[] = {
        {"hex", 0, 0, G_OPTION_ARG_NONE, &job.hex, N_("The text is bytes, such as 48 89 e5")},
        {"all", 0, 0, G_OPTION_ARG_NONE, &job.all, N_("List the other ways to encode each instruction")},
        {"verbose", 'v', 0, G_OPTION_ARG_NONE, &job.verbose,
         N_("Explain every group of bits, and list the registers and flags used")},
        {"from", 0, 0, G_OPTION_ARG_STRING, &from,
         N_("Read from this byte inside an instruction, and show both readings until they meet"), N_("ADDRESS")},
        {"json", 0, 0, G_OPTION_ARG_NONE, &job.json, N_("Print one JSON object for each instruction")},
        {NULL},
    };
    g_autoptr(GOptionContext) context =
        cli_options_new(&job.options, N_("TEXT | -"),
                        N_("Shows the fields of an instruction, and why each bit is what it is.\n"
                           "With -, each line of the input is explained on its own."),
                        entries);
    if (!cli_options_parse(context, &argc, &argv, 1, G_MAXINT))
        return CLI_EXIT_USAGE;
    job.options.document.program.allow_unknown = true;
    job.layout = (CliLayout){job.all, job.verbose};
    job.from_text = from;
    g_autoptr(GError) error = NULL;
    if (from && !prism_overlap_read_from(from, &job.from, &error))
        return cli_usage_error("%s", error->message);

    if (argc == 2 && g_str_equal(argv[1], "-")) {
        job.name = cli_input_name("-");
        return explain_input(&job);
    }
    job.name = "<text>";
    g_autofree char *words = g_strjoinv(" ", argv + 1);
    g_autofree char *text = g_utf8_make_valid(words, -1);
    explain_text(&job, text);
    if (!job.failed && job.shown == 0)
        refuse(&job, (PrismDiagnostic){1, 1, .message = _("there is no instruction to explain")}, text,
               strcspn(text, "\n"));
    return job.failed ? CLI_EXIT_REFUSED : CLI_EXIT_DONE;
}
