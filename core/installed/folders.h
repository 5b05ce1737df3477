/* Where our own files are. They are found from the executable, so that a build tree works, and an installed tree also
 * after it has been moved. */
#pragma once

typedef enum {
    PRISM_FOLDER_DATA,
    PRISM_FOLDER_LOCALE,
    PRISM_FOLDER_MODULES,
    PRISM_FOLDER_RUNNERS,
} PrismFolder;

/* A new string. The folder need not exist. */
char *prism_installed_folder(PrismFolder folder);
