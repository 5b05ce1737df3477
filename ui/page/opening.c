/* The ways in which another document comes into the page, or a further file into its program. */
#include "dialogs/choosers.h"
#include "dialogs/dialogs.h"
#include "learning/study/study.h"
#include "model/edits.h"
#include "page/job-bar.h"
#include "page/page-private.h"
#include "page/recent.h"
#include "page/templates.h"

#include <glib/gi18n-lib.h>

static void adopt(PrismPage *self, gpointer data)
{
    const PrismOpening *opening = data;
    int line = opening->line ? opening->line : opening->document.line ? (int)opening->document.line + 1 : 0;
    prism_file_adopt(self->file, opening);
    if (line) {
        prism_session_catch_up(self->session);
        prism_session_set_current_line(self->session, line - 1);
    }
    prism_recent_add(self->settings, opening->location);
    gtk_widget_grab_focus(self->editor);
}

void prism_page_refuse(PrismPage *self, GFile *location, const GError *error)
{
    g_autofree char *name = prism_location_name(location);
    g_autofree char *body = g_strdup_printf(_("“%s” could not be opened: %s"), name, error->message);
    if (g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_NOENT))
        prism_recent_remove(self->settings, location);
    prism_dialog_show_error(GTK_WIDGET(self), _("Not Opened"), body);
}

/* NULL if it was cancelled, or once the user has been told why it failed. */
static PrismOpening *finish_opening(gpointer page, GAsyncResult *result)
{
    /* A page cancels its job when it goes away. */
    if (g_cancellable_is_cancelled(g_task_get_cancellable(G_TASK(result))))
        return NULL;
    PrismPage *self = page;
    const PrismOpening *asked = g_task_get_task_data(G_TASK(result));
    g_autoptr(GError) error = NULL;
    PrismOpening *opening = prism_opening_finish(result, &error);
    prism_job_drop(&self->opening);
    if (opening)
        return opening;

    prism_page_refuse(self, asked->location, error);
    return NULL;
}

static void on_opened(GObject *source, GAsyncResult *result, gpointer self)
{
    g_autoptr(PrismOpening) opening = finish_opening(self, result);
    if (!opening)
        return;
    if (opening->charset && g_strcmp0(opening->charset, opening->document.charset) != 0) {
        g_autofree char *body = g_strdup_printf(_("The file is not in the character set %s."), opening->charset);
        prism_dialog_show_error(self, _("Not Opened"), body);
    } else {
        prism_page_secure_work(self, adopt, g_steal_pointer(&opening), (GDestroyNotify)prism_opening_unref);
    }
}

static void start(PrismPage *self, PrismOpening *opening, GAsyncReadyCallback done)
{
    g_autofree char *name = prism_location_name(opening->location);
    g_autofree char *doing = g_strdup_printf(_("Opening “%s”…"), name);
    prism_job_drop(&self->opening);
    self->opening = prism_job_new();
    prism_opening_start(opening, self->opening, done, self);
    prism_job_bar_watch(PRISM_JOB_BAR(self->job_bar), self->opening, doing);
}

static void on_function_read(GObject *source, GAsyncResult *result, gpointer self)
{
    PrismOpening *opening = finish_opening(self, result);
    if (opening)
        prism_page_secure_work(self, PRISM_PAGE(self)->load_function, opening, (GDestroyNotify)prism_opening_unref);
}

void prism_page_open_function(PrismPage *self, const PrismBinaryFunction *function, PrismSyntax syntax,
                              PrismProceedFunc load)
{
    g_autoptr(PrismOpening) opening = prism_opening_new(prism_file_get_origin(self->file), 0);
    opening->binary = prism_binary_ref(prism_file_get_binary(self->file));
    opening->function = function;
    opening->syntax = syntax;
    self->load_function = load;
    start(self, opening, on_function_read);
}

void prism_page_open(PrismPage *self, GFile *location, int line)
{
    if (prism_is_course_location(location)) {
        prism_study_open(prism_session_get_study(self->session), location);
        return;
    }
    g_autoptr(PrismOpening) opening = prism_opening_new(location, 0);
    opening->line = line;
    start(self, opening, on_opened);
}

void prism_page_set_mode(PrismPage *self, PrismMode mode)
{
    if (!prism_file_is_raw(self->file) || prism_session_get_modified(self->session)) {
        prism_session_set_mode(self->session, mode);
        return;
    }
    g_autoptr(PrismOpening) opening = prism_opening_new(prism_file_get_origin(self->file), mode);
    start(self, opening, on_opened);
}

