#include "inspector/inspector.h"
#include "diagram/at-step.h"
#include "document/explain.h"
#include "explain/opinion.h"
#include "figure/pieces/card.h"
#include "figure/pieces/comparison.h"
#include "figure/pieces/diagram.h"
#include "figure/scene/type.h"
#include "inspector/call-chain.h"
#include "inspector/changes.h"
#include "inspector/facts.h"
#include "inspector/figure-view.h"
#include "inspector/highlight.h"
#include "inspector/line-card.h"
#include "inspector/overlap-card.h"
#include "model/observer.h"
#include "model/walk.h"
#include "program/outline.h"
#include "run/steps/step.h"

#include <glib/gi18n-lib.h>

/* Of what a call expands into. The editor has them all. */
#define MOST_PARTS 12

/* A heading, and rows of bytes below it. */
typedef struct {
    GtkWidget *section;
    PrismFigureView *view;
    GArray *rows;
    const char *button;
    bool lines_up;
} Comparison;

struct _PrismInspector {
    GtkWidget parent_instance;

    PrismSession *session;
    PrismExplanation *explanation; /* what is shown, or NULL */
    PrismOpinion *opinion;
    GPtrArray *alternatives; /* NULL while a thread looks for them */
    bool is_searching;
    int flipped_line;   /* the note on a flip stays while this is the current line, */
    char *flipped_text; /* and has this text */

    PrismLineCard *line_card;
    PrismCallChain *chain;
    PrismOverlapCard *hidden_card, *inner_card;
    unsigned part_lines[MOST_PARTS];
    GtkWidget *card, *flip_note, *behaviour_section, *reasons_section, *facts_section;
    PrismFigureView *card_view, *diagram_view, *reasons_view;
    PrismDiagram diagram;
    GtkInscription *meaning; /* of fixed height, so that nothing moves under the pointer */
    GtkLabel *flip_sentence, *summary, *operation;
    GtkBox *behaviour, *facts;
    GtkSizeGroup *behaviour_names, *fact_names;
    Comparison parts, encodings, equivalents, readings;
};

G_DEFINE_FINAL_TYPE(PrismInspector, prism_inspector, GTK_TYPE_WIDGET)

static PrismCard current_card(PrismInspector *self, double width)
{
    return (PrismCard){self->explanation, PRISM_DETAIL_BITS, width, .fills = true,
                       .lit = prism_highlight_lit(self->explanation, prism_session_get_highlight(self->session))};
}

static PrismScene *lay_out_card(const PrismLook *look, double width, gpointer data)
{
    PrismInspector *self = data;
    if (!self->explanation)
        return NULL;
    PrismCard card = current_card(self, width);
    bool agrees = self->opinion && self->opinion->agreement == PRISM_OPINION_AGREES;
    g_autofree char *remark = self->opinion ? g_strconcat(agrees ? "✓ " : "", self->opinion->sentence, NULL) : NULL;
    card.remark = remark;
    card.remark_color = agrees ? prism_palette(look->style)->good : prism_palette(look->style)->dim;
    return prism_card_layout(&card, look);
}

static PrismScene *lay_out_reasons(const PrismLook *look, double width, gpointer data)
{
    PrismInspector *self = data;
    if (!self->explanation)
        return NULL;
    PrismCard card = current_card(self, width);
    return prism_reasons_layout(&card, look, 10);
}

static PrismScene *lay_out_diagram(const PrismLook *look, double width, gpointer data)
{
    const PrismDiagram *diagram = data;
    return diagram->result.count ? prism_diagram_layout(diagram, width, look) : NULL;
}

static PrismScene *lay_out_comparison(const PrismLook *look, double width, gpointer data)
{
    const Comparison *shown = data;
    PrismComparison comparison = {shown->rows, width, shown->lines_up, shown->lines_up, shown->button};
    return shown->rows->len > 0 ? prism_comparison_layout(&comparison, look) : NULL;
}

static void show_meaning(PrismInspector *self)
{
    PrismHighlight highlight = prism_session_get_highlight(self->session);
    g_autofree char *meaning = self->explanation ? prism_highlight_meaning(self->explanation, highlight) : NULL;
    g_autofree char *refusal = prism_session_dup_refusal(self->session);
    const char *hint = refusal ? _("Point at any part to see what belongs to it.")
                               : _("Point at any part to see what belongs to it. Click a bit to flip it.");
    gtk_inscription_set_text(self->meaning, meaning ? meaning : hint);
    gtk_widget_set_css_classes(GTK_WIDGET(self->meaning), (const char *[]){"meaning", meaning ? NULL : "hint", NULL});
}

