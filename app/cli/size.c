#include "commands.h"
#include "input.h"
#include "json.h"
#include "report.h"
#include "sheet.h"

#include "size/measure.h"
#include "size/words.h"

#include <glib/gi18n.h>

#define BAR_WIDTH 40
/* A longer subject has its numbers on the next line. */
#define WIDEST_SUBJECT 58

static void put_right(const CliSheet *sheet, const char *text, unsigned width)
{
    cli_pad(sheet, width - MIN(width, cli_width_of(text)));
    cli_put(sheet, NULL, text);
}

static void put_shares(const CliSheet *sheet, const PrismSizeReport *report)
{
    const PrismSizeTotals *totals = &report->totals;
    g_autofree char *all = g_strdup_printf("%'u", totals->bytes);
    unsigned most = 1, title_width = 0;
    for (unsigned share = 0; share < PRISM_SHARE_COUNT; share++) {
        most = MAX(most, totals->shares[share]);
        title_width = MAX(title_width, totals->shares[share] ? cli_width_of(report->titles[share]) : 0);
    }
    cli_end_line(sheet);
    for (unsigned share = 0; share < PRISM_SHARE_COUNT; share++) {
        double bytes = totals->shares[share];
        if (!totals->shares[share])
            continue;
        g_autofree char *count = g_strdup_printf("%'u", totals->shares[share]);
        g_autofree char *percent = g_strdup_printf("  %5.1f %%  ", 100 * bytes / totals->bytes);
        g_autofree char *bar =
            g_strnfill(MAX(1, (unsigned)(bytes * BAR_WIDTH / most + 0.5)), sheet->colour ? ' ' : '#');
        cli_pad(sheet, 2);
        cli_put_left(sheet, NULL, report->titles[share], title_width + 2);
        put_right(sheet, count, cli_width_of(all));
        cli_put(sheet, CLI_DIM, percent);
        cli_put(sheet, share <= PRISM_FIELD_IMM ? cli_field_style(share) : "100", bar);
        cli_end_line(sheet);
    }
}

/* Returns how many rows the list has that starts with the first. */
static unsigned put_list(const CliSheet *sheet, const PrismSizeRow *rows, unsigned left)
{
    unsigned count = 0, subject_width = 0, amount_width = 0;
    for (; count < left && (count == 0 || !rows[count].heading); count++) {
        subject_width = MAX(subject_width, MIN(cli_width_of(rows[count].subject), WIDEST_SUBJECT));
        amount_width = MAX(amount_width, cli_width_of(rows[count].amount));
    }
    cli_put_heading(sheet, rows->heading);
    for (const PrismSizeRow *row = rows; row < rows + count; row++) {
        cli_pad(sheet, 2);
        cli_put_left(sheet, row->is_remark ? CLI_DIM : NULL, row->subject, subject_width);
        if (cli_width_of(row->subject) > subject_width) {
            cli_end_line(sheet);
            cli_pad(sheet, 2 + subject_width);
        }
        put_right(sheet, row->amount, amount_width + 3);
        cli_pad(sheet, 3);
        cli_put(sheet, *row->place ? CLI_DIM : NULL, row->place);
        cli_end_line(sheet);
    }
    return count;
}

static void print_text(const PrismSizeReport *report, PrismSyntax syntax)
{
    g_autofree char *headline = prism_size_headline(report);
    g_autofree char *summary = prism_size_summary(report);
    g_autofree char *verdict = prism_size_verdict(report);
    g_autoptr(GArray) rows = prism_size_rows(report, syntax);
    CliSheet sheet = cli_sheet_new();
    cli_put(&sheet, CLI_BOLD, headline);
    cli_end_line(&sheet);
    cli_put_wrapped(&sheet, CLI_DIM, summary, 0);
    put_shares(&sheet, report);
    if (*verdict) {
        cli_end_line(&sheet);
        cli_put_wrapped(&sheet, NULL, verdict, 0);
    }
    for (unsigned done = 0; done < rows->len;)
        done += put_list(&sheet, &g_array_index(rows, PrismSizeRow, done), rows->len - done);
    cli_sheet_print(&sheet);
}

static void add_totals(JsonObject *object, const PrismSizeTotals *totals)
{
    JsonObject *fields = json_object_new();
    JsonArray *features = json_array_new();
    for (PrismFieldKind kind = 0; kind <= PRISM_FIELD_IMM; kind++)
        json_object_set_int_member(fields, prism_field_kind_name(kind), totals->shares[kind]);
    for (PrismFeature feature = PRISM_NO_FEATURE + 1; feature < PRISM_FEATURE_COUNT; feature++) {
        if (prism_size_has_feature(totals, feature))
            json_array_add_string_element(features, prism_features[feature].name);
    }
    json_object_set_int_member(object, "bytes", totals->bytes);
    json_object_set_int_member(object, "instructions", totals->instructions);
    json_object_set_object_member(object, "fields", fields);
    json_object_set_int_member(object, "padding", totals->shares[PRISM_SHARE_PADDING]);
    json_object_set_int_member(object, "data", totals->shares[PRISM_SHARE_DATA]);
    json_object_set_array_member(object, "features", features);
    json_object_set_int_member(object, "savings", totals->savings);
}

