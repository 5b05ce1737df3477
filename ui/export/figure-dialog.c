#include "document/functions.h"
#include "export/command.h"
#include "export/export.h"
#include "export/figure-task.h"
#include "export/preview.h"
#include "figure/order/fulfil.h"
#include "model/walk.h"
#include "state/index.h"
#include "stencil/stencil.h"

#include <glib/gi18n-lib.h>

#define PRISM_TYPE_FIGURE_DIALOG (prism_figure_dialog_get_type())
G_DECLARE_FINAL_TYPE(PrismFigureDialog, prism_figure_dialog, PRISM, FIGURE_DIALOG, AdwWindow)

/* Each dropdown lists its choices in the order of their enumeration. */
struct _PrismFigureDialog {
    AdwWindow parent_instance;

    PrismProgram *program; /* NULL until the dialog is ready */
    unsigned line;
    GStrv field_names; /* for --highlight */

    /* If the text is a binary's function. An object's has its callees too. */
    PrismBinary *binary;
    char *binary_path;
    const PrismBinaryFunction *compiled;
    guint compiled_choice; /* among the functions */

    PrismRunResult *shown; /* the run that the window steps through, or NULL */
    unsigned step;         /* to start from */
    bool is_stepping;
    PrismHistory *history; /* of the latest figure of steps, or NULL */
    GCancellable *drawing; /* while a thread lays a figure out */
    bool is_stale;         /* the choices have changed since it began */

    PrismPreview *preview;
    GtkDropDown *subject, *stencil, *function, *detail, *highlight, *style, *font, *mono_font, *format;
    GtkEditable *lines, *steps, *highlights, *caption;
    GtkTextBuffer *notes;
    GtkWidget *notes_frame;
    GtkCheckButton *directives, *reveal, *arrows, *transparent, *fixed_width;
    GtkSpinButton *width, *scale;
};

G_DEFINE_FINAL_TYPE(PrismFigureDialog, prism_figure_dialog, ADW_TYPE_WINDOW)

/* NULL for the first, which is the default. */
static char *chosen_name(GtkDropDown *names)
{
    guint index = gtk_drop_down_get_selected(names);
    return index > 0 ? g_strdup(gtk_string_list_get_string(GTK_STRING_LIST(gtk_drop_down_get_model(names)), index))
                     : NULL;
}

/* What a hidden choice holds does not count. */
static bool counts(gpointer widget)
{
    return gtk_widget_get_visible(widget) && gtk_widget_get_sensitive(widget);
}

static char *typed(GtkEditable *entry)
{
    g_autofree char *text = g_strstrip(g_strdup(counts(entry) ? gtk_editable_get_text(entry) : ""));
    return *text ? g_steal_pointer(&text) : NULL;
}

static bool is_checked(GtkCheckButton *button)
{
    return counts(button) && gtk_check_button_get_active(button);
}

/* NULL if there are none. */
static GStrv split(const char *text, const char *separators)
{
    g_auto(GStrv) all = g_strsplit_set(text ? text : "", separators, -1);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (char **part = all; *part; part++) {
        if (*g_strstrip(*part))
            g_strv_builder_add(builder, *part);
    }
    g_auto(GStrv) parts = g_strv_builder_end(builder);
    return *parts ? g_steal_pointer(&parts) : NULL;
}

/* The binary knows its function better than the text's labels do. Of several with one name, it finds only the first. */
static void choose_compiled(const PrismFigureDialog *self, PrismFigureOrder *order)
{
    PrismFigure *figure = &order->figure;
    if (figure->subject != PRISM_FIGURE_SIZE) {
        figure->symbol = NULL;
        figure->lines = prism_figure_lines_before(self->program, self->compiled->address + self->compiled->size);
    } else if (prism_binary_find_function(self->binary, self->compiled->name) == self->compiled) {
        figure->symbol = self->compiled->name;
        figure->binary = prism_binary_ref(self->binary);
        figure->binary_path = self->binary_path;
    }
}

