#include "running/run-summary.h"
#include "document/machine.h"
#include "program/outline.h"

#include <glib/gi18n-lib.h>

struct _PrismRunSummary {
    AdwBin parent;
    GtkLabel *title;
    GtkSpinner *spinner;
    GtkButton *line_button;
    GtkLabel *engine;
    GtkMenuButton *settings;
    GtkWidget *outcome;
    GtkLabel *value;
    GtkLabel *value_place;
    GtkLabel *message;
    GtkLabel *notes;
};

G_DEFINE_FINAL_TYPE(PrismRunSummary, prism_run_summary, ADW_TYPE_BIN)

static void show_text(GtkLabel *label, const char *text)
{
    gtk_label_set_text(label, text ? text : "");
    gtk_widget_set_visible(GTK_WIDGET(label), text && *text);
}

static char *describe_engine(const PrismRunResult *result)
{
    const PrismProgram *program = result->program;
    unsigned size = 0;
    for (unsigned i = 0; i < program->source->count; i++)
        if (!(program->lines[i].flags & PRISM_LINE_EXPANDED))
            size += program->lines[i].size;
    if (result->stat)
        return g_strdup_printf("%s · %s", prism_machine_of(program)->variant_title(program->dialect), result->stat);
    if (result->engine == PRISM_ENGINE_NATIVE)
        return g_strdup_printf(
            g_dngettext(GETTEXT_PACKAGE, "%'u byte, run on this processor", "%'u bytes, run on this processor", size),
            size);
    return g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "%'u byte, run on the emulator", "%'u bytes, run on the emulator", size), size);
}

static char *join_notes(const PrismRunResult *result)
{
    GString *text = g_string_new(NULL);
    for (unsigned i = 0; i < result->notes->len; i++)
        g_string_append_printf(text, "%s ", (const char *)result->notes->pdata[i]);
    return g_strchomp(g_string_free(text, FALSE));
}

static void show_outcome(PrismRunSummary *self, const PrismRunResult *result)
{
    bool has_value = result && prism_run_has_value(result);
    g_autofree char *value = has_value ? g_strdup_printf("%lld", (long long)result->value) : NULL;
    g_autofree char *place = has_value && result->value_size ? prism_run_value_place(result) : NULL;
    g_autofree char *notes = result ? join_notes(result) : NULL;
    show_text(self->value, value);
    show_text(self->value_place, has_value && !place ? _("exit code") : place);
    show_text(self->notes, notes);
    if (!result)
        show_text(self->message, _("Run the program, or step through it."));
    else
        show_text(self->message, has_value && result->status != PRISM_RUN_ENDED ? NULL : result->message);
}

static void set_class(gpointer widget, const char *name, bool on)
{
    (on ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(widget, name);
}

static void set_waiting(PrismRunSummary *self, bool is_waiting)
{
    gtk_widget_set_visible(GTK_WIDGET(self->spinner), is_waiting);
    gtk_spinner_set_spinning(self->spinner, is_waiting);
}

unsigned prism_run_failed_line(const PrismRunResult *result)
{
    if (!result || prism_run_ended_well(result))
        return PRISM_NO_LINE;
    return result->statement != PRISM_NO_LINE ? result->statement : result->line - 1;
}

void prism_run_summary_show(PrismRunSummary *self, const PrismRunResult *result, bool is_stale)
{
    bool failed = result && !prism_run_ended_well(result);
    set_waiting(self, false);
    gtk_label_set_text(self->title, result ? prism_run_status_title(result->status) : _("Not run yet"));
    set_class(self->title, "failed", failed && !is_stale && result->status != PRISM_RUN_STOPPED);
    set_class(self->outcome, "stale", is_stale || !result);

    unsigned at = is_stale ? PRISM_NO_LINE : prism_run_failed_line(result);
    /* A run that is refused for its comment has no program. */
    unsigned number = (at != PRISM_NO_LINE && result->program ? prism_outline_root(result->program, at) : at) + 1;
    g_autofree char *line = g_strdup_printf(_("Line %u"), number);
    gtk_button_set_label(self->line_button, line);
    gtk_widget_set_visible(GTK_WIDGET(self->line_button), number != 0);

    g_autofree char *engine = result && result->trace && !is_stale ? describe_engine(result) : NULL;
    gtk_label_set_text(self->engine, is_stale ? _("The text has changed since") : engine ? engine : "");
    gtk_widget_set_visible(self->outcome, TRUE);
    show_outcome(self, result);
}

void prism_run_summary_wait(PrismRunSummary *self, const char *title, bool is_busy)
{
    set_waiting(self, is_busy);
    gtk_label_set_text(self->title, title);
    set_class(self->title, "failed", false);
    set_class(self->outcome, "stale", true);
    gtk_widget_set_visible(GTK_WIDGET(self->line_button), FALSE);
}

void prism_run_summary_clear(PrismRunSummary *self)
{
    gtk_label_set_text(self->engine, "");
    gtk_widget_set_visible(self->outcome, FALSE);
}

void prism_run_summary_set_settings(PrismRunSummary *self, GtkMenuButtonCreatePopupFunc fill, gpointer data)
{
    gtk_menu_button_set_create_popup_func(self->settings, fill, data, NULL);
}

void prism_run_summary_close_settings(PrismRunSummary *self)
{
    gtk_menu_button_popdown(self->settings);
}

static void choose_line(PrismRunSummary *self)
{
    g_signal_emit_by_name(self, "line-chosen");
}

static void prism_run_summary_dispose(GObject *object)
{
    gtk_widget_dispose_template(GTK_WIDGET(object), PRISM_TYPE_RUN_SUMMARY);
    G_OBJECT_CLASS(prism_run_summary_parent_class)->dispose(object);
}

static void prism_run_summary_class_init(PrismRunSummaryClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = prism_run_summary_dispose;
    g_signal_new("line-chosen", PRISM_TYPE_RUN_SUMMARY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/asmprism/AsmPrism/run-summary.ui");
    gtk_widget_class_bind_template_child(widget_class, PrismRunSummary, title);
    gtk_widget_class_bind_template_child(widget_class, PrismRunSummary, spinner);
    gtk_widget_class_bind_template_child(widget_class, PrismRunSummary, line_button);
    gtk_widget_class_bind_template_child(widget_class, PrismRunSummary, engine);
    gtk_widget_class_bind_template_child(widget_class, PrismRunSummary, settings);
    gtk_widget_class_bind_template_child(widget_class, PrismRunSummary, outcome);
    gtk_widget_class_bind_template_child(widget_class, PrismRunSummary, value);
    gtk_widget_class_bind_template_child(widget_class, PrismRunSummary, value_place);
    gtk_widget_class_bind_template_child(widget_class, PrismRunSummary, message);
    gtk_widget_class_bind_template_child(widget_class, PrismRunSummary, notes);
    gtk_widget_class_bind_template_callback(widget_class, choose_line);
}

static void prism_run_summary_init(PrismRunSummary *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