static void read_again(PrismPage *self, const char *charset, GAsyncReadyCallback done)
{
    if (!prism_file_get_location(self->file))
        return;
    g_autoptr(PrismOpening) opening = prism_opening_new(prism_file_get_location(self->file), 0);
    opening->charset = charset;
    start(self, opening, done);
}

static void on_reloaded(GObject *source, GAsyncResult *result, gpointer page)
{
    PrismPage *self = page;
    g_autoptr(PrismOpening) opening = finish_opening(self, result);
    g_autoptr(GError) error = NULL;
    if (!opening)
        return;
    if (prism_file_reload(self->file, opening, &error))
        prism_session_announce(self->session, _("Reloaded. Undo brings your version back."));
    else
        prism_dialog_show_error(page, _("Not Reloaded"), error->message);
}

static void on_reload(GSimpleAction *action, GVariant *target, gpointer self)
{
    read_again(self, prism_session_get_charset(PRISM_PAGE(self)->session), on_reloaded);
}

/* What is unsaved comes first, or the file would be read before it is written. */
static void read_as(PrismPage *self, gpointer charset)
{
    read_again(self, charset, on_opened);
}

static void on_read_as(GSimpleAction *action, GVariant *charset, gpointer self)
{
    prism_page_secure_work(self, read_as, (gpointer)g_intern_string(g_variant_get_string(charset, NULL)), NULL);
}

static void on_file_chosen(GtkWidget *self, GFile *location, gpointer data)
{
    if (location)
        prism_page_open(PRISM_PAGE(self), location, 0);
}

static void on_open(GSimpleAction *action, GVariant *target, gpointer self)
{
    g_autoptr(GFile) folder = prism_file_dup_folder(PRISM_PAGE(self)->file);
    prism_choose_file_to_open(
        self,
        &(PrismFileRequest){.title = _("Open Source or Machine Code"), .folder = folder, .chosen = on_file_chosen});
}

static void on_open_address(GSimpleAction *action, GVariant *address, gpointer self)
{
    g_autoptr(GFile) location = g_file_new_for_uri(g_variant_get_string(address, NULL));
    prism_page_open(self, location, 0);
}

static void on_linked_file_chosen(GtkWidget *page, GFile *file, gpointer data)
{
    if (file)
        prism_session_link_file(PRISM_PAGE(page)->session, file);
}

static void on_link(GSimpleAction *action, GVariant *target, gpointer page)
{
    PrismPage *self = page;
    if (!prism_file_get_location(self->file)) {
        prism_dialog_show_error(page, _("Save the Program First"),
                                _("The files of a program are found from its folder, and this one has none yet."));
        return;
    }
    g_autoptr(GFile) folder = prism_file_dup_folder(self->file);
    prism_page_show(self);
    prism_choose_file_to_open(
        page, &(PrismFileRequest){_("Link Another Source File"), .folder = folder, on_linked_file_chosen});
}

/* `example` is a title and a text. */
static void load_example(PrismPage *self, gpointer example)
{
    const char *title = NULL, *text = NULL;
    g_variant_get(example, "(m&s&s)", &title, &text);
    prism_job_drop(&self->opening);
    prism_session_load_example(self->session, title, text);
}

static gboolean on_example_requested(PrismPage *self, const char *title, const char *text)
{
    GVariant *example = g_variant_ref_sink(g_variant_new("(mss)", title, text));
    prism_page_secure_work(self, load_example, example, (GDestroyNotify)g_variant_unref);
    return TRUE;
}

static void on_new(GSimpleAction *action, GVariant *target, gpointer self)
{
    on_example_requested(self, NULL, "");
}

static void on_new_from(GSimpleAction *action, GVariant *name, gpointer self)
{
    g_autofree char *text = prism_template_text(g_variant_get_string(name, NULL));
    on_example_requested(self, NULL, text);
}

void prism_page_add_opening(PrismPage *self, GActionMap *map)
{
    static const GActionEntry actions[] = {{"new", on_new},
                                           {"new-from", on_new_from, "s"},
                                           {"open", on_open},
                                           {"open-address", on_open_address, "s"},
                                           {"link", on_link},
                                           {"reload", on_reload},
                                           {"read-as", on_read_as, "s"}};
    g_action_map_add_action_entries(map, actions, G_N_ELEMENTS(actions), self);
    g_signal_connect_swapped(self->session, "example-requested", G_CALLBACK(on_example_requested), self);
}
