/* Messages on standard error: `file:line:column: error: ...`, with the line and a caret. */
#pragma once

#include "program/program.h"

#include <stdio.h>

/* Whether the stream is a terminal that takes colour, and NO_COLOR is not set. */
bool cli_use_colour(FILE *stream);

/* `line` is the text of the diagnostic's line, or NULL. */
void cli_report_diagnostic(const char *name, const PrismDiagnostic *diagnostic, const char *line, size_t length);

/* Each of the program's problems. `line_offset` is added to the line numbers shown. */
void cli_report_problems(const char *name, const PrismProgram *program, unsigned line_offset);

/* An error about the statement of any of the program's lines. */
PrismProblem cli_problem_at(const PrismProgram *program, unsigned line, const char *message);

/* With the calls that led to its line. `name` is the first file's. */
void cli_report_problem(const char *name, const PrismProgram *program, const PrismProblem *problem,
                        unsigned line_offset);

/* A message with no place. A NULL name stands for the command's own. Returns CLI_EXIT_REFUSED. */
int cli_report_error(const char *name, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Why a file could not be read or opened, with the place if the error has one. Returns CLI_EXIT_REFUSED. */
int cli_report_refusal(const char *name, const GError *error);

/* Each PrismLessonMistake of the lesson with that name. */
void cli_report_mistakes(const char *name, const GArray *mistakes, PrismSeverity severity);
