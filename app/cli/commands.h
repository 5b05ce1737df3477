/* The commands of asmprism-cli. Each takes the arguments from its own name on, and returns the exit status. */
#pragma once

enum {
    CLI_EXIT_DONE = 0,
    CLI_EXIT_REFUSED = 1, /* the input was refused, or the program did not end well */
    CLI_EXIT_USAGE = 2,
};

int cli_explain(int argc, char **argv);
int cli_assemble(int argc, char **argv);
int cli_disassemble(int argc, char **argv);
int cli_size(int argc, char **argv);
int cli_run(int argc, char **argv);
int cli_check(int argc, char **argv);

/* These are in a module, where they are looked up by name. */
int cli_figure(int argc, char **argv);
int cli_worksheet(int argc, char **argv);
/* No command: what keeps a lesson's `asmprism` block from being drawn, as a new string; or NULL. */
char *cli_try_figure(const char *block);
