#include "inspector/line-card.h"
#include "document/machine.h"
#include "figure/pieces/chips.h"
#include "inspector/figure-view.h"
#include "model/edits.h"
#include "program/outline.h"

#include <glib/gi18n-lib.h>
#include <inttypes.h>

#define MOST_SHOWN_BYTES 128

struct _PrismLineCard {
    AdwBin parent_instance;

    PrismSession *session;
    uint8_t bytes[MOST_SHOWN_BYTES];
    unsigned byte_count;

    GtkImage *icon;
    GtkLabel *heading, *body, *fix_label;
    GtkWidget *buttons, *fix_button;
    GtkButton *fold_button, *open_button;
    PrismFigureView *bytes_view;
};

G_DEFINE_FINAL_TYPE(PrismLineCard, prism_line_card, ADW_TYPE_BIN)

static PrismScene *lay_out_bytes(const PrismLook *look, double width, gpointer data)
{
    PrismLineCard *self = data;
    PrismField fields[MOST_SHOWN_BYTES];
    for (unsigned i = 0; i < self->byte_count; i++)
        fields[i] = (PrismField){PRISM_ANY, i, 1};
    PrismScene *scene = prism_scene_new(look);
    prism_chips_add(&(PrismChips){self->bytes, fields, self->byte_count, 14}, scene, 0, 0, width);
    g_autofree char *digits = prism_hex(self->bytes, self->byte_count, TRUE);
    prism_scene_region(scene, PRISM_REGION_ROW, 0, (PrismRect){0, 0, scene->width, scene->height}, digits, NULL);
    return scene;
}

static const PrismProblem *current_problem(PrismSession *session)
{
    return prism_program_line_problem(prism_session_get_program(session), prism_session_get_current_line(session));
}

static void apply_fix(PrismLineCard *self)
{
    const PrismProblem *problem = current_problem(self->session);
    if (!problem || prism_session_get_busy(self->session))
        return;
    g_autofree char *fix = g_strdup(problem->fix); /* the edit frees the problem */
    if (fix)
        prism_session_replace_statement(self->session, prism_session_get_current_line(self->session), fix);
    else if (problem->fix_mode)
        prism_session_set_mode(self->session, problem->fix_mode);
}

static void toggle_fold(PrismLineCard *self)
{
    int line = prism_session_get_current_line(self->session);
    prism_session_set_unfolded(self->session, line, !prism_session_is_unfolded(self->session, line));
}

static void open_expansion(PrismLineCard *self)
{
    prism_session_go_to_expansion(self->session, prism_session_get_current_line(self->session));
}

static void say(PrismLineCard *self, const char *icon, const char *style, const char *heading, const char *body)
{
    gtk_image_set_from_icon_name(self->icon, icon);
    gtk_widget_set_css_classes(GTK_WIDGET(self->icon), (const char *[]){style, NULL});
    gtk_label_set_text(self->heading, heading);
    gtk_label_set_text(self->body, body);
}

static void inform(PrismLineCard *self, const char *heading, const char *body)
{
    say(self, "dialog-information-symbolic", "dim-label", heading, body);
}

static void show_problem(PrismLineCard *self, const PrismProblem *problem, bool is_error)
{
    if (is_error)
        say(self, "dialog-error-symbolic", "error", _("This line has no bytes yet"), problem->diagnostic.message);
    else
        say(self, "dialog-warning-symbolic", "warning", _("Worth a second look"), problem->diagnostic.message);
    gtk_label_set_text(self->fix_label, problem->fix_label ? problem->fix_label : "");
}

static void keep_bytes(PrismLineCard *self, const uint8_t *bytes, unsigned count)
{
    self->byte_count = MIN(count, MOST_SHOWN_BYTES);
    memcpy(self->bytes, bytes, self->byte_count);
}

static void show_rest(PrismLineCard *self, const PrismProgram *program, unsigned line, unsigned explained)
{
    unsigned count = program->lines[line].size - explained;
    g_autofree char *heading = g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "%u more byte on this line", "%u more bytes on this line", count), count);
    inform(self, heading, _("The instruction above ends here, and the processor reads what follows as the next one."));
    keep_bytes(self, prism_program_line_bytes(program, line) + explained, count);
}

