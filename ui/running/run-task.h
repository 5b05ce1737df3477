/* Runs a program on a thread, as its run comment says, and carries its console to and from the window. */
#pragma once

#include "run/run.h"
#include "run/steps/transcript.h"
#include "state/index.h"

/* `replay` is an earlier run whose input is typed again, or NULL. `done` gets a reference to `owner` as its data. */
GTask *prism_run_task_start(gpointer owner, const PrismProgram *program, unsigned record_limit, PrismRunResult *replay,
                            GAsyncReadyCallback done);

/* The console as it is now, and what the program waits for; NULL if nothing has happened since the last call. */
PrismTranscript *prism_run_task_take_news(GTask *task, PrismWish *wish);

/* The text is kept until the program asks. An empty one ends the input. */
void prism_run_task_type(GTask *task, const char *text);

void prism_run_task_stop(GTask *task);

/* There is a result even after stopping. With a `record_limit`, its history is ready too, as a long one takes time. */
PrismRunResult *prism_run_task_finish(GTask *task, PrismHistory **history);
