#include "module.h"

#include "installed/folders.h"

#include <dlfcn.h>
#include <glib/gi18n.h>
#include <stdio.h>

void *cli_drawing_function(const char *name)
{
    g_autofree char *folder = prism_installed_folder(PRISM_FOLDER_MODULES);
    g_autofree char *path = g_build_filename(folder, "drawing.so", NULL);
    g_autofree char *symbol = g_strconcat("cli_", name, NULL);
    void *module = dlopen(path, RTLD_LAZY);
    void *function = module ? dlsym(module, symbol) : NULL;
    if (!function)
        fprintf(stderr, _("asmprism: error: the installation is incomplete: %s\n"), dlerror());
    return function;
}