static void show_data(PrismLineCard *self, const PrismProgram *program, unsigned line)
{
    unsigned size = program->lines[line].size;
    const uint8_t *bytes = prism_program_line_bytes(program, line);
    g_autofree char *address = g_strdup_printf("0x%" PRIX64, prism_program_line_address(program, line));
    g_autofree char *heading = g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "%u byte at address %s", "%u bytes at address %s", size), size, address);
    bool is_open = program->lines[line].flags & PRISM_LINE_HAS_PLACEHOLDER;
    if (is_open)
        inform(self, heading,
               _("This data has a placeholder. The linker will put S + A there: the address S of the name plus the "
                 "addend A, which is the rest of the sum."));
    else if (!bytes)
        inform(self, heading, _("This line only reserves room. The bytes start out as zeros."));
    else if (program->lines[line].kind == PRISM_LINE_DIRECTIVE)
        inform(self, heading, _("This is padding, which moves the next line to the address that was asked for."));
    else
        inform(self, heading,
               _("This is data, so it has no fields. A number of several bytes is stored low byte first."));
    if (bytes && !is_open)
        keep_bytes(self, bytes, size);
}

static char *dup_file_name(const PrismProgram *program, unsigned file)
{
    return g_filename_display_basename(prism_lines_file(program->source, file)->path);
}

static char *name_call(const PrismProgram *program, unsigned line)
{
    PrismOrigin origin;
    prism_outline_find_definition(program, line, &origin);
    g_autofree char *file = origin.file ? dup_file_name(program, origin.file) : NULL;
    switch (origin.kind) {
    case PRISM_ORIGIN_FILE: return g_strdup_printf(_("“%s” is linked into the program"), file);
    case PRISM_ORIGIN_INCLUDE: return g_strdup_printf(_("“%s” is included here"), file);
    case PRISM_ORIGIN_MACRO: return g_strdup_printf(_("A call of the macro “%s”"), origin.name);
    case PRISM_ORIGIN_REPEAT: return g_strdup(_("The end of a repetition"));
    case PRISM_ORIGIN_DIRECTIVE: return g_strdup_printf(_("“%s” stands for other lines"), origin.name);
    default: return g_strdup(_("This line expands into nothing"));
    }
}

static void show_call(PrismLineCard *self, const PrismProgram *program, unsigned line)
{
    g_autoptr(GArray) statements = prism_outline_statements(program, line);
    unsigned count = statements->len;
    uint64_t size = 0;
    for (unsigned i = 0; i < count; i++)
        size += program->lines[g_array_index(statements, unsigned, i)].size;
    g_autofree char *heading = name_call(program, line);
    g_autofree char *lines = g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%'u line", "%'u lines", count), count);
    g_autofree char *bytes =
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%'llu byte", "%'llu bytes", size), (unsigned long long)size);
    /* Translators: such as "3 lines" and "12 bytes". */
    g_autofree char *body =
        g_strdup_printf(_("The processor never sees this line. The assembler makes %s of it, with %s."), lines, bytes);
    inform(self, heading, count ? body : _("It makes no bytes."));
}

void prism_line_card_show_fold(PrismLineCard *self)
{
    bool is_unfolded =
        self->session && prism_session_is_unfolded(self->session, prism_session_get_current_line(self->session));
    gtk_button_set_label(self->fold_button, is_unfolded ? _("Fold") : _("Unfold"));
}

static void show_buttons(PrismLineCard *self, const PrismProgram *program, unsigned line, bool has_fix)
{
    PrismOrigin origin;
    bool folds = prism_outline_is_call(program, line) && prism_outline_has_children(program, line);
    bool opens = prism_outline_find_definition(program, line, &origin) && origin.kind != PRISM_ORIGIN_REPEAT;
    if (opens) {
        g_autofree char *file = origin.kind == PRISM_ORIGIN_MACRO ? NULL : dup_file_name(program, origin.file);
        g_autofree char *label = file ? g_strdup_printf(_("Open “%s”"), file) : g_strdup(_("Go to the Macro"));
        gtk_label_set_text(GTK_LABEL(gtk_button_get_child(self->open_button)), label);
    }
    prism_line_card_show_fold(self);
    gtk_widget_set_visible(self->fix_button, has_fix);
    gtk_widget_set_visible(GTK_WIDGET(self->fold_button), folds);
    gtk_widget_set_visible(GTK_WIDGET(self->open_button), opens);
    gtk_widget_set_visible(self->buttons, has_fix || folds || opens);
}

