#include "dialogs/choosers.h"

/* A native dialog is no window, so nothing keeps it alive: its parent holds it under this key. */
#define KEY "prism-chooser"

typedef struct {
    GtkFileChooserNative *dialog;
    GtkWidget *parent;
    PrismFileRequest request;
} Chooser;

static void free_chooser(Chooser *chooser)
{
    g_signal_handlers_disconnect_by_data(chooser->dialog, chooser);
    gtk_native_dialog_destroy(GTK_NATIVE_DIALOG(chooser->dialog));
    g_object_unref(chooser->dialog);
    if (chooser->request.free_data)
        chooser->request.free_data(chooser->request.data);
    g_free(chooser);
}

static void on_response(GtkFileChooser *dialog, int response, Chooser *chooser)
{
    g_autoptr(GFile) file = response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(dialog) : NULL;
    g_object_steal_data(G_OBJECT(chooser->parent), KEY);
    chooser->request.chosen(chooser->parent, file, chooser->request.data);
    free_chooser(chooser);
}

static void choose(GtkWidget *parent, GtkFileChooserAction action, const PrismFileRequest *request)
{
    GtkWindow *window = GTK_WINDOW(gtk_widget_get_root(parent));
    Chooser *chooser = g_new(Chooser, 1);
    *chooser = (Chooser){gtk_file_chooser_native_new(request->title, window, action, NULL, NULL), parent, *request};
    g_object_set_data_full(G_OBJECT(parent), KEY, chooser, (GDestroyNotify)free_chooser);

    if (request->folder)
        gtk_file_chooser_set_current_folder(GTK_FILE_CHOOSER(chooser->dialog), request->folder, NULL);
    if (request->name && action == GTK_FILE_CHOOSER_ACTION_SAVE)
        gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(chooser->dialog), request->name);
    g_signal_connect(chooser->dialog, "response", G_CALLBACK(on_response), chooser);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser->dialog), TRUE);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser->dialog));
}

void prism_choose_file_to_open(GtkWidget *parent, const PrismFileRequest *request)
{
    choose(parent, GTK_FILE_CHOOSER_ACTION_OPEN, request);
}

void prism_choose_folder(GtkWidget *parent, const PrismFileRequest *request)
{
    choose(parent, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, request);
}

void prism_choose_file_to_save(GtkWidget *parent, const PrismFileRequest *request)
{
    choose(parent, GTK_FILE_CHOOSER_ACTION_SAVE, request);
}
