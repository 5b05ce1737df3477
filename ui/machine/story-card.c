#include "machine/story-card.h"

#include "explain/explanation.h"
#include "figure/scene/colors.h"
#include "state/story.h"

#include <glib/gi18n-lib.h>

#define LINES_OF_FORMULAS 2 /* further ones share the last, so that the card keeps its height */

struct _PrismStoryCard {
    AdwBin parent;
    GtkLabel *statement, *bytes, *place, *verdict, *sentence, *formulas;
};

G_DEFINE_FINAL_TYPE(PrismStoryCard, prism_story_card, ADW_TYPE_BIN)

static void append_chip(GString *markup, unsigned field, const char *text)
{
    g_autofree char *escaped = g_markup_escape_text(text, -1);
    if (field == PRISM_ANY)
        g_string_append(markup, escaped);
    else
        g_string_append_printf(markup,
                               "<span background='#%06x' foreground='#%06x'><span face='sans'>\u202f</span>%s"
                               "<span face='sans'>\u202f</span></span>",
                               prism_field_color(field), PRISM_COLOR_ON_FIELD, escaped);
}

static void show_bytes(PrismStoryCard *self, const PrismAct *act)
{
    g_autoptr(GString) markup = g_string_new(NULL);
    for (unsigned i = 0; act && i < act->field_count; i++) {
        g_autofree char *hex = prism_hex(act->encoding.bytes + act->fields[i].offset, act->fields[i].size, TRUE);
        g_string_append(markup, i ? "<span face='sans'> </span>" : "");
        append_chip(markup, act->fields[i].kind, hex);
    }
    gtk_label_set_markup(self->bytes, markup->str);
}

static void show_formulas(PrismStoryCard *self, const GPtrArray *formulas)
{
    g_autoptr(GString) markup = g_string_new(NULL);
    for (unsigned i = 0; i < formulas->len; i++) {
        const PrismFormula *formula = formulas->pdata[i];
        g_string_append(markup, !i ? "<tt>" : i < LINES_OF_FORMULAS ? "\n<tt>" : "<tt>    ");
        for (unsigned k = 0; k < formula->parts->len; k++) {
            const PrismFormulaPart *part = &g_array_index(formula->parts, PrismFormulaPart, k);
            append_chip(markup, part->field, part->text);
        }
        g_autofree char *remark = g_markup_escape_text(formula->remark ? formula->remark : "", -1);
        g_string_append_printf(markup, "</tt>   <span alpha='70%%' size='92%%'>%s</span>", remark);
    }
    gtk_label_set_markup(self->formulas, markup->str);
}

static void show_verdict(PrismStoryCard *self, PrismOutcome verdict)
{
    const char *tone = verdict == PRISM_OUTCOME_FAULT                                     ? "bad"
                       : verdict == PRISM_OUTCOME_TAKEN || verdict == PRISM_OUTCOME_HOLDS ? "good"
                                                                                          : NULL;
    gtk_label_set_text(self->verdict, verdict ? prism_outcome_title(verdict) : "");
    gtk_widget_set_css_classes(GTK_WIDGET(self->verdict), (const char *[]){"verdict", tone, NULL});
    gtk_widget_set_visible(GTK_WIDGET(self->verdict), verdict != PRISM_OUTCOME_NONE);
}

void prism_story_card_show(PrismStoryCard *self, const PrismHistory *history, unsigned step)
{
    g_autoptr(PrismStory) story = prism_story_new(history, step);
    g_autofree char *place = prism_story_place(history, step);
    g_autofree char *sentence = prism_story_sentence(history, step, story);
    gtk_label_set_text(self->statement, step ? story->statement : _("Before the first instruction"));
    gtk_label_set_text(self->place, place);
    gtk_label_set_text(self->sentence, sentence);
    show_bytes(self, story->act);
    show_verdict(self, story->outcome);
    show_formulas(self, story->formulas);
}

static void prism_story_card_dispose(GObject *object)
{
    gtk_widget_dispose_template(GTK_WIDGET(object), PRISM_TYPE_STORY_CARD);
    G_OBJECT_CLASS(prism_story_card_parent_class)->dispose(object);
}

static void prism_story_card_class_init(PrismStoryCardClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = prism_story_card_dispose;
    gtk_widget_class_set_template_from_resource(widget_class, "/org/asmprism/AsmPrism/story-card.ui");
    gtk_widget_class_bind_template_child(widget_class, PrismStoryCard, statement);
    gtk_widget_class_bind_template_child(widget_class, PrismStoryCard, bytes);
    gtk_widget_class_bind_template_child(widget_class, PrismStoryCard, place);
    gtk_widget_class_bind_template_child(widget_class, PrismStoryCard, verdict);
    gtk_widget_class_bind_template_child(widget_class, PrismStoryCard, sentence);
    gtk_widget_class_bind_template_child(widget_class, PrismStoryCard, formulas);
}

static void prism_story_card_init(PrismStoryCard *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
