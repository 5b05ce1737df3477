#include "learn/practice/choices.h"

#include "explain/alternatives.h"

static bool is_listed(GPtrArray *list, const char *text)
{
    return g_ptr_array_find_with_equal_func(list, text, g_str_equal, NULL);
}

static void add_if_right(GPtrArray *list, const PrismExercise *exercise, const uint8_t *bytes, size_t length)
{
    g_autofree char *hex = prism_hex(bytes, length, TRUE);
    g_autoptr(PrismMark) mark = is_listed(list, hex) ? NULL : prism_exercise_mark(exercise, hex);
    if (!mark || mark->verdict != PRISM_MARK_RIGHT)
        return;
    g_auto(GStrv) pairs = g_strsplit(hex, " ", -1);
    g_ptr_array_add(list, g_steal_pointer(&hex));
    if (length > 1)
        g_ptr_array_add(list, g_strjoinv("", pairs));
}

GStrv prism_exercise_right_answers(const PrismExercise *exercise)
{
    const PrismExplanation *solution = exercise->solution;
    const PrismExplainedField *field = exercise->hidden_field < 0 ? NULL : &solution->fields[exercise->hidden_field];
    g_autoptr(GPtrArray) list = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    if (field)
        add_if_right(list, exercise, solution->bytes + field->offset, field->size);
    for (unsigned byte = 0; field && field->size == 1 && byte <= UINT8_MAX; byte++)
        add_if_right(list, exercise, &(uint8_t){byte}, 1);
    add_if_right(list, exercise, solution->bytes, solution->length);
    g_autoptr(GPtrArray) alternatives = solution->is_x86 ? prism_alternatives(solution) : g_ptr_array_new();
    for (unsigned i = 0; i < alternatives->len; i++) {
        const PrismEncoding *other = &((const PrismAlternative *)alternatives->pdata[i])->encoding;
        add_if_right(list, exercise, other->bytes, other->length);
    }
    return (GStrv)g_ptr_array_steal(list, NULL);
}

/* Hints and idle prefixes would give a wrong choice away. */
static bool looks_odd(const PrismExplanation *explanation)
{
    bool is_odd = *explanation->text == '{';
    for (unsigned i = 0; i < explanation->field_count; i++)
        is_odd |= explanation->fields[i].state != PRISM_FIELD_IN_USE;
    return is_odd;
}

/* The text of the solution with these bits flipped, if that is another instruction that is not listed yet. */
static bool add_if_wrong(GPtrArray *list, const PrismExercise *exercise, const unsigned *bits, unsigned count,
                         bool keeps_length)
{
    const PrismExplanation *solution = exercise->solution;
    uint8_t bytes[PRISM_MAX_LENGTH] = {0};
    memcpy(bytes, solution->bytes, solution->length);
    for (unsigned i = 0; i < count; i++)
        bytes[bits[i] / 8] ^= 1 << bits[i] % 8;
    g_autoptr(PrismExplanation) other = prism_exercise_explain(exercise, bytes, sizeof bytes);
    if (other->problem || looks_odd(other) > looks_odd(solution) ||
        (keeps_length && other->length != solution->length) || is_listed(list, other->text))
        return false;
    g_autoptr(PrismMark) mark = prism_exercise_mark(exercise, other->text);
    if (mark->verdict == PRISM_MARK_WRONG)
        g_ptr_array_add(list, g_strdup(other->text));
    return mark->verdict == PRISM_MARK_WRONG;
}

/* The wrong ones differ in one bit, in another, and in both, so that the right one is not what the others share. */
GStrv prism_exercise_choices(const PrismExercise *exercise)
{
    const PrismExplanation *solution = exercise->solution;
    g_autoptr(GPtrArray) list = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    g_ptr_array_add(list, g_strdup(exercise->answer));
    /* A flip in a long number's upper bytes would make it absurd. */
    const PrismExplainedField *last = &solution->fields[solution->field_count - 1];
    unsigned count = 8 * (last->offset + 1U), start = g_str_hash(exercise->answer) % count;
    for (unsigned i = 0; list->len < 4 && i < count * count; i++) {
        unsigned bits[] = {(start + i / count) % count, (start + count / 2 + i) % count};
        g_ptr_array_set_size(list, 1);
        if (!add_if_wrong(list, exercise, bits, 1, true))
            i += count - 1 - i % count;
        else if (add_if_wrong(list, exercise, bits + 1, 1, true))
            add_if_wrong(list, exercise, bits, 2, true);
    }
    for (unsigned bit = 0; list->len < 4 && bit < 8U * solution->length; bit++)
        add_if_wrong(list, exercise, &bit, 1, false);
    return (GStrv)g_ptr_array_steal(list, NULL);
}