static void show_highlight(PrismInspector *self)
{
    show_meaning(self);
    prism_figure_view_repaint(self->card_view);
    prism_figure_view_repaint(self->reasons_view);
}

static void fill_comparisons(PrismInspector *self)
{
    const PrismExplanation *explanation = self->explanation;
    for (guint i = 0; self->alternatives && i < self->alternatives->len; i++) {
        const PrismAlternative *alternative = self->alternatives->pdata[i];
        Comparison *list = alternative->is_other_instruction ? &self->equivalents : &self->encodings;
        if (list == &self->encodings && list->rows->len == 0)
            prism_compared_rows_add_own(list->rows, explanation);
        prism_compared_rows_add_alternative(list->rows, explanation, alternative);
    }
    for (PrismMode mode = PRISM_MODE_64; explanation->is_x86 && mode >= PRISM_MODE_16; mode /= 2) {
        g_autoptr(PrismReading) reading = mode != explanation->mode ? prism_read_in_mode(explanation, mode) : NULL;
        if (reading)
            prism_compared_rows_add_reading(self->readings.rows, reading);
    }
}

static void show_comparisons(PrismInspector *self)
{
    Comparison *lists[] = {&self->encodings, &self->equivalents, &self->readings};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        g_array_set_size(lists[i]->rows, 0);
    if (self->explanation)
        fill_comparisons(self);
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        gtk_widget_set_visible(lists[i]->section, lists[i]->rows->len > 0);
        prism_figure_view_update(lists[i]->view);
    }
}

static void add_part(PrismInspector *self, const PrismProgram *program, unsigned line)
{
    g_autoptr(GPtrArray) found = prism_document_explain(program, line, program->lines[line].syntax, 1);
    const PrismExplanation *first = found->len > 0 ? found->pdata[0] : NULL;
    PrismComparedRow row = {.caption = g_strdup(first && *first->summary ? first->summary : _("Data")),
                            .code = prism_outline_caption(program, line),
                            .has_button = true};
    row.field_count = prism_document_line_fields(program, line, row.fields, sizeof row.bytes);
    if (row.field_count > 0)
        memcpy(row.bytes, prism_program_line_bytes(program, line), MIN(program->lines[line].size, sizeof row.bytes));
    self->part_lines[self->parts.rows->len] = line;
    g_array_append_val(self->parts.rows, row);
}

static void show_parts(PrismInspector *self)
{
    const PrismProgram *program = prism_session_get_program(self->session);
    unsigned line = prism_session_get_current_line(self->session);
    g_autoptr(GArray) statements = prism_outline_statements(program, line);
    bool is_listed = prism_outline_is_call(program, line) && statements->len <= MOST_PARTS &&
                     !(program->lines[line].flags & PRISM_LINE_HAS_ERROR);
    g_array_set_size(self->parts.rows, 0);
    for (unsigned i = 0; is_listed && i < statements->len; i++)
        add_part(self, program, g_array_index(statements, unsigned, i));
    gtk_widget_set_visible(self->parts.section, self->parts.rows->len > 0);
    prism_figure_view_update(self->parts.view);
}

static void explain_part(PrismInspector *self, const PrismRegion *region)
{
    prism_session_set_current_line(self->session, (int)self->part_lines[region->index]);
}

static void search_in_thread(GTask *task, gpointer source, gpointer explanation, GCancellable *cancellable)
{
    g_task_return_pointer(task, prism_alternatives(explanation), (GDestroyNotify)g_ptr_array_unref);
}

static void find_alternatives(PrismInspector *self);

static void on_searched(GObject *source, GAsyncResult *result, gpointer data)
{
    g_autoptr(PrismInspector) self = g_weak_ref_get(data);
    g_weak_ref_clear(data);
    g_free(data);
    if (!self)
        return;
    self->is_searching = false;
    if (!self->explanation || self->alternatives)
        return;
    if (g_task_get_task_data(G_TASK(result)) == self->explanation)
        self->alternatives = g_task_propagate_pointer(G_TASK(result), NULL);
    else
        find_alternatives(self);
    show_comparisons(self);
}