static PrismFigureOrder *chosen_order(PrismFigureDialog *self)
{
    g_autofree char *highlights = typed(self->highlights), *notes = NULL;
    if (counts(self->notes_frame))
        g_object_get(self->notes, "text", &notes, NULL);
    PrismFigureOrder *order = g_new(PrismFigureOrder, 1);
    *order = (PrismFigureOrder){
        .font = chosen_name(self->font),
        .mono_font = chosen_name(self->mono_font),
        .symbol = counts(self->function) ? chosen_name(self->function) : NULL,
        .lines = typed(self->lines),
        .step = typed(self->steps),
        .caption = typed(self->caption),
        .highlights = split(highlights, ", "),
        .notes = split(notes, "\n"),
        .program = prism_program_ref(self->program),
    };
    guint stencil = counts(self->stencil) ? gtk_drop_down_get_selected(self->stencil) : 0;
    order->figure = (PrismFigure){
        .subject = gtk_drop_down_get_selected(self->subject),
        .line = self->line,
        .symbol = order->symbol,
        .keeps_directives = is_checked(self->directives),
        .stencil = stencil > 0 ? prism_stencil_names[stencil - 1] : NULL,
        .syntax = self->program->syntax,
        .detail = gtk_drop_down_get_selected(self->detail),
        .look = {gtk_drop_down_get_selected(self->style), order->font, order->mono_font},
        .width = is_checked(self->fixed_width) ? gtk_spin_button_get_value_as_int(self->width) : 0,
        .highlights = (const char *const *)order->highlights,
        .notes = (const char *const *)order->notes,
        .caption = order->caption,
        .hides_arrows = counts(self->arrows) && !is_checked(self->arrows),
        .reveal = is_checked(self->reveal),
        .file = {gtk_drop_down_get_selected(self->format), is_checked(self->transparent),
                 gtk_spin_button_get_value(self->scale)},
    };
    order->figure.file.is_sequence = order->figure.reveal || order->step;
    if (order->symbol && gtk_drop_down_get_selected(self->function) == self->compiled_choice)
        choose_compiled(self, order);
    return order;
}

/* Returns what is wrong with them, or NULL. */
static const char *read_ranges(PrismFigureOrder *order)
{
    PrismFigure *figure = &order->figure;
    if (order->lines && (!prism_stretch_read(order->lines, &figure->lines) || figure->lines.first == 0))
        return _("Give a first and a last line, such as 3-12.");
    if (order->step ? !prism_stretch_read(order->step, &figure->steps)
                    : prism_subject_has(figure->subject, PRISM_NEEDS_STEPS))
        return _("Give a step, such as 3, or a range, such as 3-12.");
    return NULL;
}

/* Takes the pages. Without any, `words` say why, or they are still being drawn. */
static void show(PrismFigureDialog *self, const PrismFigureOrder *order, GPtrArray *pages, const char *words)
{
    const PrismFigure *figure = &order->figure;
    g_autofree char *name =
        g_strdup_printf("%s.%s", prism_subjects[figure->subject].name, prism_format_extensions[figure->file.format]);
    g_autofree char *command = pages ? prism_figure_command(figure, order->program, name) : NULL;
    prism_preview_show(self->preview, &(PrismPreviewContent){pages, words ? words : _("Drawing…"), figure->file, name,
                                                             command, self->format, .is_coming = !pages && !words,
                                                             .is_unshared = prism_figure_is_slow(order)});
}

static void update(PrismFigureDialog *self);

