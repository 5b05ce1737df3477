#include "terminal.h"

#include "explain/alternatives.h"
#include "explain/behaviour.h"
#include "explain/opinion.h"
#include "explain/placeholder.h"

#include <glib/gi18n.h>

#define INDENT 2
#define FIELD_GAP 3

typedef struct {
    const CliSheet *sheet;
    const PrismExplanation *explanation;
    const CliLayout *layout;
} Page;

static void put_title(const Page *page)
{
    const PrismExplanation *explanation = page->explanation;
    cli_put(page->sheet, CLI_BOLD, explanation->text);
    cli_end_line(page->sheet);
    if (explanation->problem)
        return;
    g_autofree char *size =
        g_strdup_printf(ngettext("%u byte in %u-bit mode", "%u bytes in %u-bit mode", explanation->length),
                        explanation->length, explanation->mode);
    g_autofree char *form =
        g_strjoin("  ·  ", explanation->form, explanation->notation, explanation->is_x86 ? size : NULL, NULL);
    cli_put_wrapped(page->sheet, CLI_DIM, form, 0);
}

static const char *shown_name(const PrismBitGroup *group)
{
    return group->shows_name ? group->name : "";
}

static unsigned group_width(const PrismBitGroup *group)
{
    return MAX(group->width, MAX(cli_width_of(shown_name(group)), cli_width_of(group->label)));
}

static unsigned groups_width(const PrismExplainedField *field)
{
    unsigned width = field->group_count - 1;
    for (unsigned i = 0; i < field->group_count; i++)
        width += group_width(&field->groups[i]);
    return width;
}

static unsigned field_width(const PrismExplainedField *field)
{
    return MAX(groups_width(field), MAX(cli_width_of(field->name), cli_width_of(field->label)));
}

typedef enum {
    ROW_NAME,
    ROW_BYTES,
    ROW_BITS,
    ROW_GROUP_NAMES,
    ROW_LABELS,
} Row;

static void put_cell(const Page *page, const PrismExplainedField *field, Row row)
{
    unsigned width = field_width(field);
    bool groups_have_labels = false;
    for (unsigned i = 0; i < field->group_count; i++)
        groups_have_labels |= *field->groups[i].label != '\0';
    if (row == ROW_BYTES) {
        g_autofree char *hex = prism_field_hex(page->explanation, field);
        cli_put_centred(page->sheet, field->state == PRISM_FIELD_UNREAD ? CLI_DIM : cli_field_style(field->kind), hex,
                        width);
        return;
    }
    if (row == ROW_NAME || (row == ROW_LABELS && !groups_have_labels)) {
        cli_put_centred(page->sheet, NULL, row == ROW_NAME ? field->name : field->label, width);
        return;
    }
    unsigned spare = width - groups_width(field);
    cli_pad(page->sheet, spare / 2);
    for (const PrismBitGroup *group = field->groups; group < field->groups + field->group_count; group++) {
        char bits[9] = {0};
        for (unsigned i = 0; i < group->width; i++)
            bits[i] =
                field->state == PRISM_FIELD_PLACEHOLDER ? '?' : '0' + (group->value >> (group->width - 1 - i) & 1);
        cli_pad(page->sheet, group > field->groups);
        cli_put_centred(page->sheet, row == ROW_GROUP_NAMES && group->shows_name ? CLI_DIM : NULL,
                        row == ROW_BITS     ? bits
                        : row == ROW_LABELS ? group->label
                                            : shown_name(group),
                        group_width(group));
    }
    cli_pad(page->sheet, spare - spare / 2);
}

static void put_diagram(const Page *page)
{
    const PrismExplainedField *first = page->explanation->fields, *end = first + page->explanation->field_count;
    while (first < end) {
        const PrismExplainedField *last = first + 1;
        for (unsigned used = INDENT + field_width(first); last < end; last++) {
            used += FIELD_GAP + field_width(last);
            if (used > page->sheet->width)
                break;
        }
        cli_end_line(page->sheet);
        for (Row row = ROW_NAME; row <= ROW_LABELS; row++) {
            size_t start = page->sheet->out->len;
            for (const PrismExplainedField *field = first; field < last; field++) {
                cli_pad(page->sheet, field == first ? INDENT : FIELD_GAP);
                put_cell(page, field, row);
            }
            if (strspn(page->sheet->out->str + start, " ") == page->sheet->out->len - start)
                g_string_truncate(page->sheet->out, start);
            else
                cli_end_line(page->sheet);
        }
        first = last;
    }
}

static void put_groups(const Page *page, const PrismExplainedField *field, unsigned column)
{
    enum {
        NAME_WIDTH = 8
    };
    for (unsigned i = 0; i < field->group_count && field->group_count > 1; i++) {
        cli_pad(page->sheet, column);
        cli_put_left(page->sheet, CLI_DIM, field->groups[i].name, NAME_WIDTH);
        cli_put_wrapped(page->sheet, NULL, field->groups[i].meaning, column + NAME_WIDTH);
    }
}

static void put_reasons(const Page *page)
{
    const PrismExplanation *explanation = page->explanation;
    unsigned name_width = 0, hex_width = 0;
    for (unsigned i = 0; i < explanation->field_count; i++) {
        name_width = MAX(name_width, cli_width_of(explanation->fields[i].name) + 2);
        hex_width = MAX(hex_width, 3U * explanation->fields[i].size + 1);
    }
    cli_put_heading(page->sheet, _("Why these bytes"));
    for (unsigned i = 0; i < explanation->field_count; i++) {
        const PrismExplainedField *field = &explanation->fields[i];
        g_autofree char *hex = prism_field_hex(explanation, field);
        cli_pad(page->sheet, INDENT);
        cli_put_left(page->sheet, NULL, field->name, name_width);
        cli_put_left(page->sheet, field->state == PRISM_FIELD_UNREAD ? CLI_DIM : cli_field_style(field->kind), hex,
                     hex_width);
        cli_put_wrapped(page->sheet, NULL, field->why, INDENT + name_width + hex_width);
        if (page->layout->verbose)
            put_groups(page, field, INDENT + name_width + hex_width);
    }
}

