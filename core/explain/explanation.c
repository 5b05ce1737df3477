#include "explain/explanation.h"

#include <glib/gi18n-lib.h>

gboolean prism_subject_covers(PrismSubject pointed, PrismSubject other)
{
    if (pointed.aspect == PRISM_ASPECT_NONE || other.aspect == PRISM_ASPECT_NONE || pointed.operand != other.operand)
        return FALSE;
    return pointed.aspect == other.aspect || pointed.aspect == PRISM_ASPECT_OPERAND;
}

PrismExplanation *prism_explanation_new(const uint8_t *bytes, size_t length, uint64_t address)
{
    PrismExplanation *explanation = g_atomic_rc_box_new0(PrismExplanation);
    explanation->text = explanation->summary = explanation->form = explanation->notation = "";
    explanation->address = address;
    explanation->length = MIN(length, sizeof explanation->bytes);
    memcpy(explanation->bytes, bytes, explanation->length);
    explanation->strings = g_string_chunk_new(2048);
    return explanation;
}

PrismExplanation *prism_explanation_ref(PrismExplanation *explanation)
{
    return g_atomic_rc_box_acquire(explanation);
}

void prism_site_unref(PrismSite *site)
{
    g_atomic_rc_box_release_full(site, site->clear);
}

static void clear(gpointer data)
{
    PrismExplanation *explanation = data;
    g_clear_pointer(&explanation->site, prism_site_unref);
    g_string_chunk_free(explanation->strings);
}

void prism_explanation_unref(PrismExplanation *explanation)
{
    g_atomic_rc_box_release_full(explanation, clear);
}

bool prism_explanation_needs_program(const PrismExplanation *explanation)
{
    for (unsigned i = 0; explanation->site && i < PRISM_MAX_OPERANDS; i++) {
        if (explanation->symbols[i])
            return true;
    }
    return false;
}

const char *prism_explanation_printf(PrismExplanation *explanation, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_string_chunk_insert(explanation->strings, text);
}

PrismExplainedField *prism_explanation_add_field(PrismExplanation *explanation, PrismFieldKind kind, const char *name,
                                                 unsigned size)
{
    g_assert(explanation->field_count < G_N_ELEMENTS(explanation->fields));
    PrismExplainedField *field = &explanation->fields[explanation->field_count];
    *field = (PrismExplainedField){
        .kind = kind,
        .name = name,
        .label = "",
        .why = "",
        .offset = explanation->field_count > 0 ? field[-1].offset + field[-1].size : 0,
        .size = size,
        .groups = &explanation->groups[explanation->group_count],
    };
    explanation->field_count++;
    return field;
}

PrismBitGroup *prism_explanation_add_group(PrismExplanation *explanation, const char *name, unsigned width,
                                           PrismSubject subject, const char *label, const char *meaning)
{
    g_assert(explanation->field_count > 0 && explanation->group_count < PRISM_MAX_GROUPS);
    PrismBitGroup *group = &explanation->groups[explanation->group_count];
    unsigned first = explanation->group_count > 0 ? group[-1].first_bit + group[-1].width : 0;
    /* A stencil has fields without groups. */
    first = MAX(first, 8U * explanation->fields[explanation->field_count - 1].offset);
    g_assert(first % 8 + width <= 8);
    *group = (PrismBitGroup){
        .name = name,
        .label = label,
        .meaning = meaning,
        .width = width,
        .value = explanation->bytes[first / 8] >> (8 - first % 8 - width) & ((1U << width) - 1),
        .first_bit = first,
        .shows_name = width < 8 && !g_str_equal(name, "fixed") && !g_str_equal(name, "opcode"),
        .subject = subject,
    };
    explanation->group_count++;
    explanation->fields[explanation->field_count - 1].group_count++;
    return group;
}

void prism_explanation_add_number(PrismExplanation *explanation, PrismSubject subject, const char *value)
{
    static const char *const names[] = {"byte 0", "byte 1", "byte 2", "byte 3", "byte 4", "byte 5", "byte 6", "byte 7"};
    PrismExplainedField *field = &explanation->fields[explanation->field_count - 1];
    g_assert(field->size <= G_N_ELEMENTS(names));
    field->label = value;
    if (field->size == 1) {
        const char *meaning = prism_explanation_printf(explanation, _("This one byte holds %s."), value);
        prism_explanation_add_group(explanation, names[0], 8, subject, value, meaning);
        return;
    }
    for (unsigned i = 0; i < field->size; i++) {
        const char *label = "";
        const char *meaning;
        if (i == 0) {
            label = C_("byte of a number", "low");
            meaning = prism_explanation_printf(explanation, _("Bits 0 to 7 of %s: the low byte comes first."), value);
        } else if (i + 1 < field->size) {
            meaning = prism_explanation_printf(explanation, _("Bits %u to %u of %s."), 8 * i, 8 * i + 7, value);
        } else {
            label = C_("byte of a number", "high");
            meaning = prism_explanation_printf(explanation, _("Bits %u to %u of %s: the high byte comes last."), 8 * i,
                                               8 * i + 7, value);
        }
        prism_explanation_add_group(explanation, names[i], 8, subject, label, meaning);
    }
}

void prism_explanation_add_link(PrismExplanation *explanation, PrismTextLink link)
{
    g_assert(explanation->link_count < PRISM_MAX_LINKS);
    unsigned at = explanation->link_count++;
    for (; at > 0 && explanation->links[at - 1].start > link.start; at--)
        explanation->links[at] = explanation->links[at - 1];
    explanation->links[at] = link;
}

void prism_explanation_add_term(PrismExplanation *explanation, const char *term, const char *meaning)
{
    g_assert(explanation->term_count < PRISM_MAX_TERMS);
    explanation->terms[explanation->term_count++] = (PrismTerm){term, meaning};
}

void prism_explanation_add_note(PrismExplanation *explanation, const char *note)
{
    g_assert(explanation->note_count < PRISM_MAX_NOTES);
    explanation->notes[explanation->note_count++] = note;
}

char *prism_hex(const uint8_t *bytes, size_t length, gboolean capitals)
{
    const char *digits = capitals ? "0123456789ABCDEF" : "0123456789abcdef";
    char *text = g_malloc0(3 * length + 1);
    for (size_t i = 0; i < length; i++) {
        text[3 * i] = digits[bytes[i] >> 4];
        text[3 * i + 1] = digits[bytes[i] & 15];
        text[3 * i + 2] = i + 1 < length ? ' ' : '\0';
    }
    return text;
}

static bool field_is_named(const PrismExplanation *explanation, unsigned index, const char *name)
{
    const PrismExplainedField *field = &explanation->fields[index];
    guint64 number;
    if (g_ascii_string_to_unsigned(name, 10, 1, explanation->field_count, &number, NULL))
        return number == index + 1;
    return g_ascii_strcasecmp(name, field->name) == 0 ||
           (field->state != PRISM_FIELD_UNREAD && g_ascii_strcasecmp(name, prism_field_kind_name(field->kind)) == 0);
}

int prism_explanation_find_field(const PrismExplanation *explanation, const char *name, unsigned first)
{
    for (unsigned i = first; i < explanation->field_count; i++) {
        if (field_is_named(explanation, i, name))
            return (int)i;
    }
    return -1;
}

bool prism_name_is_typed_as(const char *name, const char *typed)
{
    g_autoptr(GString) plain = g_string_new(name);
    g_string_replace(plain, "′", "'", 0);
    g_string_replace(plain, "−", "-", 0);
    return g_ascii_strcasecmp(name, typed) == 0 || g_ascii_strcasecmp(plain->str, typed) == 0;
}
