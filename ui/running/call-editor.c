#include "running/call-editor.h"

#include "document/machine.h"
#include "model/edits.h"
#include "model/observer.h"
#include "run/options.h"

#include <glib/gi18n-lib.h>

struct _PrismCallEditor {
    GtkPopover parent;
    GtkWidget *x86_rows;
    GtkWidget *y86_rows;
    GtkEditable *arguments;
    GtkEditable *entry;
    GtkTextBuffer *input;
    GtkDropDown *convention;
    GtkCheckButton *header;
    GtkCheckButton *is_void;
    GtkCheckButton *no_exception;
    GtkDropDown *dialect;
    GtkLabel *problem;

    PrismSession *session;
    const PrismMachine *machine;
    bool is_filling;
    char *written; /* the options that the widgets last stood for */
};

G_DEFINE_FINAL_TYPE(PrismCallEditor, prism_call_editor, GTK_TYPE_POPOVER)

static const char *chosen(GtkDropDown *list)
{
    return gtk_string_object_get_string(gtk_drop_down_get_selected_item(list));
}

static char *text_or_null(const char *text)
{
    return *text ? g_strdup(text) : NULL;
}

static char *escaped_input(PrismCallEditor *self)
{
    g_autofree char *typed = NULL;
    g_object_get(self->input, "text", &typed, NULL);
    g_autoptr(GString) text = g_string_new(typed);
    g_string_replace(text, "\\", "\\\\", 0);
    g_string_replace(text, "\r", "\\r", 0);
    return text_or_null(text->str);
}

static char *read_widgets(PrismCallEditor *self)
{
    g_auto(PrismCall) call = {0};
    if (gtk_widget_get_visible(self->y86_rows)) {
        unsigned variant = gtk_drop_down_get_selected(self->dialect);
        call.y86 = variant ? g_strdup(self->machine->variant_name(variant)) : NULL;
        return prism_call_to_string(&call);
    }
    g_auto(GStrv) words = g_strsplit_set(gtk_editable_get_text(self->arguments), " ,\t", -1);
    g_autoptr(GStrvBuilder) arguments = g_strv_builder_new();
    for (char **word = words; *word; word++) {
        if (**word)
            g_strv_builder_add(arguments, *word);
    }
    g_autofree char *entry = g_strstrip(g_strdup(gtk_editable_get_text(self->entry)));
    call.arguments = g_strv_builder_end(arguments);
    call.entry = text_or_null(entry);
    call.input = escaped_input(self);
    call.convention = gtk_drop_down_get_selected(self->convention) ? g_strdup(chosen(self->convention)) : NULL;
    bool is_calli = g_str_equal(chosen(self->convention), "calli");
    gtk_widget_set_visible(GTK_WIDGET(self->no_exception), is_calli);
    call.header = gtk_check_button_get_active(self->header);
    call.is_void = gtk_check_button_get_active(self->is_void);
    call.no_exception = is_calli && gtk_check_button_get_active(self->no_exception);
    return prism_call_to_string(&call);
}

static void show_problem(PrismCallEditor *self, const GError *error)
{
    gtk_label_set_text(self->problem, error ? error->message : "");
    gtk_widget_set_visible(GTK_WIDGET(self->problem), error != NULL);
}

static void check(PrismCallEditor *self)
{
    if (self->is_filling)
        return;
    g_autofree char *options = read_widgets(self);
    g_auto(PrismCall) call = {0};
    g_autoptr(GError) error = NULL;
    prism_call_parse(&call, options, &error);
    show_problem(self, error);
}

/* Even a mistyped argument is written, so that nothing typed is lost. Running then points at the comment. */
static void apply(PrismCallEditor *self)
{
    if (self->is_filling || !self->session)
        return;
    g_autofree char *options = read_widgets(self);
    if (g_strcmp0(options, self->written) == 0)
        return;
    prism_session_set_run_comment(self->session, options);
    g_free(self->written);
    self->written = g_steal_pointer(&options);
}

/* The first is the mode's usual one. One that the comment names is offered even if it does not fit. */
static void fill_conventions(PrismCallEditor *self, PrismMode mode, const char *named)
{
    g_autoptr(GtkStringList) list = gtk_string_list_new(NULL);
    unsigned selected = 0;
    for (const char *const *name = prism_convention_names; *name; name++) {
        bool is_named = g_strcmp0(*name, named) == 0;
        selected = is_named ? g_list_model_get_n_items(G_LIST_MODEL(list)) : selected;
        if (is_named || prism_convention_fits(name - prism_convention_names, mode))
            gtk_string_list_append(list, *name);
    }
    gtk_drop_down_set_model(self->convention, G_LIST_MODEL(list));
    gtk_drop_down_set_selected(self->convention, selected);
}

