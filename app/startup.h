/* What the window and the command line both do first. Folders are found from the executable, so that the build tree
 * works, and an installed tree also after it has been moved. */
#pragma once

void app_start(void);

/* New strings. */
char *app_data_folder(void);
char *app_module_folder(void);
