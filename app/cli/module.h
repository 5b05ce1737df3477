/* Cairo and Pango take longer to load than most commands take to run, so what draws is in a module. */
#pragma once

/* The module's function cli_NAME. If there is none, that is reported, and the answer is NULL. */
void *cli_drawing_function(const char *name);
