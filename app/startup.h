/* What the window and the command line both do first. */
#pragma once

/* Sets the language up. Returns the folder of our data files, to be freed. */
char *app_start(void);