static void drawn(GObject *unused, GAsyncResult *result, gpointer dialog)
{
    g_autoptr(GError) error = NULL;
    PrismFigureOrder *order;
    g_autoptr(GPtrArray) pages = prism_figure_task_finish(result, &order, &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return; /* the dialog is gone */
    PrismFigureDialog *self = dialog;
    g_clear_object(&self->drawing);
    self->history = g_steal_pointer(&order->history);
    if (self->is_stale)
        update(self);
    else
        show(self, order, g_steal_pointer(&pages), error ? error->message : NULL);
}

static void update(PrismFigureDialog *self)
{
    if (!self->program)
        return;
    gtk_widget_set_sensitive(GTK_WIDGET(self->lines), gtk_drop_down_get_selected(self->function) == 0);
    gtk_widget_set_sensitive(GTK_WIDGET(self->width), is_checked(self->fixed_width));
    gtk_widget_set_sensitive(GTK_WIDGET(self->scale), gtk_drop_down_get_selected(self->format) == PRISM_FORMAT_PNG);

    g_autoptr(PrismFigureOrder) order = chosen_order(self);
    const char *problem = read_ranges(order);
    self->is_stale = self->drawing != NULL;
    if (problem) {
        show(self, order, NULL, problem);
    } else if (!prism_figure_is_slow(order)) {
        g_autoptr(GError) error = NULL;
        GPtrArray *pages = prism_figure_pages(&order->figure, order->program, &error);
        show(self, order, pages, error ? error->message : NULL);
    } else {
        show(self, order, NULL, NULL);
        if (self->drawing)
            return;
        self->drawing = g_cancellable_new();
        order->history = g_steal_pointer(&self->history);
        prism_figure_task_start(g_steal_pointer(&order), self->shown, self->drawing, drawn, self);
    }
}

static void list_functions(PrismFigureDialog *self, const PrismProgram *program)
{
    GtkStringList *list = GTK_STRING_LIST(gtk_drop_down_get_model(self->function));
    if (g_list_model_get_n_items(G_LIST_MODEL(list)) > 1)
        return;
    g_autoptr(GArray) functions = prism_source_functions(program);
    g_autofree const char **names = g_new0(const char *, functions->len + 1);
    for (guint i = 0; i < functions->len; i++) {
        const PrismName *name = &g_array_index(functions, PrismName, i);
        names[i] = name->name;
        if (self->compiled && (uint64_t)name->value == self->compiled->address)
            self->compiled_choice = i + 1;
    }
    gtk_string_list_splice(list, 1, 0, names);
    gtk_drop_down_set_selected(self->function, self->compiled_choice);
}

static void show_choices(PrismFigureDialog *self, PrismFigureSubject subject)
{
    bool is_instruction = subject == PRISM_FIGURE_INSTRUCTION, is_program = subject == PRISM_FIGURE_PROGRAM;
    bool is_format = subject == PRISM_FIGURE_FORMAT, takes_callouts = prism_subject_has(subject, PRISM_TAKES_CALLOUTS);
    const struct {
        gpointer widget;
        bool is_shown;
    } choices[] = {
        {self->stencil, is_format},
        {self->function, prism_subject_has(subject, PRISM_TAKES_EXCERPT)},
        {self->lines, is_program},
        {self->directives, is_program},
        {self->steps, prism_subject_has(subject, PRISM_TAKES_STEPS)},
        {self->detail, prism_subject_has(subject, PRISM_TAKES_DETAIL)},
        {self->highlights, takes_callouts},
        {self->highlight, is_instruction},
        {self->notes_frame, takes_callouts},
        {self->reveal, is_instruction},
        {self->arrows, is_instruction || is_program || is_format},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(choices); i++)
        gtk_widget_set_visible(choices[i].widget, choices[i].is_shown);
}

/* The lanes need no run, so they start without a step unless the window is at one. */
static void subject_changed(PrismFigureDialog *self)
{
    g_autoptr(PrismProgram) program = g_steal_pointer(&self->program);
    PrismFigureSubject subject = gtk_drop_down_get_selected(self->subject);
    show_choices(self, subject);
    gtk_drop_down_set_selected(self->detail, prism_subjects[subject].usual_detail);
    g_autofree char *step = g_strdup_printf("%u", self->step);
    gtk_editable_set_text(self->steps, self->is_stepping || prism_subject_has(subject, PRISM_NEEDS_STEPS) ? step : "");
    if (program && prism_subject_has(subject, PRISM_TAKES_EXCERPT))
        list_functions(self, program);
    self->program = g_steal_pointer(&program);
    update(self);
}

static void add_field(PrismFigureDialog *self)
{
    guint index = gtk_drop_down_get_selected(self->highlight);
    if (index == 0)
        return;
    g_autofree char *before = typed(self->highlights);
    g_autofree char *after = g_strconcat(before ? before : "", before ? ", " : "", self->field_names[index - 1], NULL);
    gtk_editable_set_text(self->highlights, after);
    gtk_drop_down_set_selected(self->highlight, 0);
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
    g_cancellable_cancel(self->drawing);
    g_clear_object(&self->drawing);
    g_clear_pointer(&self->field_names, g_strfreev);
    g_clear_pointer(&self->binary, prism_binary_unref);
    g_clear_pointer(&self->binary_path, g_free);
    g_clear_pointer(&self->shown, prism_run_result_unref);
    g_clear_pointer(&self->history, prism_history_free);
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
    gtk_widget_class_bind_template_child(widget_class, PrismFigureDialog, stencil);
    gtk_widget_class_bind_template_child(widget_class, PrismFigureDialog, function);
    gtk_widget_class_bind_template_child(widget_class, PrismFigureDialog, lines);
    gtk_widget_class_bind_template_child(widget_class, PrismFigureDialog, directives);
    gtk_widget_class_bind_template_child(widget_class, PrismFigureDialog, steps);
    gtk_widget_class_bind_template_child(widget_class, PrismFigureDialog, detail);
    gtk_widget_class_bind_template_child(widget_class, PrismFigureDialog, highlights);
    gtk_widget_class_bind_template_child(widget_class, PrismFigureDialog, notes);
    gtk_widget_class_bind_template_child(widget_class, PrismFigureDialog, notes_frame);
    gtk_widget_class_bind_template_child(widget_class, PrismFigureDialog, caption);
    gtk_widget_class_bind_template_child(widget_class, PrismFigureDialog, arrows);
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
    gtk_widget_class_bind_template_callback(widget_class, add_field);
    gtk_widget_class_bind_template_callback(widget_class, subject_changed);
}

static void prism_figure_dialog_init(PrismFigureDialog *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    for (unsigned i = 0; i < PRISM_FIGURE_SUBJECT_COUNT; i++)
        gtk_string_list_append(GTK_STRING_LIST(gtk_drop_down_get_model(self->subject)), _(prism_subjects[i].label));
    list_fonts(self);
}

void prism_export_dialog_show(GtkWidget *parent, PrismFile *file)
{
    PrismFigureDialog *self =
        g_object_new(PRISM_TYPE_FIGURE_DIALOG, "transient-for", gtk_widget_get_root(parent), NULL);
    if (prism_file_is_as_compiled(file)) {
        self->binary = prism_binary_ref(prism_file_get_binary(file));
        self->binary_path = g_file_get_path(prism_file_get_origin(file));
        self->compiled = prism_file_get_function(file);
    }
    PrismSession *session = prism_file_get_session(file);
    const PrismExplanation *explanation = prism_session_get_explanation(session);
    if (explanation)
        list_fields(self, explanation);
    else
        gtk_drop_down_set_selected(self->subject, PRISM_FIGURE_PROGRAM);
    self->line = prism_session_get_current_line(session);
    PrismWalk *walk = prism_session_get_walk(session);
    if (prism_walk_is_walkable(walk) && !prism_walk_is_stale(walk))
        self->shown = prism_run_result_ref(prism_walk_get_result(walk));
    self->is_stepping = self->shown && prism_walk_is_under_way(walk);
    self->step = self->is_stepping ? prism_walk_get_step(walk) : 1;
    self->program = prism_program_ref(prism_session_get_program(session));
    subject_changed(self);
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
