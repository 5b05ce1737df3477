/* Reading a command's FILE, which may be "-", and writing its result. */
#pragma once

#include "learn/lesson/lesson.h"
#include "options.h"

/* The name for messages: the path, or "<stdin>". */
const char *cli_input_name(const char *path);

/* The folders and definitions of the options, around a document at `path`. */
PrismProject *cli_input_project(const char *path, const CliOptions *options);

/* Reads, opens and assembles any kind of file, the first of `paths`, and links the others with it, which must be
 * source. The program may have problems. NULL means that there is no text; `culprit` is then the path at fault. */
PrismProgram *cli_input_load(const char *const *paths, const CliOptions *options, const char **culprit, GError **error);

/* The same, but it reports every problem, and returns NULL after any error. */
PrismProgram *cli_input_program(const char *const *paths, const CliOptions *options);

/* As cli_input_load() for one file. But a binary is only read, into `binary`, and its program is empty. */
PrismProgram *cli_input_load_or_read(const char *path, const CliOptions *options, PrismBinary **binary, GError **error);

/* Writes to the file, which is never left damaged, or to standard output if `path` is NULL or "-".
 * Reports a failure, and returns the exit status. */
int cli_write(const char *path, const void *contents, size_t size);

/* Whether writing `output`, which may be NULL, would destroy `input`. */
bool cli_is_same_file(const char *input, const char *output);

/* The same for every file that a program is made of. */
bool cli_is_file_of(const PrismProgram *program, const char *output);

/* NULL, with messages, if it cannot be read or has a mistake. */
PrismLesson *cli_input_lesson(const char *path);
