#include "dialogs/dialogs.h"

#include "config.h"

#include <glib/gi18n-lib.h>

typedef struct {
    GWeakRef parent;
    PrismAnswerFunc answered;
    gpointer data;
    GDestroyNotify free_data;
} Listener;

static void free_listener(gpointer data, GClosure *closure)
{
    Listener *listener = data;
    if (listener->free_data)
        listener->free_data(listener->data);
    g_weak_ref_clear(&listener->parent);
    g_free(listener);
}

static void on_response(AdwMessageDialog *dialog, const char *id, Listener *listener)
{
    g_autoptr(GtkWidget) parent = g_weak_ref_get(&listener->parent);
    g_weak_ref_set(&listener->parent, NULL);
    /* The answer may close the parent's window, to which the dialog would keep a dangling pointer. */
    gtk_window_set_transient_for(GTK_WINDOW(dialog), NULL);
    if (parent && listener->answered)
        listener->answered(parent, id, listener->data);
}

void prism_dialog_ask(GtkWidget *parent, const PrismQuestion *question)
{
    GtkWindow *window = GTK_WINDOW(gtk_widget_get_root(parent));
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(adw_message_dialog_new(window, question->heading, question->body));

    for (size_t i = 0; i < G_N_ELEMENTS(question->choices) && question->choices[i].id; i++) {
        const PrismChoice *choice = &question->choices[i];
        adw_message_dialog_add_response(dialog, choice->id, choice->label);
        adw_message_dialog_set_response_appearance(dialog, choice->id, choice->appearance);
        if (i == 0 || choice->appearance == ADW_RESPONSE_SUGGESTED)
            adw_message_dialog_set_default_response(dialog, choice->id);
    }
    adw_message_dialog_set_close_response(dialog, question->choices[0].id);
    adw_message_dialog_set_extra_child(dialog, question->extra);

    Listener *listener = g_new(Listener, 1);
    *listener = (Listener){.answered = question->answered, .data = question->data, .free_data = question->free_data};
    g_weak_ref_init(&listener->parent, parent);
    g_signal_connect_data(dialog, "response", G_CALLBACK(on_response), listener, free_listener, 0);
    gtk_window_present(GTK_WINDOW(dialog));
}

void prism_dialog_allow(GtkWidget *inside, const char *id, gboolean allowed)
{
    GtkRoot *dialog = gtk_widget_get_root(inside);
    if (dialog)
        adw_message_dialog_set_response_enabled(ADW_MESSAGE_DIALOG(dialog), id, allowed);
}

void prism_dialog_answer(GtkWidget *inside, const char *id)
{
    g_autoptr(AdwMessageDialog) dialog = g_object_ref(ADW_MESSAGE_DIALOG(gtk_widget_get_root(inside)));
    if (adw_message_dialog_get_response_enabled(dialog, id)) {
        adw_message_dialog_response(dialog, id);
        gtk_window_destroy(GTK_WINDOW(dialog));
    }
}

void prism_dialog_show_error(GtkWidget *parent, const char *heading, const char *body)
{
    prism_dialog_ask(parent, &(PrismQuestion){.heading = heading, .body = body, .choices = {{"close", _("_Close")}}});
}

void prism_dialog_show_about(GtkWidget *parent)
{
    AdwAboutWindow *about = ADW_ABOUT_WINDOW(adw_about_window_new());
    adw_about_window_set_application_name(about, "AsmPrism");
    adw_about_window_set_application_icon(about, PRISM_APP_ID);
    adw_about_window_set_version(about, PRISM_VERSION);
    adw_about_window_set_license_type(about, GTK_LICENSE_MIT_X11);
    adw_about_window_set_comments(
        about, _("See why an x86 instruction has the bytes it has, run it, and turn it into a figure.\n\n"
                 "The field colours are from Paul Tol’s “light” scheme. Second opinions come from Capstone."));
    /* Translators: say who or what made the translation. */
    adw_about_window_set_translator_credits(about, _("translator-credits"));
    gtk_window_set_transient_for(GTK_WINDOW(about), GTK_WINDOW(gtk_widget_get_root(parent)));
    gtk_window_set_destroy_with_parent(GTK_WINDOW(about), TRUE);
    gtk_window_present(GTK_WINDOW(about));
}
