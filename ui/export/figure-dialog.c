#include "export/command.h"
#include "export/export.h"
#include "export/preview.h"

#include <glib/gi18n-lib.h>

#define PRISM_TYPE_FIGURE_DIALOG (prism_figure_dialog_get_type())
G_DECLARE_FINAL_TYPE(PrismFigureDialog, prism_figure_dialog, PRISM, FIGURE_DIALOG, AdwWindow)

/* Each dropdown lists its choices in the order of their enumeration. */
struct _PrismFigureDialog {
    AdwWindow parent_instance;

    PrismProgram *program; /* NULL until the dialog is ready */
    unsigned line;
    GStrv field_names; /* for --highlight */
    const char *highlights[2];

    PrismPreview *preview;
    GtkDropDown *subject, *detail, *highlight, *style, *font, *mono_font, *format;
    GtkCheckButton *reveal, *transparent, *fixed_width;
    GtkSpinButton *width, *scale;
};

G_DEFINE_FINAL_TYPE(PrismFigureDialog, prism_figure_dialog, ADW_TYPE_WINDOW)

static const char *chosen_font(GtkDropDown *fonts)
{
    guint index = gtk_drop_down_get_selected(fonts);
    return index > 0 ? gtk_string_list_get_string(GTK_STRING_LIST(gtk_drop_down_get_model(fonts)), index) : NULL;
}

static PrismFigure chosen_figure(PrismFigureDialog *self)
{
    PrismFigureSubject subject = gtk_drop_down_get_selected(self->subject);
    bool is_instruction = subject == PRISM_FIGURE_INSTRUCTION;
    guint highlight = is_instruction ? gtk_drop_down_get_selected(self->highlight) : 0;
    self->highlights[0] = highlight > 0 ? self->field_names[highlight - 1] : NULL;
    return (PrismFigure){
        .subject = subject,
        .line = self->line,
        .syntax = self->program->syntax,
        .detail = gtk_drop_down_get_selected(self->detail),
        .look = {gtk_drop_down_get_selected(self->style), chosen_font(self->font), chosen_font(self->mono_font)},
        .width = gtk_check_button_get_active(self->fixed_width) ? gtk_spin_button_get_value_as_int(self->width) : 0,
        .highlights = highlight > 0 ? self->highlights : NULL,
        .reveal = is_instruction && gtk_check_button_get_active(self->reveal),
        .file = {gtk_drop_down_get_selected(self->format), gtk_check_button_get_active(self->transparent),
                 gtk_spin_button_get_value(self->scale)},
    };
}

static void update(PrismFigureDialog *self)
{
    if (!self->program)
        return;
    PrismFigure figure = chosen_figure(self);
    gtk_widget_set_sensitive(GTK_WIDGET(self->detail), prism_subject_has(figure.subject, PRISM_TAKES_DETAIL));
    gtk_widget_set_sensitive(GTK_WIDGET(self->highlight), figure.subject == PRISM_FIGURE_INSTRUCTION);
    gtk_widget_set_sensitive(GTK_WIDGET(self->reveal), figure.subject == PRISM_FIGURE_INSTRUCTION);
    gtk_widget_set_sensitive(GTK_WIDGET(self->width), figure.width > 0);
    gtk_widget_set_sensitive(GTK_WIDGET(self->scale), figure.file.format == PRISM_FORMAT_PNG);

    g_autoptr(GError) error = NULL;
    GPtrArray *pages = prism_figure_pages(&figure, self->program, &error);
    figure.file.is_sequence = figure.reveal;
    g_autofree char *name =
        g_strdup_printf("%s.%s", prism_subjects[figure.subject].name, prism_format_extensions[figure.file.format]);
    g_autofree char *command = pages ? prism_figure_command(&figure, self->program, name) : NULL;
    prism_preview_show(self->preview, &(PrismPreviewContent){pages, error ? error->message : NULL, figure.file, name,
                                                             command, self->format});
}

/* Several instructions are best seen first by their bytes alone. */
static void subject_changed(PrismFigureDialog *self)
{
    g_autoptr(PrismProgram) program = g_steal_pointer(&self->program);
    gtk_drop_down_set_selected(self->detail, prism_subjects[gtk_drop_down_get_selected(self->subject)].usual_detail);
    self->program = g_steal_pointer(&program);
    update(self);
}

static int compare_families(const void *a, const void *b)
{
    return g_utf8_collate(pango_font_family_get_name(*(PangoFontFamily **)a),
                          pango_font_family_get_name(*(PangoFontFamily **)b));
}

