#include "startup.h"

#include "config.h"

#include <glib/gi18n.h>
#include <locale.h>
#include <signal.h>

static char *find_folder(const char *in_build_tree, const char *from_bindir)
{
    g_autofree char *executable = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *here = executable ? g_path_get_dirname(executable) : g_strdup(PRISM_BINDIR);
    gboolean is_built = g_str_has_suffix(here, "/app/window") || g_str_has_suffix(here, "/app/cli");
    return g_canonicalize_filename(is_built ? in_build_tree : from_bindir, here);
}

char *app_data_folder(void)
{
    return find_folder("../../data", DATA_FROM_BINDIR);
}

char *app_module_folder(void)
{
    return find_folder("../cli", MODULES_FROM_BINDIR);
}

void app_start(void)
{
    g_autofree char *locale_folder = find_folder("../../po", LOCALE_FROM_BINDIR);
    setlocale(LC_ALL, "");
    bindtextdomain(GETTEXT_PACKAGE, locale_folder);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);

    /* A limit on file size then fails the save, and does not kill us in the middle of it. */
    signal(SIGXFSZ, SIG_IGN);
}
