#include "formats/compiled/mapping.h"
#include "installed/folders.h"
#include "startup.h"
#include "window/application.h"

#include <glib/gi18n.h>

int main(int argc, char **argv)
{
    app_start();
    prism_mapping_survive_truncation();
    g_autofree char *data_folder = prism_installed_folder(PRISM_FOLDER_DATA);
    g_set_application_name("AsmPrism");

    g_autoptr(GError) error = NULL;
    g_autoptr(GtkApplication) application = prism_application_new(data_folder, &error);
    if (!application) {
        g_printerr(_("asmprism: error: the installation is incomplete: %s\n"), error->message);
        return EXIT_FAILURE;
    }
    return g_application_run(G_APPLICATION(application), argc, argv);
}
