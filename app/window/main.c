#include "config.h"
#include "window/application.h"

#include <glib/gi18n.h>
#include <locale.h>

typedef struct {
    char *data;
    char *locale;
} Folders;

/* Found from the executable, so that the build tree works, and an installed tree also after it has been moved. */
static Folders find_folders(void)
{
    g_autofree char *executable = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *here = executable ? g_path_get_dirname(executable) : g_strdup(PRISM_BINDIR);
    g_autofree char *built_schema = g_canonicalize_filename("../../data/gschemas.compiled", here);
    if (g_file_test(built_schema, G_FILE_TEST_EXISTS))
        return (Folders){g_path_get_dirname(built_schema), g_canonicalize_filename("../../po", here)};
    return (Folders){g_canonicalize_filename(DATA_FROM_BINDIR, here),
                     g_canonicalize_filename(LOCALE_FROM_BINDIR, here)};
}

int main(int argc, char **argv)
{
    Folders folders = find_folders();
    g_autofree char *data_folder = folders.data;
    g_autofree char *locale_folder = folders.locale;
    setlocale(LC_ALL, "");
    bindtextdomain(GETTEXT_PACKAGE, locale_folder);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);
    g_set_application_name("AsmPrism");

    g_autoptr(GError) error = NULL;
    g_autoptr(GtkApplication) application = prism_application_new(data_folder, &error);
    if (!application) {
        g_printerr(_("asmprism: error: the installation is incomplete: %s\n"), error->message);
        return EXIT_FAILURE;
    }
    return g_application_run(G_APPLICATION(application), argc, argv);
}
