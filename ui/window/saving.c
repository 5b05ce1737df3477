/* Saving, and the questions that keep work from being lost. */
#include "dialogs/choosers.h"
#include "dialogs/dialogs.h"
#include "window/recent.h"
#include "window/window-private.h"

#include <glib/gi18n-lib.h>

/* What waits for the work to be safe. Each dialog on the way holds a reference. */
typedef struct {
    PrismProceedFunc proceed; /* or NULL */
    gpointer data;
    GDestroyNotify free_data;
} Sequel;

static void clear_sequel(gpointer data)
{
    Sequel *sequel = data;
    if (sequel->free_data)
        sequel->free_data(sequel->data);
}

static void release_sequel(gpointer sequel)
{
    g_rc_box_release_full(sequel, clear_sequel);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sequel, release_sequel)

static void ask(PrismWindow *self, PrismQuestion question, Sequel *sequel)
{
    question.data = g_rc_box_acquire(sequel);
    question.free_data = release_sequel;
    prism_dialog_ask(GTK_WIDGET(self), &question);
}

static void save_as(PrismWindow *self, Sequel *sequel);
static void save_to(PrismWindow *self, GFile *target, Sequel *sequel);

static void on_save_answered(GtkWidget *window, const char *id, gpointer sequel)
{
    PrismWindow *self = PRISM_WINDOW(window);
    if (g_str_equal(id, "save-as"))
        save_as(self, sequel);
    else if (g_str_equal(id, "overwrite"))
        save_to(self, prism_file_get_location(self->file), sequel);
}

static void save_to(PrismWindow *self, GFile *target, Sequel *sequel)
{
    g_autoptr(GError) error = NULL;
    if (prism_file_save(self->file, target, &error)) {
        prism_recent_add(self->settings, prism_file_get_location(self->file));
        if (sequel->proceed)
            sequel->proceed(self, sequel->data);
        return;
    }
    g_autofree char *name = prism_location_name(target);
    g_autofree char *body = g_strdup_printf(_("“%s” could not be saved: %s"), name, error->message);
    PrismQuestion question = {
        .heading = _("Not Saved"),
        .body = body,
        .choices = {{"cancel", _("_Cancel")}, {"save-as", _("Save _As…"), ADW_RESPONSE_SUGGESTED}},
        .answered = on_save_answered,
    };
    ask(self, question, sequel);
}

static void on_target_chosen(GtkWidget *self, GFile *target, gpointer sequel)
{
    if (target)
        save_to(PRISM_WINDOW(self), target, sequel);
}

static void save_as(PrismWindow *self, Sequel *sequel)
{
    g_autofree char *name = prism_file_suggest_name(self->file, NULL);
    g_autoptr(GFile) folder = prism_file_dup_folder(self->file);
    PrismFileRequest request = {_("Save Program"),        name,          folder, on_target_chosen,
                                g_rc_box_acquire(sequel), release_sequel};
    prism_choose_file_to_save(GTK_WIDGET(self), &request);
}

static void save(PrismWindow *self, Sequel *sequel)
{
    GFile *location = prism_file_get_location(self->file);
    if (!location) {
        save_as(self, sequel);
    } else if (!prism_file_check_disk(self->file)) {
        save_to(self, location, sequel);
    } else {
        g_autofree char *name = prism_location_name(location);
        g_autofree char *body =
            g_strdup_printf(_("Another program has changed “%s”. Overwriting it would lose those changes."), name);
        PrismQuestion question = {
            .heading = _("File Changed on Disk"),
            .body = body,
            .choices = {{"cancel", _("_Cancel")},
                        {"overwrite", _("_Overwrite"), ADW_RESPONSE_DESTRUCTIVE},
                        {"save-as", _("Save _As…"), ADW_RESPONSE_SUGGESTED}},
            .answered = on_save_answered,
        };
        ask(self, question, sequel);
    }
}

static void on_unsaved_answered(GtkWidget *self, const char *id, gpointer data)
{
    Sequel *sequel = data;
    if (g_str_equal(id, "save"))
        save(PRISM_WINDOW(self), sequel);
    else if (g_str_equal(id, "discard"))
        sequel->proceed(PRISM_WINDOW(self), sequel->data);
}

void prism_window_secure_work(PrismWindow *self, PrismProceedFunc proceed, gpointer data, GDestroyNotify free_data)
{
    g_autoptr(Sequel) sequel = g_rc_box_new(Sequel);
    *sequel = (Sequel){proceed, data, free_data};
    prism_session_finish_typing(self->session);
    if (!prism_session_get_modified(self->session)) {
        proceed(self, data);
        return;
    }
    g_autofree char *title = prism_file_dup_title(self->file);
    g_autofree char *body = g_strdup_printf(_("“%s” has changes that will be lost unless you save them."), title);
    PrismQuestion question = {
        .heading = _("Save Changes?"),
        .body = body,
        .choices = {{"cancel", _("_Cancel")},
                    {"discard", _("_Discard"), ADW_RESPONSE_DESTRUCTIVE},
                    {"save", _("_Save"), ADW_RESPONSE_SUGGESTED}},
        .answered = on_unsaved_answered,
    };
    ask(self, question, sequel);
}

static void on_save(GSimpleAction *action, GVariant *target, gpointer self)
{
    g_autoptr(Sequel) nothing = g_rc_box_new0(Sequel);
    save(self, nothing);
}

static void on_save_as(GSimpleAction *action, GVariant *target, gpointer self)
{
    g_autoptr(Sequel) nothing = g_rc_box_new0(Sequel);
    save_as(self, nothing);
}

static void on_reload(GSimpleAction *action, GVariant *target, gpointer window)
{
    PrismWindow *self = window;
    g_autoptr(GError) error = NULL;
    if (!prism_file_get_location(self->file))
        return;
    if (prism_file_reload(self->file, &error))
        prism_session_announce(self->session, _("Reloaded. Undo brings your version back."));
    else
        prism_dialog_show_error(GTK_WIDGET(self), _("Not Reloaded"), error->message);
}

static void close_window(PrismWindow *self, gpointer data)
{
    prism_window_remember_layout(self);
    prism_window_forget_draft(self);
    gtk_window_destroy(GTK_WINDOW(self));
}

static gboolean on_close_request(PrismWindow *self)
{
    prism_window_secure_work(self, close_window, NULL, NULL);
    return GDK_EVENT_STOP;
}

void prism_window_init_saving(PrismWindow *self)
{
    static const GActionEntry actions[] = {{"save", on_save}, {"save-as", on_save_as}, {"reload", on_reload}};
    g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
    g_signal_connect(self, "close-request", G_CALLBACK(on_close_request), NULL);
}
