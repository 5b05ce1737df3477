#include "tables/tables-page.h"

#include "document/machine.h"
#include "model/edits.h"
#include "model/observer.h"
#include "program/disassemble.h"
#include "program/edit.h"
#include "tables/form-list.h"
#include "tables/reference.h"
#include "tables/table-view.h"

#include <glib/gi18n-lib.h>

struct _PrismTablesPage {
    GtkBox parent_instance;
    GtkWidget *table_box;
    GtkLabel *title;
    GtkLabel *caption;
    GtkDropDown *address_size;
    GtkDropDown *opcode_map;
    PrismTableView *view;
    PrismFormList *cell_forms;
    PrismReference *reference;

    PrismSession *session;
    PrismTableRequest request; /* `current` is only valid during an update */
    gboolean is_updating;
    /* The line that this page last added. While it is current and unchanged, the next click replaces it. */
    int added_line;
    char *added_statement;
};

G_DEFINE_FINAL_TYPE(PrismTablesPage, prism_tables_page, GTK_TYPE_BOX)

static const struct {
    PrismSpace space;
    unsigned map;
} maps[] = {
    {PRISM_SPACE_LEGACY, 0},
    {PRISM_SPACE_LEGACY, 1},
    {PRISM_SPACE_LEGACY, 2},
    {PRISM_SPACE_LEGACY, 3},
    {PRISM_SPACE_LEGACY, PRISM_MAP_3DNOW},
    {PRISM_SPACE_VEX, 1},
    {PRISM_SPACE_VEX, 2},
    {PRISM_SPACE_VEX, 3},
    {PRISM_SPACE_VEX, 5},
    {PRISM_SPACE_VEX, 7},
    {PRISM_SPACE_EVEX, 1},
    {PRISM_SPACE_EVEX, 2},
    {PRISM_SPACE_EVEX, 3},
    {PRISM_SPACE_EVEX, 4},
    {PRISM_SPACE_EVEX, 5},
    {PRISM_SPACE_EVEX, 6},
    {PRISM_SPACE_EVEX, 7},
    {PRISM_SPACE_XOP, 8},
    {PRISM_SPACE_XOP, 9},
    {PRISM_SPACE_XOP, 10},
};

static void forget_added_line(PrismTablesPage *self)
{
    g_clear_pointer(&self->added_statement, g_free);
}

void prism_table_request_read(PrismTableRequest *request, PrismSession *session)
{
    const PrismProgram *program = prism_session_get_program(session);
    const PrismExplanation *explanation = prism_session_get_explanation(session);
    const PrismLine *line = &program->lines[prism_session_get_current_line(session)];
    gboolean has_forms = prism_machine_of(program)->has_forms;
    request->mode = has_forms ? line->mode : PRISM_MODE_64;
    request->syntax = has_forms ? line->syntax : PRISM_SYNTAX_INTEL;
    request->current = explanation && explanation->is_x86 && !explanation->problem ? &explanation->encoding : NULL;
}

const PrismTableRequest *prism_tables_page_get_request(PrismTablesPage *self)
{
    return gtk_widget_get_visible(self->table_box) ? &self->request : NULL;
}

static void show_table(PrismTablesPage *self)
{
    const PrismTableRequest *request = &self->request;
    gboolean is_opcodes = request->kind == PRISM_TABLE_OPCODES;
    self->is_updating = TRUE;
    gtk_widget_set_visible(GTK_WIDGET(self->address_size), request->kind <= PRISM_TABLE_MODRM_16);
    gtk_drop_down_set_selected(self->address_size, request->kind == PRISM_TABLE_MODRM_16);
    gtk_widget_set_visible(GTK_WIDGET(self->opcode_map), is_opcodes);
    for (unsigned i = 0; i < G_N_ELEMENTS(maps); i++)
        if (maps[i].space == request->space && maps[i].map == request->map)
            gtk_drop_down_set_selected(self->opcode_map, i);
    self->is_updating = FALSE;

    PrismTable *table = prism_table_new(request);
    gtk_label_set_text(self->title, table->title);
    gtk_label_set_text(self->caption, table->caption);
    prism_table_view_set_table(self->view, table);

    int opcode = is_opcodes ? prism_table_current_opcode(request) : -1;
    g_autoptr(GPtrArray) forms = opcode < 0 ? g_ptr_array_new() : prism_table_opcode_forms(request, opcode);
    prism_form_list_set_forms(self->cell_forms, forms, opcode < 0 ? NULL : request->current->form);
    gtk_widget_set_visible(GTK_WIDGET(self->cell_forms), opcode >= 0);
}

/* A page that is not on screen does no work. */
static void follow_line(PrismTablesPage *self)
{
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    if (prism_session_get_current_line(self->session) != self->added_line)
        forget_added_line(self);
    prism_table_request_read(&self->request, self->session);
    if (gtk_widget_get_visible(GTK_WIDGET(self->reference))) {
        prism_reference_follow(self->reference, self->request.current ? self->request.current->form : NULL);
        return;
    }
    prism_table_follow(&self->request);
    show_table(self);
}

static void on_variant_chosen(PrismTablesPage *self)
{
    if (self->is_updating || !self->session)
        return;
    unsigned map = gtk_drop_down_get_selected(self->opcode_map);
    self->request.space = maps[map].space;
    self->request.map = maps[map].map;
    if (self->request.kind <= PRISM_TABLE_MODRM_16)
        self->request.kind = gtk_drop_down_get_selected(self->address_size) ? PRISM_TABLE_MODRM_16 : PRISM_TABLE_MODRM;
    prism_table_request_read(&self->request, self->session);
    show_table(self);
}

