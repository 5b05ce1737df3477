#include "dialogs/choosers.h"
#include "dialogs/dialogs.h"
#include "export/command.h"
#include "export/export.h"
#include "export/preview.h"
#include "export/worksheet-work.h"

#include <glib/gi18n-lib.h>

typedef enum {
    SOURCE_MADE_UP,
    SOURCE_PROGRAM,
    SOURCE_LESSON,
} ExerciseSource;

#define PRISM_TYPE_WORKSHEET_DIALOG (prism_worksheet_dialog_get_type())
G_DECLARE_FINAL_TYPE(PrismWorksheetDialog, prism_worksheet_dialog, PRISM, WORKSHEET_DIALOG, AdwWindow)

/* Each dropdown lists its choices in the order of their enumeration. */
struct _PrismWorksheetDialog {
    AdwWindow parent_instance;

    PrismProgram *program; /* NULL until the dialog is ready */
    PrismLesson *lesson;
    GCancellable *laying_out;

    PrismPreview *preview;
    GtkDropDown *source, *topic, *kind, *paper;
    GtkSpinButton *level, *count, *seed;
    GtkEditable *heading;
    GtkWidget *handout;
    GtkCheckButton *answers, *monochrome;
};

G_DEFINE_FINAL_TYPE(PrismWorksheetDialog, prism_worksheet_dialog, ADW_TYPE_WINDOW)

static PrismWorksheet read_sheet(PrismWorksheetDialog *self)
{
    ExerciseSource source = gtk_drop_down_get_selected(self->source);
    const char *title = gtk_editable_get_text(self->heading);
    return (PrismWorksheet){
        .practice = {(uint32_t)gtk_spin_button_get_value(self->seed), gtk_drop_down_get_selected(self->topic),
                     gtk_spin_button_get_value_as_int(self->level), gtk_drop_down_get_selected(self->kind),
                     self->program->syntax},
        .count = gtk_spin_button_get_value_as_int(self->count),
        .program = source == SOURCE_PROGRAM ? self->program : NULL,
        .lesson = source == SOURCE_LESSON ? self->lesson : NULL,
        .answers = gtk_check_button_get_active(self->answers),
        .title = *title ? title : NULL,
        .paper = gtk_drop_down_get_selected(self->paper),
        .look = {gtk_check_button_get_active(self->monochrome) ? PRISM_STYLE_PRINT : PRISM_STYLE_LIGHT},
    };
}

static void show_pages(PrismWorksheetDialog *self, GPtrArray *pages, const char *problem)
{
    PrismWorksheet sheet = read_sheet(self);
    /* Translators: the names of two files. */
    const char *name = sheet.answers ? _("answers.pdf") : _("worksheet.pdf");
    g_autofree char *command = prism_worksheet_command(&sheet, name);
    PrismFileOptions file = {PRISM_FORMAT_PDF, .scale = PRISM_USUAL_PNG_SCALE};
    prism_preview_show(self->preview, &(PrismPreviewContent){pages, problem, file, name, command});
}

static void on_laid_out(GObject *source, GAsyncResult *result, gpointer self)
{
    g_autoptr(GError) error = NULL;
    GPtrArray *pages = g_task_propagate_pointer(G_TASK(result), &error);
    if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        show_pages(self, pages, error ? error->message : NULL);
}

static void stop_laying_out(PrismWorksheetDialog *self)
{
    g_cancellable_cancel(self->laying_out);
    g_clear_object(&self->laying_out);
}

