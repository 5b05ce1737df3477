#include "learning/lesson/glance.h"

#include "document/explain.h"
#include "editor/colouring.h"
#include "figure/pieces/card.h"
#include "inspector/figure-view.h"
#include "learn/lesson/statements.h"
#include "learning/feed.h"
#include "machine/memory-list.h"
#include "machine/story-card.h"
#include "machine/value-row.h"
#include "model/observer.h"
#include "state/flags.h"
#include "state/register-views.h"

#include <glib/gi18n-lib.h>

#define TAG "pointed"
#define MOST_SURVEYED_STEPS 10000

struct _PrismGlance {
    GtkBox parent;
    GtkLabel *meaning;
    GtkWidget *room, *state;
    PrismFigureView *bits;
    PrismStoryCard *story;
    GtkListBox *registers;
    GtkBox *flags;
    PrismMemoryList *memory;

    PrismSession *session;
    PrismStudy *study;
    PrismExplanation *explanation; /* whose bits are shown, or NULL */
    PrismLit lit;
    gboolean shows_bits; /* a field is pointed at, or was while there is no step to show */
};

G_DEFINE_FINAL_TYPE(PrismGlance, prism_glance, GTK_TYPE_BOX)

static PrismScene *lay_out_bits(const PrismLook *look, double width, gpointer data)
{
    const PrismGlance *self = data;
    PrismCard card = {self->explanation, PRISM_DETAIL_BITS, width, .fills = true, .lit = self->lit};
    return self->explanation ? prism_card_layout(&card, look) : NULL;
}

/* A first program is not shown a stack that it only returns by. */
static gboolean uses_memory(const PrismHistory *history)
{
    for (unsigned step = 1; step <= MIN(history->last, MOST_SURVEYED_STEPS); step++) {
        const PrismInstruction *instruction = history->steps[step].act ? &history->steps[step].act->instruction : NULL;
        for (unsigned i = 0; instruction && i < instruction->operand_count; i++)
            if (instruction->operands[i].kind == PRISM_OPERAND_MEMORY || instruction->operands[i].reg == PRISM_RSP)
                return TRUE;
        if (instruction && (instruction->mnemonic == PRISM_PUSH || instruction->mnemonic == PRISM_POP ||
                            instruction->mnemonic == PRISM_CALL))
            return TRUE;
    }
    return history->data->len > 0 || history->last > MOST_SURVEYED_STEPS;
}

static void show_registers(PrismGlance *self, const PrismHistory *history, unsigned step)
{
    g_autoptr(GArray) all = prism_registers_at(history, step, PRISM_RADIX_HEX);
    unsigned count = 0;
    for (guint i = 0; i < all->len; i++) {
        const PrismRegisterView *reg = &g_array_index(all, PrismRegisterView, i);
        g_autofree char *name = g_strdup_printf("%-4s", reg->name);
        PrismValueRowContent row = {.name = name,
                                    .value = reg->digits,
                                    .dims_zeros = !reg->is_wide,
                                    .note = reg->note,
                                    .styles = reg->changed ? "register changed" : "register"};
        gboolean is_stack_pointer = reg->reg == prism_general_register(history->word, 4);
        if (reg->is_used && reg->reg && (!is_stack_pointer || gtk_widget_get_visible(GTK_WIDGET(self->memory))))
            prism_value_rows_set(self->registers, count++, &row);
    }
    prism_value_rows_cut(self->registers, count);
}

static void show_flags(PrismGlance *self, const PrismHistory *history, unsigned step)
{
    g_autoptr(GArray) all = prism_flags_at(history, step);
    prism_box_empty(self->flags);
    for (guint i = 0; i < all->len; i++) {
        const PrismFlagReading *flag = &g_array_index(all, PrismFlagReading, i);
        if (flag->is_minor || !prism_flag_setter(history, history->last, flag->flag))
            continue;
        g_autofree char *text = g_strdup_printf("%s %d", flag->name, flag->is_set);
        GtkWidget *chip = g_object_new(GTK_TYPE_LABEL, "label", text, "tooltip-text", flag->reason, NULL);
        gtk_widget_set_css_classes(chip, (const char *[]){"monospace", flag->is_set ? "set" : "clear",
                                                          flag->changed ? "changed" : NULL, NULL});
        gtk_box_append(self->flags, chip);
    }
}