static void on_table_chosen(PrismTablesPage *self, GtkToggleButton *button)
{
    static const char *const ids[] = {
        [PRISM_TABLE_MODRM] = "show_modrm",
        [PRISM_TABLE_SIB] = "show_sib",
        [PRISM_TABLE_REGISTERS] = "show_registers",
        [PRISM_TABLE_OPCODES] = "show_opcodes",
    };
    if (!gtk_toggle_button_get_active(button))
        return;
    gboolean is_table = FALSE;
    for (unsigned kind = 0; kind < G_N_ELEMENTS(ids); kind++) {
        if (g_strcmp0(ids[kind], gtk_buildable_get_buildable_id(GTK_BUILDABLE(button))) == 0) {
            self->request.kind = kind;
            is_table = TRUE;
        }
    }
    gtk_widget_set_visible(self->table_box, is_table);
    gtk_widget_set_visible(GTK_WIDGET(self->reference), !is_table);
    follow_line(self);
}

/* For an instruction that this program cannot hold. The window asks before it drops unsaved work. */
static void open_alone(PrismTablesPage *self, const PrismEncoding *example)
{
    PrismDisassemblyOptions options = {.mode = example->mode, .syntax = self->request.syntax};
    g_autoptr(GString) text = prism_disassemble(example->bytes, example->length, &options);
    g_autofree char *title = g_strdup_printf(_("%u-Bit Example"), example->mode);
    prism_session_open_example(self->session, title, text->str);
}

static void load_example(PrismTablesPage *self, const PrismEncoding *example)
{
    const PrismProgram *program = prism_session_get_program(self->session);
    int line = prism_session_get_current_line(self->session);
    if (!prism_machine_of(program)->has_forms || program->lines[line].mode != example->mode) {
        open_alone(self, example);
        return;
    }
    if (!prism_session_may_edit(self->session))
        return;
    g_autofree char *old = prism_session_dup_statement(self->session, line);
    g_autofree char *statement = prism_edit_statement_for_bytes(program, line, example->bytes, example->length);
    if (line == self->added_line && g_strcmp0(old, self->added_statement) == 0)
        prism_session_replace_statement(self->session, line, statement);
    else
        prism_session_insert_below(self->session, line, statement);
    self->added_line = prism_session_get_current_line(self->session);
    g_free(self->added_statement);
    self->added_statement = g_steal_pointer(&statement);
}

static void load_in_any_mode(PrismTablesPage *self, const PrismForm *form, int opcode)
{
    const PrismMode modes[] = {self->request.mode, PRISM_MODE_64, PRISM_MODE_32, PRISM_MODE_16};
    PrismEncoding example;
    for (unsigned i = 0; i < G_N_ELEMENTS(modes); i++) {
        if (prism_table_form_example(form, opcode, modes[i], &example)) {
            load_example(self, &example);
            return;
        }
    }
}

static void load_cell_form(PrismTablesPage *self, const PrismForm *form)
{
    prism_table_request_read(&self->request, self->session);
    load_in_any_mode(self, form, prism_table_current_opcode(&self->request));
}

static void load_form(PrismTablesPage *self, const PrismForm *form)
{
    load_in_any_mode(self, form, -1);
}

static void prism_tables_page_finalize(GObject *object)
{
    PrismTablesPage *self = PRISM_TABLES_PAGE(object);
    forget_added_line(self);
    G_OBJECT_CLASS(prism_tables_page_parent_class)->finalize(object);
}

static void observe(PrismTablesPage *self)
{
    g_signal_connect_object(self->session, "line-changed", G_CALLBACK(follow_line), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->session, "loaded", G_CALLBACK(forget_added_line), self, G_CONNECT_SWAPPED);
}

static void prism_tables_page_class_init(PrismTablesPageClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = prism_tables_page_finalize;
    prism_class_observe_session(klass, PrismTablesPage, observe);
    g_type_ensure(PRISM_TYPE_TABLE_VIEW);
    g_type_ensure(PRISM_TYPE_FORM_LIST);
    g_type_ensure(PRISM_TYPE_REFERENCE);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/asmprism/AsmPrism/tables-page.ui");
    gtk_widget_class_bind_template_child(widget_class, PrismTablesPage, table_box);
    gtk_widget_class_bind_template_child(widget_class, PrismTablesPage, title);
    gtk_widget_class_bind_template_child(widget_class, PrismTablesPage, caption);
    gtk_widget_class_bind_template_child(widget_class, PrismTablesPage, address_size);
    gtk_widget_class_bind_template_child(widget_class, PrismTablesPage, opcode_map);
    gtk_widget_class_bind_template_child(widget_class, PrismTablesPage, view);
    gtk_widget_class_bind_template_child(widget_class, PrismTablesPage, cell_forms);
    gtk_widget_class_bind_template_child(widget_class, PrismTablesPage, reference);
    gtk_widget_class_bind_template_callback(widget_class, follow_line);
    gtk_widget_class_bind_template_callback(widget_class, on_table_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_variant_chosen);
    gtk_widget_class_bind_template_callback(widget_class, load_example);
    gtk_widget_class_bind_template_callback(widget_class, load_cell_form);
    gtk_widget_class_bind_template_callback(widget_class, load_form);
    gtk_widget_class_bind_template_callback(widget_class, forget_added_line);
}

static void prism_tables_page_init(PrismTablesPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    g_autoptr(GtkStringList) names = gtk_string_list_new(NULL);
    for (unsigned i = 0; i < G_N_ELEMENTS(maps); i++)
        gtk_string_list_take(names, prism_table_map_name(maps[i].space, maps[i].map));
    gtk_drop_down_set_model(self->opcode_map, G_LIST_MODEL(names));
}
