#include "figure/subjects/callouts.h"

#include <glib/gi18n-lib.h>

static void callout_clear(gpointer data)
{
    PrismCallout *callout = data;
    g_free(callout->place);
    g_free(callout->note);
}

static void add(GArray *callouts, const char *place, const char *note)
{
    PrismCallout callout = {g_strstrip(prism_text_clean(place)), PRISM_NO_LINE,
                            .note = note ? g_strstrip(prism_text_clean(note)) : NULL};
    size_t digits = strspn(callout.place, G_CSET_DIGITS);
    bool has_line = digits > 0 && callout.place[digits] == ':';
    if (has_line)
        callout.line = MIN(g_ascii_strtoull(callout.place, NULL, 10) - 1, PRISM_NO_LINE - 1);
    callout.name = callout.place + (has_line ? digits + 1 : 0);
    g_array_append_val(callouts, callout);
}

GArray *prism_callouts_new(const PrismFigure *figure, GError **error)
{
    g_autoptr(GArray) callouts = g_array_new(FALSE, FALSE, sizeof(PrismCallout));
    g_array_set_clear_func(callouts, callout_clear);
    for (const char *const *note = figure->notes; note && *note; note++) {
        g_auto(GStrv) parts = g_strsplit(*note, "=", 2);
        if (!parts[0] || !parts[1] || !*g_strstrip(parts[1])) {
            g_set_error_literal(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                                _("A note is a name, “=” and its words, as in “rex.w=makes it 64 bits”."));
            return NULL;
        }
        add(callouts, parts[0], parts[1]);
    }
    if (callouts->len > PRISM_MOST_NOTES) {
        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, _("A figure has at most %d notes."),
                    PRISM_MOST_NOTES);
        return NULL;
    }
    for (const char *const *highlight = figure->highlights; highlight && *highlight; highlight++)
        add(callouts, *highlight, NULL);
    return g_steal_pointer(&callouts);
}

static bool is_for_line(const PrismCallout *callout, unsigned line)
{
    return callout->line == PRISM_NO_LINE ? *callout->name : callout->line == line;
}

PrismEmphasis prism_callouts_find(GArray *callouts, unsigned line, const char *name)
{
    PrismEmphasis emphasis = {0};
    for (guint i = 0; name && i < callouts->len; i++) {
        PrismCallout *callout = &g_array_index(callouts, PrismCallout, i);
        if (!is_for_line(callout, line) || !prism_name_is_typed_as(name, callout->name))
            continue;
        callout->is_found = true;
        emphasis.is_outlined |= !callout->note;
        emphasis.badges |= callout->note ? 1U << i : 0;
    }
    return emphasis;
}

void prism_callouts_apply(GArray *callouts, unsigned line, PrismCard *card)
{
    for (guint i = 0; i < callouts->len; i++) {
        PrismCallout *callout = &g_array_index(callouts, PrismCallout, i);
        PrismLit lit = is_for_line(callout, line) ? prism_lit_named(card->explanation, callout->name) : (PrismLit){0};
        callout->is_found |= lit.fields != 0;
        card->lit.groups |= lit.groups;
        if (!callout->note) {
            card->lit.fields |= lit.fields;
            card->lit.links |= lit.links;
        }
        for (unsigned field = 0; callout->note && field < card->explanation->field_count; field++)
            card->badges[field] |= (uint32_t)prism_has_bit(lit.fields, field) << i;
    }
}