static void show_plain_line(PrismLineCard *self, const PrismProgram *program, unsigned line)
{
    g_autofree char *label = prism_session_dup_label(self->session, (int)line);
    if (prism_outline_is_call(program, line)) {
        show_call(self, program, line);
    } else if (program->lines[line].flags & PRISM_LINE_SKIPPED) {
        inform(self, _("This line is skipped"),
               _("A condition above it does not hold, so the assembler leaves it out."));
    } else if (program->lines[line].flags & PRISM_LINE_SET_ASIDE) {
        inform(self, _("Part of a macro or a repetition"),
               _("It has no bytes here. Each copy of it gets its own, under the line that calls the macro or ends the "
                 "repetition. A breakpoint here holds for every copy."));
    } else if (program->lines[line].size > 0) {
        show_data(self, program, line);
    } else if (program->lines[line].kind != PRISM_LINE_EMPTY) {
        inform(self, _("A directive"), _("It tells the assembler something, and the processor never sees it."));
    } else if (label) {
        g_autofree char *address = g_strdup_printf("0x%" PRIX64, prism_program_line_address(program, line));
        g_autofree char *body =
            g_strdup_printf(_("%s is a name for the address %s. It takes no bytes."), label, address);
        inform(self, _("A label"), body);
    } else if (program->is_records) {
        inform(self, _("No instruction on this line"), _("Move to a record that has bytes to see its fields."));
    } else if (!prism_machine_of(program)->has_forms) {
        inform(self, _("No instruction on this line"), _("Type one, or move to a line that has bytes."));
    } else {
        inform(self, _("No instruction on this line"),
               _("Choose one above, type one such as “mov eax, 42”, or paste bytes such as “48 89 E5”."));
    }
}

void prism_line_card_show_line(PrismLineCard *self, PrismSession *session)
{
    g_set_object(&self->session, session);
    const PrismProgram *program = prism_session_get_program(session);
    unsigned line = prism_session_get_current_line(session);
    const PrismProblem *problem = current_problem(session);
    const PrismExplanation *explanation = prism_session_get_explanation(session);
    bool has_more = explanation && program->lines[line].size > explanation->length;

    self->byte_count = 0;
    if (problem)
        show_problem(self, problem, program->lines[line].flags & PRISM_LINE_HAS_ERROR);
    else if (has_more)
        show_rest(self, program, line, explanation->length);
    else if (!explanation)
        show_plain_line(self, program, line);
    show_buttons(self, program, line, problem && problem->fix_label);
    gtk_widget_set_visible(GTK_WIDGET(self->bytes_view), self->byte_count > 0);
    if (self->byte_count > 0)
        prism_figure_view_update(self->bytes_view);
    gtk_widget_set_visible(GTK_WIDGET(self), problem || has_more || !explanation);
}

static void finalize(GObject *object)
{
    g_clear_object(&PRISM_LINE_CARD(object)->session);
    G_OBJECT_CLASS(prism_line_card_parent_class)->finalize(object);
}

static void prism_line_card_class_init(PrismLineCardClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = finalize;
    g_type_ensure(PRISM_TYPE_FIGURE_VIEW);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/asmprism/AsmPrism/line-card.ui");
    gtk_widget_class_bind_template_child(widget_class, PrismLineCard, icon);
    gtk_widget_class_bind_template_child(widget_class, PrismLineCard, heading);
    gtk_widget_class_bind_template_child(widget_class, PrismLineCard, body);
    gtk_widget_class_bind_template_child(widget_class, PrismLineCard, fix_label);
    gtk_widget_class_bind_template_child(widget_class, PrismLineCard, fix_button);
    gtk_widget_class_bind_template_child(widget_class, PrismLineCard, buttons);
    gtk_widget_class_bind_template_child(widget_class, PrismLineCard, fold_button);
    gtk_widget_class_bind_template_child(widget_class, PrismLineCard, open_button);
    gtk_widget_class_bind_template_callback(widget_class, toggle_fold);
    gtk_widget_class_bind_template_callback(widget_class, open_expansion);
    gtk_widget_class_bind_template_child(widget_class, PrismLineCard, bytes_view);
    gtk_widget_class_bind_template_callback(widget_class, apply_fix);
}

static void prism_line_card_init(PrismLineCard *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    prism_figure_view_set_layout(self->bytes_view, lay_out_bytes, self);
}