static JsonObject *json_example(const PrismSizeReport *report, const PrismSizeExample *example, PrismSyntax syntax,
                                bool with_shorter)
{
    g_autofree char *shorter = NULL;
    unsigned saving = 0;
    g_autofree char *text = prism_size_example_text(report, example, syntax, with_shorter ? &shorter : NULL, &saving);
    g_autofree char *digits = prism_hex(example->bytes, example->length, FALSE);
    const PrismBinaryFunction *function =
        report->binary ? prism_binary_function_at(report->binary, example->address) : NULL;
    JsonObject *object = json_object_new();
    json_object_set_string_member(object, "text", text);
    json_object_set_string_member(object, "bytes", digits);
    json_object_set_int_member(object, "address", (gint64)example->address);
    if (report->program)
        cli_json_set_place(object, report->program, example->line);
    if (function)
        json_object_set_string_member(object, "function", function->name);
    if (shorter) {
        json_object_set_string_member(object, "shorter", shorter);
        json_object_set_int_member(object, "saving", saving);
    }
    return object;
}

static JsonArray *json_groups(const PrismSizeReport *report, const GArray *groups, PrismSyntax syntax)
{
    JsonArray *all = json_array_new();
    for (unsigned i = 0; i < groups->len; i++) {
        const PrismSizeGroup *group = &g_array_index(groups, PrismSizeGroup, i);
        JsonObject *object = json_object_new();
        JsonArray *examples = group->example_count ? json_array_new() : NULL;
        json_object_set_string_member(object, "name", group->name);
        json_object_set_int_member(object, "count", group->count);
        json_object_set_int_member(object, groups == report->shorter ? "savings" : "bytes", group->bytes);
        for (unsigned n = 0; n < group->example_count; n++)
            json_array_add_object_element(examples,
                                          json_example(report, &group->examples[n], syntax, groups == report->shorter));
        if (examples)
            json_object_set_array_member(object, "first", examples);
        json_array_add_object_element(all, object);
    }
    return all;
}

/* A library has too many functions to keep them all as JSON nodes, so each is written as it is made. */
static void print_json(const PrismSizeReport *report, PrismSyntax syntax)
{
    g_autoptr(JsonObject) object = json_object_new();
    JsonArray *longest = json_array_new();
    add_totals(object, &report->totals);
    for (unsigned i = 0; i < report->longest->len; i++)
        json_array_add_object_element(
            longest, json_example(report, &g_array_index(report->longest, PrismSizeExample, i), syntax, false));
    json_object_set_array_member(object, "commonest", json_groups(report, report->commonest, syntax));
    json_object_set_array_member(object, "longest", longest);
    json_object_set_array_member(object, "shorter", json_groups(report, report->shorter, syntax));
    json_object_set_array_member(object, "needs", json_groups(report, report->features, syntax));
    g_autofree char *head = cli_json_text(object);
    printf("%.*s,\"functions\":[", (int)strlen(head) - 1, head);
    for (unsigned i = 0; i < report->functions->len; i++) {
        const PrismSizeFunction *function = &g_array_index(report->functions, PrismSizeFunction, i);
        g_autoptr(JsonObject) each = json_object_new();
        json_object_set_string_member(each, "name", function->name);
        json_object_set_int_member(each, "address", (gint64)function->address);
        add_totals(each, &function->totals);
        g_autofree char *text = cli_json_text(each);
        printf(i ? ",%s" : "%s", text);
    }
    puts("]}");
}

int cli_size(int argc, char **argv)
{
    g_autofree char *symbol = NULL;
    gboolean json = FALSE;
    const GOptionEntry entries[] = {
        {"symbol", 0, 0, G_OPTION_ARG_STRING, &symbol, N_("Measure only this function"), N_("NAME")},
        {"json", 0, 0, G_OPTION_ARG_NONE, &json, N_("Print one JSON object")},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(CliOptions) options = {0};
    g_autoptr(GOptionContext) context =
        cli_options_new(&options, N_("FILE"), N_("Show where the bytes of a program or a binary go"), entries);
    cli_options_add_project(context, &options);
    if (!cli_options_parse(context, &argc, &argv, 1, 1))
        return CLI_EXIT_USAGE;

    const char *name = cli_input_name(argv[1]);
    g_autoptr(GError) error = NULL;
    g_autoptr(PrismBinary) binary = NULL;
    g_autoptr(PrismProgram) program = cli_input_load_or_read(argv[1], &options, &binary, &error);
    if (!program)
        return cli_report_refusal(name, error);
    cli_report_problems(name, program, 0);
    if (program->error_count)
        return CLI_EXIT_REFUSED;
    g_autoptr(PrismSizeReport) report = prism_size_of_either(program, binary, symbol, &error);
    if (!report)
        return cli_report_refusal(name, error);
    PrismSyntax syntax = options.syntax_given ? options.document.program.syntax : program->syntax;
    (json ? print_json : print_text)(report, syntax);
    return CLI_EXIT_DONE;
}
