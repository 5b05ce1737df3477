#include "installed/folders.h"

#include "config.h"

#include <glib.h>
#include <sys/stat.h>

static const struct {
    const char *from_bindir;
    const char *in_build_tree;
} folders[] = {
    [PRISM_FOLDER_DATA] = {PRISM_DATA_FROM_BINDIR, "data"},
    [PRISM_FOLDER_LOCALE] = {PRISM_LOCALE_FROM_BINDIR, "po"},
    [PRISM_FOLDER_MODULES] = {PRISM_MODULES_FROM_BINDIR, "app/cli"},
    [PRISM_FOLDER_RUNNERS] = {PRISM_RUNNERS_FROM_BINDIR, "app/runner"},
};

static char *find_build_tree(const char *here)
{
    g_autofree char *installed = g_build_filename(here, folders[PRISM_FOLDER_RUNNERS].from_bindir, NULL);
    struct stat own, found;
    if (stat(installed, &found) == 0 || stat(here, &own) != 0)
        return NULL;
    static const char *const ways_up[] = {"..", "../.."};
    for (size_t i = 0; i < G_N_ELEMENTS(ways_up); i++) {
        g_autofree char *runners =
            g_build_filename(here, ways_up[i], folders[PRISM_FOLDER_RUNNERS].in_build_tree, NULL);
        /* Somebody else's folder there, as in /tmp, is not ours. */
        if (stat(runners, &found) == 0 && found.st_uid == own.st_uid)
            return g_build_filename(here, ways_up[i], NULL);
    }
    return NULL;
}

char *prism_installed_folder(PrismFolder folder)
{
    g_autofree char *executable = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *here = executable ? g_path_get_dirname(executable) : g_strdup(PRISM_BINDIR);
    g_autofree char *build_tree = find_build_tree(here);
    return build_tree ? g_canonicalize_filename(folders[folder].in_build_tree, build_tree)
                      : g_canonicalize_filename(folders[folder].from_bindir, here);
}
