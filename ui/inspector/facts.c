#include "inspector/facts.h"
#include "explain/explain.h"
#include "figure/type.h"

#include <glib/gi18n-lib.h>

typedef struct {
    GtkGrid *grid;
    int count;
} Rows;

typedef enum {
    PLAIN,
    CODE_NAME,
    CODE_VALUE,
} RowStyle;

/* Labels are used again, since this runs at every key press. */
static void set_cell(Rows *rows, int column, const char *text, bool is_code)
{
    GtkWidget *label = gtk_grid_get_child_at(rows->grid, column, rows->count);
    if (!label) {
        label = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "yalign", 0.0, "valign", GTK_ALIGN_BASELINE, NULL);
        if (column == 0)
            gtk_widget_add_css_class(label, "fact-name");
        else
            g_object_set(label, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "hexpand", TRUE, "selectable", TRUE,
                         NULL);
        gtk_grid_attach(rows->grid, label, column, rows->count, 1, 1);
    }
    if (!g_str_equal(gtk_label_get_text(GTK_LABEL(label)), text))
        gtk_label_set_text(GTK_LABEL(label), text);
    if (is_code)
        gtk_widget_add_css_class(label, "monospace");
    else
        gtk_widget_remove_css_class(label, "monospace");
}

static void add_row(Rows *rows, const char *name, const char *value, RowStyle style)
{
    if (!*value)
        return;
    set_cell(rows, 0, name, style == CODE_NAME);
    g_autofree char *shown = prism_text_clean(value);
    set_cell(rows, 1, shown, style == CODE_VALUE);
    rows->count++;
}

static void add_spelling(Rows *rows, const char *name, const PrismExplanation *explanation, PrismSyntax syntax)
{
    PrismExplainOptions options = {explanation->mode, syntax, explanation->address};
    memcpy(options.symbols, explanation->symbols, sizeof options.symbols);
    g_autoptr(PrismExplanation) other = prism_explain(explanation->bytes, explanation->length, &options);
    if (!g_str_equal(other->text, explanation->text))
        add_row(rows, name, other->text, CODE_VALUE);
}

void prism_facts_fill(GtkGrid *grid, const PrismExplanation *explanation, const PrismOpinion *opinion)
{
    Rows rows = {grid};
    add_row(&rows, _("What it does"), explanation->summary, PLAIN);
    if (opinion) {
        add_row(&rows, _("Reads"), opinion->registers_read, CODE_VALUE);
        add_row(&rows, _("Writes"), opinion->registers_written, CODE_VALUE);
        add_row(&rows, _("Tests flags"), opinion->flags_read, CODE_VALUE);
        add_row(&rows, _("Changes flags"), opinion->flags_written, CODE_VALUE);
    }
    if (explanation->is_x86 && explanation->is_spelled) {
        bool is_att = explanation->syntax == PRISM_SYNTAX_ATT;
        add_spelling(&rows, is_att ? _("Intel syntax") : _("AT&T syntax"), explanation,
                     is_att ? PRISM_SYNTAX_INTEL : PRISM_SYNTAX_ATT);
    }
    add_row(&rows, _("Form"), explanation->form, CODE_VALUE);
    add_row(&rows, _("Notation"), explanation->notation, CODE_VALUE);
    for (unsigned i = 0; i < explanation->term_count; i++)
        add_row(&rows, explanation->terms[i].term, explanation->terms[i].meaning, CODE_NAME);
    while (gtk_grid_get_child_at(grid, 0, rows.count))
        gtk_grid_remove_row(grid, rows.count);
}
