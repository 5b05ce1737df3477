#include "commands.h"
#include "config.h"
#include "module.h"
#include "startup.h"

#include <glib/gi18n.h>
#include <stdio.h>

typedef int (*Command)(int argc, char **argv);

static int run_drawing_command(int argc, char **argv)
{
    Command command = (Command)cli_drawing_function(argv[0]);
    return command ? command(argc, argv) : CLI_EXIT_REFUSED;
}

static const struct {
    const char *name;
    Command run;
    const char *summary;
} commands[] = {
    {"explain", cli_explain, N_("Show the fields of an instruction, and why each bit is what it is")},
    {"assemble", cli_assemble, N_("Turn a program into bytes or a listing")},
    {"disassemble", cli_disassemble, N_("Turn bytes into a program that assembles back to them")},
    {"size", cli_size, N_("Show where the bytes of a program or a binary go")},
    {"run", cli_run, N_("Run a program in the sandbox and show what it returned")},
    {"check", cli_check, N_("Mark answers with a lesson’s tests, or check the lesson itself")},
    {"figure", run_drawing_command, N_("Draw an encoding as SVG, PNG, PDF, HTML or LaTeX")},
    {"worksheet", run_drawing_command, N_("Hand out exercises or a lesson: as a PDF, for Moodle, or without answers")},
};

static void print_usage(FILE *stream)
{
    fprintf(stream, "%s\n\n", _("Usage: asmprism-cli COMMAND [OPTION…]"));
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        fprintf(stream, "  %-12s %s\n", commands[i].name, _(commands[i].summary));
    fprintf(stream, "\n%s\n", _("“asmprism-cli COMMAND --help” lists a command’s options."));
}

static int dispatch(int argc, char **argv)
{
    if (argc < 2) {
        print_usage(stderr);
        return CLI_EXIT_USAGE;
    }
    if (g_str_equal(argv[1], "--help") || g_str_equal(argv[1], "-h")) {
        print_usage(stdout);
        return CLI_EXIT_DONE;
    }
    if (g_str_equal(argv[1], "--version")) {
        puts("asmprism-cli " PRISM_VERSION);
        return CLI_EXIT_DONE;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (g_str_equal(argv[1], commands[i].name)) {
            g_autofree char *name = g_strconcat("asmprism-cli ", argv[1], NULL);
            g_set_prgname(name);
            return commands[i].run(argc - 1, argv + 1);
        }
    }
    fprintf(stderr, _("asmprism-cli: error: there is no command “%s”\n"), argv[1]);
    print_usage(stderr);
    return CLI_EXIT_USAGE;
}

int main(int argc, char **argv)
{
    app_start();
    int status = dispatch(argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fputs(_("asmprism-cli: error: the output could not be written\n"), stderr);
        return CLI_EXIT_REFUSED;
    }
    return status;
}