static void update(PrismWorksheetDialog *self)
{
    if (!self->program)
        return;
    PrismWorksheet sheet = read_sheet(self);
    gtk_widget_set_sensitive(GTK_WIDGET(self->topic), !sheet.program && !sheet.lesson);
    gtk_widget_set_sensitive(GTK_WIDGET(self->level), !sheet.program && !sheet.lesson);
    gtk_widget_set_sensitive(GTK_WIDGET(self->count), !sheet.program && !sheet.lesson);
    gtk_widget_set_sensitive(GTK_WIDGET(self->kind), !sheet.lesson);
    gtk_widget_set_sensitive(GTK_WIDGET(self->seed), !sheet.lesson);
    gtk_widget_set_visible(self->handout, sheet.lesson && sheet.lesson->path);
    stop_laying_out(self);
    if (sheet.lesson) {
        self->laying_out = g_cancellable_new();
        show_pages(self, NULL, _("Making the pages…"));
        prism_worksheet_work_start(&sheet, PRISM_SHEET_PAGES, NULL, self->laying_out, on_laid_out, self);
        return;
    }
    g_autoptr(GError) error = NULL;
    GPtrArray *pages = prism_worksheet_pages(&sheet, &error);
    show_pages(self, pages, error ? error->message : NULL);
}

static void on_written(GObject *source, GAsyncResult *result, gpointer data)
{
    g_autoptr(PrismWorksheetDialog) self = data;
    g_autoptr(GError) error = NULL;
    g_autofree char *name = g_task_propagate_pointer(G_TASK(result), &error);
    g_autofree char *sentence = name ? g_strdup_printf(_("Exported “%s”"), name) : NULL;
    if (!gtk_widget_get_visible(GTK_WIDGET(self)))
        return;
    if (sentence)
        prism_preview_tell(self->preview, sentence);
    else
        prism_dialog_show_error(GTK_WIDGET(self), _("Could Not Export"), error->message);
}

static void on_file_chosen(GtkWidget *widget, GFile *file, gpointer product)
{
    PrismWorksheetDialog *self = PRISM_WORKSHEET_DIALOG(widget);
    PrismWorksheet sheet = read_sheet(self);
    if (file)
        prism_worksheet_work_start(&sheet, GPOINTER_TO_INT(product), file, NULL, on_written, g_object_ref(self));
}

static void export_other(PrismWorksheetDialog *self, GtkWidget *button)
{
    PrismSheetProduct product = button == self->handout ? PRISM_SHEET_HANDOUT : PRISM_SHEET_MOODLE;
    /* Translators: the names of two files. */
    const char *name = product == PRISM_SHEET_HANDOUT ? _("for-students.md") : _("quiz.xml");
    prism_choose_file_to_save(GTK_WIDGET(self), &(PrismFileRequest){_("Export"), name, .chosen = on_file_chosen,
                                                                    .data = GINT_TO_POINTER(product)});
}

static void dispose(GObject *object)
{
    PrismWorksheetDialog *self = PRISM_WORKSHEET_DIALOG(object);
    stop_laying_out(self);
    g_clear_pointer(&self->program, prism_program_unref);
    g_clear_pointer(&self->lesson, prism_lesson_unref);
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
    gtk_widget_class_bind_template_child(widget_class, PrismWorksheetDialog, handout);
    gtk_widget_class_bind_template_callback(widget_class, update);
    gtk_widget_class_bind_template_callback(widget_class, export_other);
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

void prism_worksheet_dialog_show(GtkWidget *parent, PrismSession *session, const PrismLesson *lesson,
                                 const PrismPracticeOptions *options)
{
    static const PrismPracticeOptions usual = {.seed = 1, .level = 1};
    options = options ? options : &usual;
    PrismWorksheetDialog *self =
        g_object_new(PRISM_TYPE_WORKSHEET_DIALOG, "transient-for", gtk_widget_get_root(parent), NULL);
    gtk_spin_button_set_value(self->seed, options->seed);
    gtk_drop_down_set_selected(self->topic, options->topic);
    gtk_spin_button_set_value(self->level, options->level);
    gtk_drop_down_set_selected(self->kind, options->kind);
    if (lesson) {
        self->lesson = prism_lesson_ref(lesson);
        gtk_string_list_append(GTK_STRING_LIST(gtk_drop_down_get_model(self->source)), _("From This Lesson"));
        gtk_drop_down_set_selected(self->source, SOURCE_LESSON);
    }
    self->program = prism_program_ref(prism_session_get_program(session));
    update(self);
    gtk_window_present(GTK_WINDOW(self));
}
