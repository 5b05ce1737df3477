/* Saving, and the questions that keep work from being lost. */
#include "dialogs/choosers.h"
#include "dialogs/dialogs.h"
#include "learning/study/study.h"
#include "page/page-private.h"
#include "page/recent.h"

#include <glib/gi18n-lib.h>

/* What waits for the work to be safe. Each dialog and thread on the way holds a reference. */
typedef struct {
    PrismProceedFunc proceed; /* or NULL */
    gpointer data;
    GDestroyNotify free_data;
    GFile *target;   /* of the save that failed */
    PrismPage *page; /* held while a thread works */
} Sequel;

static void clear_sequel(gpointer data)
{
    Sequel *sequel = data;
    if (sequel->free_data)
        sequel->free_data(sequel->data);
    g_clear_object(&sequel->target);
}

static void release_sequel(gpointer sequel)
{
    g_rc_box_release_full(sequel, clear_sequel);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sequel, release_sequel)

static void ask(PrismPage *self, PrismQuestion question, Sequel *sequel)
{
    question.data = g_rc_box_acquire(sequel);
    question.free_data = release_sequel;
    prism_dialog_ask(GTK_WIDGET(self), &question);
}

static void save_as(PrismPage *self, Sequel *sequel);
static void save_to(PrismPage *self, GFile *target, gboolean overwrite, Sequel *sequel);
static void secure(PrismPage *self, Sequel *sequel);

static void on_save_answered(GtkWidget *page, const char *id, gpointer data)
{
    PrismPage *self = PRISM_PAGE(page);
    Sequel *sequel = data;
    if (g_str_equal(id, "utf-8"))
        prism_file_use_utf8(self->file);
    if (g_str_equal(id, "save-as"))
        save_as(self, sequel);
    else if (!g_str_equal(id, "cancel"))
        save_to(self, sequel->target, g_str_equal(id, "overwrite"), sequel);
}

static void ask_after_failure(PrismPage *self, const GError *error, Sequel *sequel)
{
    g_autofree char *name = prism_location_name(sequel->target);
    g_autofree char *body = NULL;
    PrismChoice another_name = {"save-as", _("Save _As…"), ADW_RESPONSE_SUGGESTED};
    PrismQuestion question = {_("Not Saved"), .choices = {{"cancel", _("_Cancel")}, another_name},
                              .answered = on_save_answered};
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG)) {
        question.heading = _("File Changed on Disk");
        body = g_strdup_printf(_("Another program has changed “%s”. Overwriting it would lose those changes."), name);
        question.choices[1] = (PrismChoice){"overwrite", _("_Overwrite"), ADW_RESPONSE_DESTRUCTIVE};
        question.choices[2] = another_name;
    } else if (g_error_matches(error, G_CONVERT_ERROR, G_CONVERT_ERROR_ILLEGAL_SEQUENCE)) {
        body = g_strdup_printf(_("“%s” could not be saved: %s. UTF-8 has every character, but strings that are not "
                                 "plain ASCII will assemble to other bytes."),
                               name, error->message);
        question.choices[1] = (PrismChoice){"utf-8", _("Save as _UTF-8")};
    } else {
        body = g_strdup_printf(_("“%s” could not be saved: %s"), name, error->message);
    }
    question.body = body;
    ask(self, question, sequel);
}

static Sequel *hold(PrismPage *self, Sequel *sequel)
{
    sequel->page = g_object_ref(self);
    return g_rc_box_acquire(sequel);
}

static void on_file_done(GObject *file, GAsyncResult *result, gpointer data)
{
    g_autoptr(Sequel) sequel = data;
    g_autoptr(PrismPage) self = g_steal_pointer(&sequel->page);
    g_autoptr(GError) error = NULL;
    if (prism_page_is_closed(self))
        return;
    g_set_object(&sequel->target, prism_file_get_target(result));
    if (!prism_file_finish(result, &error)) {
        ask_after_failure(self, error, sequel);
        return;
    }
    if (sequel->target)
        prism_recent_add(self->settings, sequel->target);
    /* More may have been typed meanwhile. */
    if (sequel->proceed)
        secure(self, sequel);
}

static void save_to(PrismPage *self, GFile *target, gboolean overwrite, Sequel *sequel)
{
    prism_file_save(self->file, target, overwrite, on_file_done, hold(self, sequel));
}

static void on_target_chosen(GtkWidget *self, GFile *target, gpointer sequel)
{
    /* The chooser has asked before a file is replaced. */
    if (target)
        save_to(PRISM_PAGE(self), target, TRUE, sequel);
}

static void save_as(PrismPage *self, Sequel *sequel)
{
    g_autofree char *name = prism_file_suggest_name(self->file, NULL);
    g_autoptr(GFile) folder = prism_file_dup_folder(self->file);
    PrismFileRequest request = {_("Save Program"),        name,          folder, on_target_chosen,
                                g_rc_box_acquire(sequel), release_sequel};
    prism_choose_file_to_save(GTK_WIDGET(self), &request);
}

static void save(PrismPage *self, Sequel *sequel)
{
    GFile *location = prism_file_get_location(self->file);
    if (location)
        save_to(self, location, FALSE, sequel);
    else
        save_as(self, sequel);
}

static void on_unsaved_answered(GtkWidget *self, const char *id, gpointer data)
{
    Sequel *sequel = data;
    if (g_str_equal(id, "save"))
        save(PRISM_PAGE(self), sequel);
    else if (g_str_equal(id, "discard"))
        sequel->proceed(PRISM_PAGE(self), sequel->data);
}

static void secure(PrismPage *self, Sequel *sequel)
{
    if (prism_file_is_busy(self->file)) {
        prism_file_wait(self->file, on_file_done, hold(self, sequel));
        return;
    }
    prism_session_finish_typing(self->session);
    prism_study_secure(prism_session_get_study(self->session));
    if (!prism_session_get_modified(self->session)) {
        sequel->proceed(self, sequel->data);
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

void prism_page_secure_work(PrismPage *self, PrismProceedFunc proceed, gpointer data, GDestroyNotify free_data)
{
    g_autoptr(Sequel) sequel = g_rc_box_new(Sequel);
    *sequel = (Sequel){proceed, data, free_data};
    secure(self, sequel);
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

void prism_page_add_saving(PrismPage *self, GActionMap *map)
{
    static const GActionEntry actions[] = {{"save", on_save}, {"save-as", on_save_as}};
    g_action_map_add_action_entries(map, actions, G_N_ELEMENTS(actions), self);
}
