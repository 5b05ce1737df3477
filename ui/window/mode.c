/* The menu of modes, syntaxes, encodings and Y86 dialects. It shows what the text says, and writes a choice into it. */
#include "document/machine.h"
#include "model/edits.h"
#include "window/window-private.h"

#include <glib/gi18n-lib.h>

static void on_mode(GSimpleAction *action, GVariant *target, gpointer window)
{
    PrismWindow *self = window;
    PrismMode mode = g_variant_get_int32(target);
    if (mode == PRISM_MODE_16 || mode == PRISM_MODE_32 || mode == PRISM_MODE_64)
        prism_page_set_mode(self->page, mode);
}

static void on_syntax(GSimpleAction *action, GVariant *name, gpointer self)
{
    PrismSyntax syntax = PRISM_SYNTAX_INTEL;
    if (prism_syntax_find(g_variant_get_string(name, NULL), &syntax))
        prism_page_set_syntax(PRISM_WINDOW(self)->page, syntax);
}

static void on_encoding(GSimpleAction *action, GVariant *target, gpointer self)
{
    size_t length;
    const char *name = g_variant_get_string(target, &length);
    PrismAssembler assembler = prism_assembler_find(name, length);
    if (assembler)
        prism_session_set_assembler(PRISM_WINDOW(self)->session, assembler);
}

static void on_dialect(GSimpleAction *action, GVariant *name, gpointer self)
{
    PrismSession *session = PRISM_WINDOW(self)->session;
    unsigned variant = prism_machine_find_variant(prism_machine_of(prism_session_get_program(session)),
                                                  g_variant_get_string(name, NULL));
    if (variant)
        prism_session_set_dialect(session, variant);
}

static void set_state(PrismWindow *self, const char *action, GVariant *state)
{
    g_simple_action_set_state(G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), action)), state);
}

static GMenuModel *new_dialect_menu(const PrismMachine *machine)
{
    GMenu *menu = g_menu_new();
    for (unsigned variant = 1; variant <= machine->variant_count; variant++) {
        g_autofree char *action = g_strconcat("win.dialect::", machine->variant_name(variant), NULL);
        g_menu_append(menu, machine->variant_title(variant), action);
    }
    return G_MENU_MODEL(menu);
}

static void follow_program(PrismWindow *self)
{
    const PrismProgram *program = prism_session_get_program(self->session);
    const PrismMachine *machine = prism_machine_of(program);
    g_autofree char *label = NULL;
    if (machine->has_forms) {
        /* NASM's is the Intel spelling that is printed. */
        PrismSyntax syntax = program->syntax == PRISM_SYNTAX_INTEL ? PRISM_SYNTAX_NASM : program->syntax;
        label = g_strdup_printf(_("%d-bit"), program->mode);
        set_state(self, "mode", g_variant_new_int32(program->mode));
        set_state(self, "syntax", g_variant_new_string(prism_syntax_name(syntax)));
        set_state(self, "encoding",
                  g_variant_new_string(prism_assembler_name(prism_program_line_assembler(program, 0))));
    } else {
        label = g_strconcat(machine->name, " ", machine->variant_name(program->dialect), NULL);
        set_state(self, "dialect", g_variant_new_string(machine->variant_name(program->dialect)));
    }
    if (g_strcmp0(label, gtk_menu_button_get_label(self->mode_button)) != 0)
        gtk_menu_button_set_label(self->mode_button, label);
}

static void fill_menu(GtkMenuButton *button, gpointer window)
{
    PrismWindow *self = window;
    const PrismMachine *machine = prism_machine_of(prism_session_get_program(self->session));
    g_autoptr(GMenuModel) menu = machine->has_forms ? g_object_ref(self->x86_menu) : new_dialect_menu(machine);
    if (menu != gtk_menu_button_get_menu_model(button))
        gtk_menu_button_set_menu_model(button, menu);
}

void prism_window_init_mode(PrismWindow *self)
{
    static const GActionEntry actions[] = {
        {"mode", on_mode, "i", "64"},
        {"syntax", on_syntax, "s", "'nasm'"},
        {"encoding", on_encoding, "s", "'gnu'"},
        {"dialect", on_dialect, "s", "''"},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
    g_signal_connect_swapped(self->session, "program-changed", G_CALLBACK(follow_program), self);
    gtk_menu_button_set_create_popup_func(self->mode_button, fill_menu, self, NULL);
    follow_program(self);
}