static void list_fonts(PrismFigureDialog *self)
{
    g_autofree PangoFontFamily **families = NULL;
    int count;
    pango_font_map_list_families(pango_cairo_font_map_get_default(), &families, &count);
    qsort(families, count, sizeof *families, compare_families);
    for (int i = 0; i < count; i++) {
        const char *name = pango_font_family_get_name(families[i]);
        gtk_string_list_append(GTK_STRING_LIST(gtk_drop_down_get_model(self->font)), name);
        if (pango_font_family_is_monospace(families[i]))
            gtk_string_list_append(GTK_STRING_LIST(gtk_drop_down_get_model(self->mono_font)), name);
    }
}

/* A field goes by its kind where that is the only one of it, and otherwise by its number. */
static void list_fields(PrismFigureDialog *self, const PrismExplanation *explanation)
{
    self->field_names = g_new0(char *, explanation->field_count + 1);
    for (unsigned i = 0; i < explanation->field_count; i++) {
        const PrismExplainedField *field = &explanation->fields[i];
        const char *kind = prism_field_kind_name(field->kind);
        bool is_only = prism_lit_named(explanation, kind).fields == 1U << i;
        self->field_names[i] = is_only ? g_strdup(kind) : g_strdup_printf("%u", i + 1);
        g_autofree char *digits = prism_hex(explanation->bytes + field->offset, field->size, TRUE);
        g_autofree char *label = is_only ? g_strdup(field->name) : g_strdup_printf("%s %s", field->name, digits);
        gtk_string_list_append(GTK_STRING_LIST(gtk_drop_down_get_model(self->highlight)), label);
    }
}

static void dispose(GObject *object)
{
    PrismFigureDialog *self = PRISM_FIGURE_DIALOG(object);
    g_clear_pointer(&self->program, prism_program_unref);
    g_clear_pointer(&self->field_names, g_strfreev);
    G_OBJECT_CLASS(prism_figure_dialog_parent_class)->dispose(object);
}

static void prism_figure_dialog_class_init(PrismFigureDialogClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = dispose;
    g_type_ensure(PRISM_TYPE_PREVIEW);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/asmprism/AsmPrism/figure-dialog.ui");
    gtk_widget_class_bind_template_child(widget_class, PrismFigureDialog, preview);
    gtk_widget_class_bind_template_child(widget_class, PrismFigureDialog, subject);
    gtk_widget_class_bind_template_child(widget_class, PrismFigureDialog, detail);
    gtk_widget_class_bind_template_child(widget_class, PrismFigureDialog, highlight);
    gtk_widget_class_bind_template_child(widget_class, PrismFigureDialog, style);
    gtk_widget_class_bind_template_child(widget_class, PrismFigureDialog, font);
    gtk_widget_class_bind_template_child(widget_class, PrismFigureDialog, mono_font);
    gtk_widget_class_bind_template_child(widget_class, PrismFigureDialog, format);
    gtk_widget_class_bind_template_child(widget_class, PrismFigureDialog, reveal);
    gtk_widget_class_bind_template_child(widget_class, PrismFigureDialog, transparent);
    gtk_widget_class_bind_template_child(widget_class, PrismFigureDialog, fixed_width);
    gtk_widget_class_bind_template_child(widget_class, PrismFigureDialog, width);
    gtk_widget_class_bind_template_child(widget_class, PrismFigureDialog, scale);
    gtk_widget_class_bind_template_callback(widget_class, update);
    gtk_widget_class_bind_template_callback(widget_class, subject_changed);
}

static void prism_figure_dialog_init(PrismFigureDialog *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    for (unsigned i = 0; i < PRISM_FIGURE_SUBJECT_COUNT; i++)
        gtk_string_list_append(GTK_STRING_LIST(gtk_drop_down_get_model(self->subject)), _(prism_subjects[i].label));
    list_fonts(self);
}

void prism_export_dialog_show(GtkWidget *parent, PrismSession *session)
{
    PrismFigureDialog *self =
        g_object_new(PRISM_TYPE_FIGURE_DIALOG, "transient-for", gtk_widget_get_root(parent), NULL);
    const PrismExplanation *explanation = prism_session_get_explanation(session);
    if (explanation)
        list_fields(self, explanation);
    else
        gtk_drop_down_set_selected(self->subject, PRISM_FIGURE_PROGRAM);
    self->line = prism_session_get_current_line(session);
    self->program = prism_program_ref(prism_session_get_program(session));
    update(self);
    gtk_window_present(GTK_WINDOW(self));
}

void prism_export_copy_image(GtkWidget *parent, PrismSession *session)
{
    const PrismProgram *program = prism_session_get_program(session);
    PrismFigure figure = {
        .line = prism_session_get_current_line(session),
        .syntax = program->syntax,
        .detail = PRISM_DETAIL_BITS,
        .file = {PRISM_FORMAT_PNG, .scale = PRISM_USUAL_PNG_SCALE},
    };
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) pages = prism_figure_pages(&figure, program, &error);
    bool done = pages && prism_copy_page(parent, pages->pdata[0], &figure.file, &error);
    prism_session_announce(session, done ? _("Image copied") : error->message);
}