/* One thread at a time, so that moving through a large program skips the lines that were only passed. */
static void find_alternatives(PrismInspector *self)
{
    if (!prism_explanation_is_slow_to_vary(self->explanation)) {
        self->alternatives = prism_alternatives(self->explanation);
    } else if (!self->is_searching) {
        self->is_searching = true;
        GWeakRef *inspector = g_new(GWeakRef, 1);
        g_weak_ref_init(inspector, self);
        g_autoptr(GTask) task = g_task_new(NULL, NULL, on_searched, inspector);
        g_task_set_task_data(task, prism_explanation_ref(self->explanation), (GDestroyNotify)prism_explanation_unref);
        g_task_run_in_thread(task, search_in_thread);
    }
}

static bool draw_from_step(PrismInspector *self)
{
    PrismWalk *walk = prism_session_get_walk(self->session);
    const PrismHistory *history =
        prism_session_get_executing_line(self->session) >= 0 ? prism_walk_get_history(walk) : NULL;
    unsigned step = prism_walk_get_step(walk);
    unsigned line = history && !prism_walk_is_stale(walk) ? prism_step_line(history->result, step) : PRISM_NO_LINE;
    return line != PRISM_NO_LINE &&
           (int)prism_outline_counterpart(prism_session_get_program(self->session), history->result->program, line) ==
               prism_session_get_current_line(self->session) &&
           prism_diagram_at_step(&self->diagram, history, step);
}

static void show_diagram(PrismInspector *self)
{
    const PrismExplanation *explanation = self->explanation;
    bool is_drawn = explanation && explanation->is_x86 && !explanation->problem &&
                    (draw_from_step(self) ||
                     prism_diagram_make(&self->diagram, &explanation->instruction, &explanation->encoding, NULL));
    self->diagram.result.count *= is_drawn;
    gtk_widget_set_visible(GTK_WIDGET(self->diagram_view), is_drawn);
    prism_figure_view_update(self->diagram_view);
}

static void show_behaviour(PrismInspector *self)
{
    show_diagram(self);
    g_autofree char *sentence = g_strconcat(self->explanation->summary, ".", NULL);
    gtk_label_set_text(self->summary, sentence);
    g_autoptr(PrismBehaviour) behaviour = prism_behaviour_new(self->explanation);
    gtk_widget_set_visible(GTK_WIDGET(self->operation), behaviour != NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->behaviour), behaviour != NULL);
    if (!behaviour)
        return;
    g_autofree char *operation = prism_text_clean(behaviour->operation);
    gtk_label_set_text(self->operation, operation);
    prism_facts_fill_behaviour(self->behaviour, self->behaviour_names, behaviour);
}

static void forget_line(PrismInspector *self)
{
    g_clear_pointer(&self->explanation, prism_explanation_unref);
    g_clear_pointer(&self->opinion, prism_opinion_free);
    g_clear_pointer(&self->alternatives, g_ptr_array_unref);
}

static bool has_the_keys(PrismInspector *self)
{
    GtkWindow *window = GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self)));
    GtkWidget *focus = gtk_window_get_focus(window);
    return focus && gtk_window_get_focus_visible(window) && gtk_widget_get_mapped(focus) &&
           gtk_widget_is_ancestor(focus, GTK_WIDGET(self));
}