static void put_terms(const Page *page)
{
    const PrismExplanation *explanation = page->explanation;
    unsigned width = 0;
    for (unsigned i = 0; i < explanation->term_count; i++)
        width = MAX(width, cli_width_of(explanation->terms[i].term) + 2);
    if (width)
        cli_put_heading(page->sheet, _("The manual’s notation"));
    for (unsigned i = 0; i < explanation->term_count; i++) {
        cli_pad(page->sheet, INDENT);
        cli_put_left(page->sheet, NULL, explanation->terms[i].term, width);
        cli_put_wrapped(page->sheet, NULL, explanation->terms[i].meaning, INDENT + width);
    }
}

static void put_alternative(const Page *page, const PrismAlternative *alternative, unsigned hex_width)
{
    const PrismEncoding *encoding = &alternative->encoding;
    PrismField fields[PRISM_MAX_LENGTH];
    unsigned count = prism_alternative_fields(page->explanation, encoding, fields);
    cli_pad(page->sheet, INDENT);
    for (unsigned i = 0; i < count; i++) {
        g_autofree char *hex = prism_shown_hex(prism_shown_bytes(encoding->bytes, &fields[i]), fields[i].size);
        cli_put_left(page->sheet, cli_field_style(fields[i].kind), hex, 3U * fields[i].size);
    }
    cli_pad(page->sheet, hex_width - 3U * encoding->length);
    cli_put_wrapped(page->sheet, CLI_BOLD, alternative->text, INDENT + hex_width);
    g_autofree char *why =
        g_strdup_printf(ngettext("%u byte: %s", "%u bytes: %s", encoding->length), encoding->length, alternative->why);
    cli_pad(page->sheet, INDENT + hex_width);
    cli_put_wrapped(page->sheet, NULL, why, INDENT + hex_width);
}

static void put_alternatives(const Page *page, const GPtrArray *alternatives)
{
    unsigned hex_width = 0;
    for (unsigned i = 0; i < alternatives->len; i++)
        hex_width = MAX(hex_width, 3U * ((const PrismAlternative *)alternatives->pdata[i])->encoding.length + 1);
    cli_put_heading(page->sheet,
                    alternatives->len ? _("Other ways to encode it") : _("There is no other encoding to offer."));
    for (unsigned i = 0; i < alternatives->len; i++)
        put_alternative(page, alternatives->pdata[i], hex_width);
}

static void put_note(const Page *page, const char *note)
{
    g_string_append(page->sheet->out, "• ");
    cli_put_wrapped(page->sheet, NULL, note, INDENT);
}

static void put_notes(const Page *page, const GPtrArray *alternatives)
{
    cli_end_line(page->sheet);
    for (unsigned i = 0; i < page->explanation->note_count; i++)
        put_note(page, page->explanation->notes[i]);
    for (unsigned i = 0; i < alternatives->len && !page->layout->all; i++)
        put_note(page, ((const PrismAlternative *)alternatives->pdata[i])->why);
    g_autoptr(PrismOpinion) opinion = prism_opinion_new(page->explanation);
    if (!opinion)
        return;
    g_autofree char *sentence = g_strconcat(opinion->sentence, ".", NULL);
    put_note(page, sentence);
}

static void put_behaviour(const Page *page)
{
    if (!*page->explanation->summary)
        return;
    cli_put_heading(page->sheet, _("What it does"));
    g_autofree char *sentence = g_strconcat(page->explanation->summary, ".", NULL);
    cli_pad(page->sheet, INDENT);
    cli_put_wrapped(page->sheet, NULL, sentence, INDENT);
    g_autoptr(PrismBehaviour) behaviour = prism_behaviour_new(page->explanation);
    if (!behaviour)
        return;
    cli_pad(page->sheet, INDENT);
    cli_put_wrapped(page->sheet, CLI_BOLD, behaviour->operation, INDENT);
    g_autoptr(GPtrArray) rows = prism_behaviour_rows(behaviour, page->layout->verbose);
    unsigned width = 0;
    for (unsigned i = 0; i < rows->len; i += 2)
        width = MAX(width, cli_width_of(rows->pdata[i]) + 2);
    for (unsigned i = 0; i < rows->len; i += 2) {
        cli_pad(page->sheet, INDENT);
        cli_put_left(page->sheet, CLI_DIM, rows->pdata[i], width);
        cli_put_wrapped(page->sheet, NULL, rows->pdata[i + 1], INDENT + width);
    }
}

void cli_write_explanation(const CliSheet *sheet, const PrismExplanation *explanation, const CliLayout *layout)
{
    const Page *page = &(Page){sheet, explanation, layout};
    g_autoptr(GPtrArray) alternatives =
        layout->all ? prism_alternatives(explanation) : prism_shorter_instructions(explanation);
    put_title(page);
    put_diagram(page);
    put_behaviour(page);
    put_reasons(page);
    put_terms(page);
    if (layout->all && !explanation->problem)
        put_alternatives(page, alternatives);
    put_notes(page, alternatives);
}
