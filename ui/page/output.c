/* The Export menu: the program's bytes to the clipboard or a file, and the way to figures and worksheets. */
#include "formats/output.h"
#include "dialogs/choosers.h"
#include "dialogs/dialogs.h"
#include "export/export.h"
#include "learning/study/study.h"
#include "page/page-private.h"
#include "program/outline.h"

#include <glib/gi18n-lib.h>

/* NULL, once the user has been told why, if the program has errors. An action's target is the extension. */
static GBytes *make_output(PrismPage *self, const char *extension)
{
    prism_session_catch_up(self->session);
    const PrismProgram *program = prism_session_get_program(self->session);
    for (unsigned i = 0; i < program->problem_count; i++) {
        const PrismProblem *problem = &program->problems[i];
        if (problem->diagnostic.severity == PRISM_SEVERITY_ERROR) {
            g_autofree char *sentence =
                g_strdup_printf(_("Mend line %u first: %s"), prism_outline_root(program, problem->line) + 1,
                                problem->diagnostic.message);
            prism_session_set_current_line(self->session, (int)problem->line);
            prism_session_announce(self->session, sentence);
            return NULL;
        }
    }
    return prism_output(program, prism_output_format_for(extension));
}

static void on_copy(GSimpleAction *action, GVariant *target, gpointer self)
{
    const char *extension = g_variant_get_string(target, NULL);
    g_autoptr(GBytes) output = make_output(self, extension);
    if (!output)
        return;
    gsize size = 0;
    const char *data = g_bytes_get_data(output, &size);
    g_autofree char *text = g_utf8_make_valid(size ? data : "", size);
    gdk_clipboard_set_text(gtk_widget_get_clipboard(self), text);
    prism_session_announce(PRISM_PAGE(self)->session, _("Copied to the clipboard"));
}

static void on_exported(GObject *file, GAsyncResult *result, gpointer page)
{
    g_autoptr(PrismPage) self = page;
    g_autoptr(GError) error = NULL;
    g_autofree char *name = prism_location_name(prism_file_get_target(result));
    if (prism_page_is_closed(self))
        return;
    if (prism_file_finish(result, &error)) {
        g_autofree char *sentence = g_strdup_printf(_("Wrote “%s”"), name);
        prism_session_announce(self->session, sentence);
    } else {
        g_autofree char *body = g_strdup_printf(_("“%s” could not be written: %s"), name, error->message);
        prism_dialog_show_error(page, _("Not Exported"), body);
    }
}

static gboolean is_used_by(const PrismProgram *program, GFile *target)
{
    for (unsigned file = 1; file < program->source->files->len; file++) {
        g_autoptr(GFile) used = g_file_new_for_path(prism_lines_file(program->source, file)->path);
        if (prism_location_is_same(used, target))
            return TRUE;
    }
    return FALSE;
}

static void on_target_chosen(GtkWidget *page, GFile *target, gpointer output)
{
    if (is_used_by(prism_session_get_program(PRISM_PAGE(page)->session), target))
        prism_dialog_show_error(page, _("Not Exported"),
                                _("The program includes or links that file. Choose another name."));
    else if (target)
        prism_file_export(PRISM_PAGE(page)->file, target, output, on_exported, g_object_ref(page));
}

static void on_write(GSimpleAction *action, GVariant *target, gpointer page)
{
    PrismPage *self = page;
    const char *extension = g_variant_get_string(target, NULL);
    GBytes *output = make_output(self, extension);
    if (!output)
        return;
    g_autofree char *name = prism_file_suggest_name(self->file, extension);
    g_autoptr(GFile) folder = prism_file_dup_folder(self->file);
    PrismFileRequest request = {_("Export Program"), name,   folder,
                                on_target_chosen,    output, (GDestroyNotify)g_bytes_unref};
    prism_choose_file_to_save(page, &request);
}

static void on_copy_image(GSimpleAction *action, GVariant *target, gpointer self)
{
    prism_export_copy_image(self, PRISM_PAGE(self)->session);
}

static void on_figure(GSimpleAction *action, GVariant *target, gpointer self)
{
    prism_export_dialog_show(self, PRISM_PAGE(self)->file);
}

static void on_worksheet(GSimpleAction *action, GVariant *target, gpointer self)
{
    PrismSession *session = PRISM_PAGE(self)->session;
    prism_worksheet_dialog_show(self, session, prism_study_get_lesson(prism_session_get_study(session)), NULL);
}

void prism_page_add_output(PrismPage *self, GActionMap *map)
{
    static const GActionEntry actions[] = {
        {"copy", on_copy, "s"}, {"write", on_write, "s"},    {"copy-image", on_copy_image},
        {"figure", on_figure},  {"worksheet", on_worksheet},
    };
    g_action_map_add_action_entries(map, actions, G_N_ELEMENTS(actions), self);
}
