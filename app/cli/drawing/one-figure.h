/* Loads a request's input, draws it and writes the files. */
#pragma once

#include "request.h"

/* Returns an exit status. */
int cli_figure_make(CliFigureRequest *request);