static void show_line(PrismInspector *self)
{
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    bool had_the_keys = has_the_keys(self);
    forget_line(self);
    const PrismExplanation *explanation = prism_session_get_explanation(self->session);
    /* GTK never frees a widget that is hidden with the focus in it, if the focus then moves on at once. */
    bool is_on_note =
        gtk_widget_get_focus_child(GTK_WIDGET(self->line_card)) || gtk_widget_get_focus_child(self->flip_note) ||
        gtk_widget_get_focus_child(GTK_WIDGET(self->chain)) || gtk_widget_get_focus_child(self->parts.section) ||
        gtk_widget_get_focus_child(GTK_WIDGET(self->hidden_card)) ||
        gtk_widget_get_focus_child(GTK_WIDGET(self->inner_card));
    if (had_the_keys && (is_on_note || !explanation))
        gtk_root_set_focus(gtk_widget_get_root(GTK_WIDGET(self)), NULL);
    if (explanation) {
        self->explanation = prism_explanation_ref((PrismExplanation *)explanation);
        self->opinion = prism_opinion_new(explanation);
        find_alternatives(self);
        prism_facts_fill(self->facts, self->fact_names, explanation);
        show_behaviour(self);
    }
    int line = prism_session_get_current_line(self->session);
    g_autofree char *text = line == self->flipped_line ? prism_session_dup_line(self->session, line) : NULL;
    if (g_strcmp0(text, self->flipped_text) != 0)
        gtk_widget_set_visible(self->flip_note, FALSE);

    prism_line_card_show_line(self->line_card, self->session);
    prism_call_chain_show_line(self->chain, self->session);
    prism_overlap_card_show_branch(self->hidden_card, self->session);
    prism_overlap_card_offer_bytes(self->inner_card, self->session);
    show_parts(self);
    gtk_widget_set_visible(self->card, explanation != NULL);
    gtk_widget_set_visible(self->behaviour_section, explanation && *explanation->summary);
    gtk_widget_set_visible(self->reasons_section, explanation != NULL);
    gtk_widget_set_visible(self->facts_section, explanation && !explanation->problem);
    prism_figure_view_update(self->card_view);
    prism_figure_view_update(self->reasons_view);
    show_meaning(self);
    show_comparisons(self);
    /* A fix, an undo or another encoding takes away the very button that was pressed. */
    if (had_the_keys && !has_the_keys(self) &&
        !gtk_widget_child_focus(GTK_WIDGET(self->card_view), GTK_DIR_TAB_FORWARD))
        gtk_widget_child_focus(GTK_WIDGET(self->line_card), GTK_DIR_TAB_FORWARD);
}

static void point(PrismInspector *self, const PrismRegion *region)
{
    prism_session_set_highlight(self->session, prism_highlight_for_region(self->explanation, region));
}

static void flip(PrismInspector *self, const PrismRegion *region)
{
    g_autofree char *sentence = prism_flip_bit(self->session, region->index);
    if (!sentence)
        return;
    g_free(self->flipped_text);
    self->flipped_line = prism_session_get_current_line(self->session);
    self->flipped_text = prism_session_dup_line(self->session, self->flipped_line);
    gtk_label_set_text(self->flip_sentence, sentence);
    gtk_widget_set_visible(self->flip_note, TRUE);
    point(self, region);
}

static void undo_flip(PrismInspector *self)
{
    gtk_text_buffer_undo(GTK_TEXT_BUFFER(prism_session_get_buffer(self->session)));
}

/* The other encodings follow a row for the line's own, and the other instructions follow them among the alternatives.
 */
static void use_row(PrismInspector *self, const PrismRegion *region, PrismFigureView *view)
{
    unsigned index = view == self->encodings.view
                         ? region->index - 1
                         : self->alternatives->len - self->equivalents.rows->len + region->index;
    prism_use_alternative(self->session, self->alternatives->pdata[index]);
}

static void map(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(prism_inspector_parent_class)->map(widget);
    show_line(PRISM_INSPECTOR(widget));
}