static void fill_dialects(PrismCallEditor *self, const char *named)
{
    g_autoptr(GtkStringList) list = gtk_string_list_new((const char *[]){_("As the records suggest"), NULL});
    for (unsigned variant = 1; variant <= self->machine->variant_count; variant++)
        gtk_string_list_append(list, self->machine->variant_title(variant));
    gtk_drop_down_set_model(self->dialect, G_LIST_MODEL(list));
    gtk_drop_down_set_selected(self->dialect, prism_machine_find_variant(self->machine, named));
}

static bool holds_what_was_written(PrismCallEditor *self, const PrismProgram *program)
{
    size_t length = 0;
    const char *found = prism_call_find_comment(program->text, program->text_length, &length, &(unsigned){0});
    g_autofree char *options = g_strstrip(g_strndup(found, length));
    return g_strcmp0(options, self->written) == 0;
}

static void fill(PrismCallEditor *self)
{
    const PrismProgram *program = prism_session_get_program(self->session);
    g_auto(PrismCall) call = {0};
    g_autoptr(GError) error = NULL;
    unsigned line = 0;
    prism_call_read_comment(&call, program->text, program->text_length, &line, &error);
    if (error && holds_what_was_written(self, program))
        return; /* the widgets still have it, and can mend it */
    g_autofree char *arguments = call.arguments ? g_strjoinv(" ", call.arguments) : g_strdup("");
    g_autoptr(GBytes) bytes = prism_call_input(&call);
    g_autofree char *input =
        g_utf8_make_valid(call.input ? g_bytes_get_data(bytes, NULL) : "", (gssize)g_bytes_get_size(bytes));

    self->is_filling = true;
    self->machine = prism_machine_of(program);
    gtk_widget_set_visible(self->x86_rows, self->machine->is_called);
    gtk_widget_set_visible(self->y86_rows, self->machine->variant_count > 0);
    gtk_editable_set_text(self->arguments, arguments);
    gtk_editable_set_text(self->entry, call.entry ? call.entry : "");
    gtk_text_buffer_set_text(self->input, input, -1);
    fill_conventions(self, program->mode, call.convention);
    gtk_check_button_set_active(self->header, call.header);
    gtk_check_button_set_active(self->is_void, call.is_void);
    gtk_check_button_set_active(self->no_exception, call.no_exception);
    fill_dialects(self, call.y86);
    self->is_filling = false;
    g_free(self->written);
    self->written = read_widgets(self);
    show_problem(self, error);
}

static void prism_call_editor_dispose(GObject *object)
{
    PrismCallEditor *self = PRISM_CALL_EDITOR(object);
    self->is_filling = true;
    g_clear_pointer(&self->written, g_free);
    gtk_widget_dispose_template(GTK_WIDGET(object), PRISM_TYPE_CALL_EDITOR);
    G_OBJECT_CLASS(prism_call_editor_parent_class)->dispose(object);
}

static void prism_call_editor_class_init(PrismCallEditorClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = prism_call_editor_dispose;
    prism_class_observe_session(class, PrismCallEditor, NULL);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/asmprism/AsmPrism/call-editor.ui");
    gtk_widget_class_bind_template_child(widget_class, PrismCallEditor, x86_rows);
    gtk_widget_class_bind_template_child(widget_class, PrismCallEditor, y86_rows);
    gtk_widget_class_bind_template_child(widget_class, PrismCallEditor, arguments);
    gtk_widget_class_bind_template_child(widget_class, PrismCallEditor, entry);
    gtk_widget_class_bind_template_child(widget_class, PrismCallEditor, input);
    gtk_widget_class_bind_template_child(widget_class, PrismCallEditor, convention);
    gtk_widget_class_bind_template_child(widget_class, PrismCallEditor, header);
    gtk_widget_class_bind_template_child(widget_class, PrismCallEditor, is_void);
    gtk_widget_class_bind_template_child(widget_class, PrismCallEditor, no_exception);
    gtk_widget_class_bind_template_child(widget_class, PrismCallEditor, dialect);
    gtk_widget_class_bind_template_child(widget_class, PrismCallEditor, problem);
    gtk_widget_class_bind_template_callback(widget_class, fill);
    gtk_widget_class_bind_template_callback(widget_class, check);
    gtk_widget_class_bind_template_callback(widget_class, apply);
}

static void prism_call_editor_init(PrismCallEditor *self)
{
    self->is_filling = true; /* until it is first shown */
    gtk_widget_init_template(GTK_WIDGET(self));
}
