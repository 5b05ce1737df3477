#include "export/command.h"
#include "export/export.h"
#include "export/preview.h"

#include <glib/gi18n-lib.h>

#define PRISM_TYPE_WORKSHEET_DIALOG (prism_worksheet_dialog_get_type())
G_DECLARE_FINAL_TYPE(PrismWorksheetDialog, prism_worksheet_dialog, PRISM, WORKSHEET_DIALOG, AdwWindow)

/* Each dropdown lists its choices in the order of their enumeration. */
struct _PrismWorksheetDialog {
    AdwWindow parent_instance;

    PrismProgram *program; /* NULL until the dialog is ready */

    PrismPreview *preview;
    GtkDropDown *source, *topic, *kind, *paper;
    GtkSpinButton *level, *count, *seed;
    GtkEditable *heading;
    GtkCheckButton *answers, *monochrome;
};

G_DEFINE_FINAL_TYPE(PrismWorksheetDialog, prism_worksheet_dialog, ADW_TYPE_WINDOW)

static void update(PrismWorksheetDialog *self)
{
    if (!self->program)
        return;
    const char *title = gtk_editable_get_text(self->heading);
    PrismWorksheet sheet = {
        .practice = {(uint32_t)gtk_spin_button_get_value(self->seed), gtk_drop_down_get_selected(self->topic),
                     gtk_spin_button_get_value_as_int(self->level), gtk_drop_down_get_selected(self->kind),
                     self->program->syntax},
        .count = gtk_spin_button_get_value_as_int(self->count),
        .program = gtk_drop_down_get_selected(self->source) > 0 ? self->program : NULL,
        .answers = gtk_check_button_get_active(self->answers),
        .title = *title ? title : NULL,
        .paper = gtk_drop_down_get_selected(self->paper),
        .look = {gtk_check_button_get_active(self->monochrome) ? PRISM_STYLE_PRINT : PRISM_STYLE_LIGHT},
    };
    gtk_widget_set_sensitive(GTK_WIDGET(self->topic), !sheet.program);
    gtk_widget_set_sensitive(GTK_WIDGET(self->level), !sheet.program);
    gtk_widget_set_sensitive(GTK_WIDGET(self->count), !sheet.program);

    g_autoptr(GError) error = NULL;
    GPtrArray *pages = prism_worksheet_pages(&sheet, &error);
    /* Translators: the names of two files. */
    const char *name = sheet.answers ? _("answers.pdf") : _("worksheet.pdf");
    g_autofree char *command = prism_worksheet_command(&sheet, name);
    PrismFileOptions file = {PRISM_FORMAT_PDF, .scale = PRISM_USUAL_PNG_SCALE};
    prism_preview_show(self->preview,
                       &(PrismPreviewContent){pages, error ? error->message : NULL, file, name, command});
}

static void dispose(GObject *object)
{
    g_clear_pointer(&PRISM_WORKSHEET_DIALOG(object)->program, prism_program_unref);
    G_OBJECT_CLASS(prism_worksheet_dialog_parent_class)->dispose(object);
}

static void prism_worksheet_dialog_class_init(PrismWorksheetDialogClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = dispose;
    g_type_ensure(PRISM_TYPE_PREVIEW);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/asmprism/AsmPrism/worksheet-dialog.ui");
    gtk_widget_class_bind_template_child(widget_class, PrismWorksheetDialog, preview);
    gtk_widget_class_bind_template_child(widget_class, PrismWorksheetDialog, source);
    gtk_widget_class_bind_template_child(widget_class, PrismWorksheetDialog, topic);
    gtk_widget_class_bind_template_child(widget_class, PrismWorksheetDialog, kind);
    gtk_widget_class_bind_template_child(widget_class, PrismWorksheetDialog, paper);
    gtk_widget_class_bind_template_child(widget_class, PrismWorksheetDialog, level);
    gtk_widget_class_bind_template_child(widget_class, PrismWorksheetDialog, count);
    gtk_widget_class_bind_template_child(widget_class, PrismWorksheetDialog, seed);
    gtk_widget_class_bind_template_child(widget_class, PrismWorksheetDialog, heading);
    gtk_widget_class_bind_template_child(widget_class, PrismWorksheetDialog, answers);
    gtk_widget_class_bind_template_child(widget_class, PrismWorksheetDialog, monochrome);
    gtk_widget_class_bind_template_callback(widget_class, update);
}

static void prism_worksheet_dialog_init(PrismWorksheetDialog *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    for (unsigned i = 0; i < PRISM_TOPIC_COUNT; i++)
        gtk_string_list_append(GTK_STRING_LIST(gtk_drop_down_get_model(self->topic)), prism_topic_title(i));
    gtk_spin_button_set_range(self->level, 1, PRISM_MAX_LEVEL);
    gtk_spin_button_set_range(self->count, 1, PRISM_MOST_EXERCISES);
    gtk_spin_button_set_value(self->count, PRISM_USUAL_EXERCISES);
    bool uses_letter = g_str_equal(gtk_paper_size_get_default(), GTK_PAPER_NAME_LETTER);
    gtk_drop_down_set_selected(self->paper, uses_letter ? PRISM_PAPER_LETTER : PRISM_PAPER_A4);
}

void prism_worksheet_dialog_show_for(GtkWidget *parent, PrismSession *session, const PrismPracticeOptions *options)
{
    PrismWorksheetDialog *self =
        g_object_new(PRISM_TYPE_WORKSHEET_DIALOG, "transient-for", gtk_widget_get_root(parent), NULL);
    gtk_spin_button_set_value(self->seed, options->seed);
    gtk_drop_down_set_selected(self->topic, options->topic);
    gtk_spin_button_set_value(self->level, options->level);
    gtk_drop_down_set_selected(self->kind, options->kind);
    self->program = prism_program_ref(prism_session_get_program(session));
    update(self);
    gtk_window_present(GTK_WINDOW(self));
}

void prism_worksheet_dialog_show(GtkWidget *parent, PrismSession *session)
{
    prism_worksheet_dialog_show_for(parent, session, &(PrismPracticeOptions){.seed = 1, .level = 1});
}
