#include "startup.h"

#include "config.h"

#include <glib/gi18n.h>
#include <locale.h>
#include <signal.h>

char *app_start(void)
{
    /* From the executable, so that the build tree works, and an installed tree also after it has been moved. */
    g_autofree char *executable = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *here = executable ? g_path_get_dirname(executable) : g_strdup(PRISM_BINDIR);
    gboolean is_installed = !g_str_has_suffix(here, "/app/window") && !g_str_has_suffix(here, "/app/cli");
    g_autofree char *locale_folder = g_canonicalize_filename(is_installed ? LOCALE_FROM_BINDIR : "../../po", here);

    setlocale(LC_ALL, "");
    bindtextdomain(GETTEXT_PACKAGE, locale_folder);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);

    /* A limit on file size then fails the save, and does not kill us in the middle of it. */
    signal(SIGXFSZ, SIG_IGN);
    return g_canonicalize_filename(is_installed ? DATA_FROM_BINDIR : "../../data", here);
}