static void dispose(GObject *object)
{
    g_signal_handlers_disconnect_by_data(PRISM_INSPECTOR(object)->session, object);
    forget_line(PRISM_INSPECTOR(object));
    gtk_widget_dispose_template(GTK_WIDGET(object), PRISM_TYPE_INSPECTOR);
    G_OBJECT_CLASS(prism_inspector_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
    PrismInspector *self = PRISM_INSPECTOR(object);
    g_array_unref(self->parts.rows);
    g_array_unref(self->encodings.rows);
    g_array_unref(self->equivalents.rows);
    g_array_unref(self->readings.rows);
    g_free(self->flipped_text);
    G_OBJECT_CLASS(prism_inspector_parent_class)->finalize(object);
}

static void observe(PrismInspector *self)
{
    g_signal_connect_swapped(self->session, "line-changed", G_CALLBACK(show_line), self);
    g_signal_connect_swapped(self->session, "highlight-changed", G_CALLBACK(show_highlight), self);
    g_signal_connect_object(prism_session_get_walk(self->session), "changed", G_CALLBACK(show_diagram), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->session, "folds-changed", G_CALLBACK(prism_line_card_show_fold), self->line_card,
                            G_CONNECT_SWAPPED);
}

static void prism_inspector_class_init(PrismInspectorClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = dispose;
    G_OBJECT_CLASS(class)->finalize = finalize;
    widget_class->map = map;
    prism_class_observe_session(class, PrismInspector, observe);
    g_type_ensure(PRISM_TYPE_FIGURE_VIEW);
    g_type_ensure(PRISM_TYPE_LINE_CARD);
    g_type_ensure(PRISM_TYPE_CALL_CHAIN);
    g_type_ensure(PRISM_TYPE_OVERLAP_CARD);
    gtk_widget_class_set_css_name(widget_class, "inspector");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/asmprism/AsmPrism/inspector.ui");
    gtk_widget_class_bind_template_child(widget_class, PrismInspector, line_card);
    gtk_widget_class_bind_template_child(widget_class, PrismInspector, chain);
    gtk_widget_class_bind_template_child(widget_class, PrismInspector, hidden_card);
    gtk_widget_class_bind_template_child(widget_class, PrismInspector, inner_card);
    gtk_widget_class_bind_template_child(widget_class, PrismInspector, parts.section);
    gtk_widget_class_bind_template_child(widget_class, PrismInspector, parts.view);
    gtk_widget_class_bind_template_child(widget_class, PrismInspector, card);
    gtk_widget_class_bind_template_child(widget_class, PrismInspector, behaviour_section);
    gtk_widget_class_bind_template_child(widget_class, PrismInspector, summary);
    gtk_widget_class_bind_template_child(widget_class, PrismInspector, operation);
    gtk_widget_class_bind_template_child(widget_class, PrismInspector, behaviour);
    gtk_widget_class_bind_template_child(widget_class, PrismInspector, behaviour_names);
    gtk_widget_class_bind_template_child(widget_class, PrismInspector, reasons_section);
    gtk_widget_class_bind_template_child(widget_class, PrismInspector, flip_note);
    gtk_widget_class_bind_template_child(widget_class, PrismInspector, facts_section);
    gtk_widget_class_bind_template_child(widget_class, PrismInspector, card_view);
    gtk_widget_class_bind_template_child(widget_class, PrismInspector, diagram_view);
    gtk_widget_class_bind_template_child(widget_class, PrismInspector, reasons_view);
    gtk_widget_class_bind_template_child(widget_class, PrismInspector, meaning);
    gtk_widget_class_bind_template_child(widget_class, PrismInspector, flip_sentence);
    gtk_widget_class_bind_template_child(widget_class, PrismInspector, facts);
    gtk_widget_class_bind_template_child(widget_class, PrismInspector, fact_names);
    gtk_widget_class_bind_template_child(widget_class, PrismInspector, encodings.section);
    gtk_widget_class_bind_template_child(widget_class, PrismInspector, encodings.view);
    gtk_widget_class_bind_template_child(widget_class, PrismInspector, equivalents.section);
    gtk_widget_class_bind_template_child(widget_class, PrismInspector, equivalents.view);
    gtk_widget_class_bind_template_child(widget_class, PrismInspector, readings.section);
    gtk_widget_class_bind_template_child(widget_class, PrismInspector, readings.view);
    gtk_widget_class_bind_template_callback(widget_class, point);
    gtk_widget_class_bind_template_callback(widget_class, flip);
    gtk_widget_class_bind_template_callback(widget_class, undo_flip);
    gtk_widget_class_bind_template_callback(widget_class, use_row);
    gtk_widget_class_bind_template_callback(widget_class, explain_part);
}

static void init_comparison(Comparison *comparison, const char *button, bool lines_up)
{
    comparison->rows = prism_compared_rows_new();
    comparison->button = button;
    comparison->lines_up = lines_up;
    prism_figure_view_set_layout(comparison->view, lay_out_comparison, comparison);
}

static void prism_inspector_init(PrismInspector *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->flipped_line = -1;
    prism_figure_view_set_flippable(self->card_view, TRUE);
    prism_figure_view_set_layout(self->card_view, lay_out_card, self);
    prism_figure_view_set_layout(self->diagram_view, lay_out_diagram, &self->diagram);
    prism_figure_view_set_layout(self->reasons_view, lay_out_reasons, self);
    init_comparison(&self->parts, _("Explain"), false);
    init_comparison(&self->encodings, _("Use"), true);
    init_comparison(&self->equivalents, _("Use"), false);
    init_comparison(&self->readings, NULL, false);
}
