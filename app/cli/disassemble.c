#include "commands.h"
#include "formats/compiled/compiled.h"
#include "function-list.h"
#include "input.h"
#include "options.h"
#include "readings.h"
#include "report.h"
#include "text/number.h"

#include <glib/gi18n.h>

/* Of a binary, only the function around the address is needed. */
static int show_readings(const char *path, const char *from, PrismDocumentOptions options)
{
    g_autoptr(GError) error = NULL;
    if (!prism_overlap_read_from(from, &options.address, &error))
        return cli_usage_error("%s", error->message);
    g_autoptr(GBytes) contents = prism_document_read(path, &error);
    g_auto(PrismDocument) document = {0};
    options.has_address = contents && !options.as_binary &&
                          prism_compiled_recognize(g_bytes_get_data(contents, NULL), g_bytes_get_size(contents));
    if (!contents || !prism_document_open(&document, contents, path, &options, &error))
        return cli_report_refusal(cli_input_name(path), error);
    g_autoptr(PrismProgram) program = prism_document_assemble(document.text, &options);
    return cli_show_overlap(prism_overlap_in_program(program, options.address, program->syntax), cli_input_name(path),
                            from, false);
}

int cli_disassemble(int argc, char **argv)
{
    g_autofree char *symbol = NULL;
    g_autofree char *address = NULL;
    g_autofree char *from = NULL;
    g_autofree char *output = NULL;
    gboolean is_binary = FALSE;
    gboolean lists = FALSE;
    const GOptionEntry entries[] = {
        {"symbol", 0, 0, G_OPTION_ARG_STRING, &symbol, N_("Take the function of this name"), N_("NAME")},
        {"address", 0, 0, G_OPTION_ARG_STRING, &address, N_("Take the function that holds this address"), "N"},
        {"from", 0, 0, G_OPTION_ARG_STRING, &from,
         N_("Read from this byte inside an instruction, and show both readings until they meet"), N_("ADDRESS")},
        {"list", 0, 0, G_OPTION_ARG_NONE, &lists, N_("List the functions of an object file, a program or a library")},
        {"binary", 0, 0, G_OPTION_ARG_NONE, &is_binary, N_("Take the file as machine code, whatever it looks like")},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_("Write to this file"), N_("OUT")},
        G_OPTION_ENTRY_NULL,
    };
    CliOptions options = {0};
    g_autoptr(GOptionContext) context =
        cli_options_new(&options, N_("FILE"), N_("Turn bytes into a program that assembles back to them"), entries);
    if (!cli_options_parse(context, &argc, &argv, 1, 1))
        return CLI_EXIT_USAGE;
    if (cli_is_same_file(argv[1], output))
        return cli_usage_error("%s", _("the output would replace the input"));
    if (lists && (symbol || address || is_binary))
        return cli_usage_error(_("--list and %s exclude each other"), symbol    ? "--symbol"
                                                                      : address ? "--address"
                                                                                : "--binary");
    if (from && (symbol || address || lists || output))
        return cli_usage_error("%s", _("--from excludes --symbol, --address, --list and --output"));
    if (symbol && address)
        return cli_usage_error("%s", _("--symbol and --address exclude each other"));
    uint64_t number[2];
    if (address && prism_number_read(address, strlen(address), PRISM_SYNTAX_NASM, number) != PRISM_NUMBER_OK)
        return cli_usage_error(_("“%s” is not an address; write hex as 0x1140"), address);
    if (lists)
        return cli_list_functions(argv[1], options.document.program.mode, output);
    options.document.symbol = symbol;
    options.document.has_address = address;
    options.document.address = address ? number[0] : 0;
    options.document.as_bytes = true;
    options.document.as_binary = is_binary;
    if (from)
        return show_readings(argv[1], from, options.document);

    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) contents = prism_document_read(argv[1], &error);
    g_auto(PrismDocument) document = {0};
    if (!contents || !prism_document_open(&document, contents, argv[1], &options.document, &error))
        return cli_report_refusal(cli_input_name(argv[1]), error);
    if (document.kind == PRISM_DOCUMENT_Y86)
        return cli_report_error(cli_input_name(argv[1]), "%s",
                                _("these are Y86 records, and this command writes x86 source; “figure --file” shows "
                                  "what their bytes mean"));
    return cli_write(output, g_bytes_get_data(document.text, NULL), g_bytes_get_size(document.text));
}
