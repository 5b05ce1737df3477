#include "startup.h"

#include "installed/folders.h"

#include <glib/gi18n.h>
#include <locale.h>
#include <signal.h>

void app_start(void)
{
    g_autofree char *locale_folder = prism_installed_folder(PRISM_FOLDER_LOCALE);
    setlocale(LC_ALL, "");
    bindtextdomain(GETTEXT_PACKAGE, locale_folder);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);

    /* A limit on file size then fails the save, and does not kill us in the middle of it. */
    signal(SIGXFSZ, SIG_IGN);
}