static void show_state(PrismGlance *self)
{
    PrismWalk *walk = prism_session_get_walk(self->session);
    if (!prism_walk_has_begun(walk))
        return;
    const PrismHistory *history = prism_walk_get_history(walk);
    unsigned step = prism_walk_get_step(walk);
    (prism_walk_is_stale(walk) ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(self->state, "stale");
    prism_story_card_show(self->story, history, step);
    gtk_widget_set_visible(GTK_WIDGET(self->memory), uses_memory(history));
    show_registers(self, history, step);
    show_flags(self, history, step);
    prism_memory_list_follow(self->memory);
}

static void light_line(PrismGlance *self, unsigned line)
{
    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(prism_session_get_buffer(self->session));
    prism_remove_tag(buffer, TAG);
    if (line == PRISM_NO_LINE)
        return;
    GtkTextIter start, end;
    PrismLineParts parts = prism_program_line_parts(prism_session_get_program(self->session), line);
    gboolean has_label = parts.label_end > parts.label_start;
    gtk_text_buffer_get_iter_at_line_index(buffer, &start, (int)line,
                                           (int)(has_label ? parts.label_start : parts.statement_start));
    gtk_text_buffer_get_iter_at_line_index(buffer, &end, (int)line, (int)MAX(parts.statement_end, parts.label_end));
    gtk_text_buffer_apply_tag_by_name(buffer, TAG, &start, &end);
}

static void show_bits(PrismGlance *self, unsigned line, const char *field)
{
    const PrismProgram *program = prism_session_get_program(self->session);
    g_autoptr(GPtrArray) found =
        self->shows_bits ? prism_document_explain(program, line, program->lines[line].syntax, 1) : NULL;
    g_clear_pointer(&self->explanation, prism_explanation_unref);
    self->explanation = found && found->len ? prism_explanation_ref(found->pdata[0]) : NULL;
    self->lit = self->explanation && field ? prism_lit_named(self->explanation, field) : (PrismLit){0};
    gtk_widget_set_visible(GTK_WIDGET(self->bits), self->explanation != NULL);
    prism_figure_view_update(self->bits);
}

static char *dup_meaning(PrismGlance *self, const PrismPhrase *phrase, unsigned line)
{
    if (phrase && phrase->statement && line == PRISM_NO_LINE)
        return g_strdup_printf(_("The program has no line “%s” now."), phrase->statement);
    const PrismGlossaryEntry *entry =
        phrase && phrase->sense == PRISM_MEANS_TERM ? prism_study_find_term(self->study, phrase->target) : NULL;
    return entry ? g_strdup_printf("%s: %s", entry->term, entry->meaning) : NULL;
}

static void update(PrismGlance *self)
{
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)) || prism_session_get_busy(self->session))
        return;
    const PrismPhrase *phrase = prism_study_get_pointed(self->study);
    const char *statement = phrase ? phrase->statement : NULL;
    unsigned line =
        statement ? prism_statement_find(prism_session_get_program(self->session), statement, NULL) : PRISM_NO_LINE;
    const char *field = line != PRISM_NO_LINE && phrase->sense == PRISM_MEANS_FIELD ? phrase->target : NULL;
    g_autofree char *meaning = dup_meaning(self, phrase, line);
    gboolean has_state = prism_walk_has_begun(prism_session_get_walk(self->session));
    self->shows_bits = field || (self->shows_bits && !has_state);
    light_line(self, line);
    show_bits(self, line == PRISM_NO_LINE ? (unsigned)prism_session_get_current_line(self->session) : line, field);
    gtk_label_set_text(self->meaning, meaning ? meaning : "");
    gtk_widget_set_visible(GTK_WIDGET(self->meaning), meaning != NULL);

    gtk_widget_set_visible(self->state, has_state && !self->explanation);
    gtk_widget_set_visible(self->room, has_state || self->explanation);
}

static void follow_walk(PrismGlance *self)
{
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    self->shows_bits = FALSE;
    update(self);
    show_state(self);
}

static void map(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(prism_glance_parent_class)->map(widget);
    follow_walk(PRISM_GLANCE(widget));
}

static void unmap(GtkWidget *widget)
{
    light_line(PRISM_GLANCE(widget), PRISM_NO_LINE);
    GTK_WIDGET_CLASS(prism_glance_parent_class)->unmap(widget);
}

static void observe(PrismGlance *self)
{
    self->study = prism_session_get_study(self->session);
    gtk_text_buffer_create_tag(GTK_TEXT_BUFFER(prism_session_get_buffer(self->session)), TAG, "background-rgba",
                               &(GdkRGBA){0.21F, 0.52F, 0.89F, 0.3F}, "underline", PANGO_UNDERLINE_SINGLE, NULL);
    g_signal_connect_object(self->study, "pointed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->study, "lesson-changed", G_CALLBACK(follow_walk), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->session, "line-changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(prism_session_get_walk(self->session), "changed", G_CALLBACK(follow_walk), self,
                            G_CONNECT_SWAPPED);
}

static void finalize(GObject *object)
{
    g_clear_pointer(&PRISM_GLANCE(object)->explanation, prism_explanation_unref);
    G_OBJECT_CLASS(prism_glance_parent_class)->finalize(object);
}

static void prism_glance_class_init(PrismGlanceClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = finalize;
    widget_class->map = map;
    widget_class->unmap = unmap;
    prism_class_observe_session(klass, PrismGlance, observe);
    g_type_ensure(PRISM_TYPE_FIGURE_VIEW);
    g_type_ensure(PRISM_TYPE_MEMORY_LIST);
    g_type_ensure(PRISM_TYPE_STORY_CARD);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/asmprism/AsmPrism/glance.ui");
    gtk_widget_class_bind_template_child(widget_class, PrismGlance, meaning);
    gtk_widget_class_bind_template_child(widget_class, PrismGlance, room);
    gtk_widget_class_bind_template_child(widget_class, PrismGlance, state);
    gtk_widget_class_bind_template_child(widget_class, PrismGlance, bits);
    gtk_widget_class_bind_template_child(widget_class, PrismGlance, story);
    gtk_widget_class_bind_template_child(widget_class, PrismGlance, registers);
    gtk_widget_class_bind_template_child(widget_class, PrismGlance, flags);
    gtk_widget_class_bind_template_child(widget_class, PrismGlance, memory);
}

static void prism_glance_init(PrismGlance *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    prism_figure_view_set_layout(self->bits, lay_out_bits, self);
}
