#include "inspector/facts.h"
#include "explain/explain.h"
#include "figure/scene/type.h"

#include <glib/gi18n-lib.h>

/* Boxes, since a GtkGrid of wrapping labels claims the height that it needs at its least width. */
typedef struct {
    GtkBox *box;
    GtkSizeGroup *names;
    GtkWidget *next; /* rows are used again, since this runs at every key press */
} FactRows;

typedef enum {
    PLAIN,
    CODE_NAME,
    CODE_VALUE,
} RowStyle;

static GtkWidget *append_row(FactRows *rows)
{
    GtkWidget *name = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "valign", GTK_ALIGN_BASELINE, NULL);
    gtk_widget_add_css_class(name, "fact-name");
    gtk_size_group_add_widget(rows->names, name);
    GtkWidget *row = g_object_new(GTK_TYPE_BOX, "spacing", 18, "baseline-position", GTK_BASELINE_POSITION_TOP, NULL);
    gtk_box_append(GTK_BOX(row), name);
    gtk_box_append(GTK_BOX(row),
                   g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "valign", GTK_ALIGN_BASELINE, "wrap", TRUE, "wrap-mode",
                                PANGO_WRAP_WORD_CHAR, "hexpand", TRUE, "selectable", TRUE, NULL));
    gtk_box_append(rows->box, row);
    return row;
}

static void set_cell(GtkWidget *label, const char *text, bool is_code)
{
    if (!g_str_equal(gtk_label_get_text(GTK_LABEL(label)), text))
        gtk_label_set_text(GTK_LABEL(label), text);
    if (is_code)
        gtk_widget_add_css_class(label, "monospace");
    else
        gtk_widget_remove_css_class(label, "monospace");
}

static void add_row(FactRows *rows, const char *name, const char *value, RowStyle style)
{
    if (!*value)
        return;
    GtkWidget *row = rows->next ? rows->next : append_row(rows);
    set_cell(gtk_widget_get_first_child(row), name, style == CODE_NAME);
    g_autofree char *shown = prism_text_clean(value);
    set_cell(gtk_widget_get_last_child(row), shown, style == CODE_VALUE);
    rows->next = gtk_widget_get_next_sibling(row);
}

static void add_spelling(FactRows *rows, const char *name, const PrismExplanation *explanation, PrismSyntax syntax)
{
    PrismExplainOptions options = {explanation->mode, syntax, explanation->address,
                                   .assembler = explanation->assembler};
    memcpy(options.symbols, explanation->symbols, sizeof options.symbols);
    g_autoptr(PrismExplanation) other = prism_explain(explanation->bytes, explanation->length, &options);
    if (!g_str_equal(other->text, explanation->text))
        add_row(rows, name, other->text, CODE_VALUE);
}

static void drop_spare_rows(FactRows *rows)
{
    for (GtkWidget *spare; (spare = rows->next);) {
        rows->next = gtk_widget_get_next_sibling(spare);
        gtk_box_remove(rows->box, spare);
    }
}

void prism_facts_fill_behaviour(GtkBox *box, GtkSizeGroup *names, const PrismBehaviour *behaviour)
{
    FactRows rows = {box, names, gtk_widget_get_first_child(GTK_WIDGET(box))};
    g_autoptr(GPtrArray) texts = prism_behaviour_rows(behaviour, true);
    for (unsigned i = 0; i < texts->len; i += 2)
        add_row(&rows, texts->pdata[i], texts->pdata[i + 1], PLAIN);
    drop_spare_rows(&rows);
}

void prism_facts_fill(GtkBox *box, GtkSizeGroup *names, const PrismExplanation *explanation)
{
    FactRows rows = {box, names, gtk_widget_get_first_child(GTK_WIDGET(box))};
    if (explanation->is_x86 && explanation->is_spelled) {
        bool is_att = explanation->syntax == PRISM_SYNTAX_ATT;
        add_spelling(&rows, is_att ? _("Intel syntax") : _("AT&T syntax"), explanation,
                     is_att ? PRISM_SYNTAX_INTEL : PRISM_SYNTAX_ATT);
    }
    add_row(&rows, _("Form"), explanation->form, CODE_VALUE);
    add_row(&rows, _("Notation"), explanation->notation, CODE_VALUE);
    for (unsigned i = 0; i < explanation->term_count; i++)
        add_row(&rows, explanation->terms[i].term, explanation->terms[i].meaning, CODE_NAME);
    drop_spare_rows(&rows);
}
