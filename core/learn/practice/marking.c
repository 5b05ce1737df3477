#include "learn/practice/exercise.h"

#include "codec/decode.h"
#include "codec/encode.h"
#include "codec/spell.h"
#include "explain/alternatives.h"
#include "explain/refusal.h"
#include "learn/practice/diagnosis.h"
#include "learn/practice/y86.h"
#include "text/parser.h"
#include "y86/y86.h"

#include <glib/gi18n-lib.h>

G_GNUC_PRINTF(3, 4) static PrismMark *give(PrismMarkKind verdict, PrismExplanation *attempt, const char *format, ...)
{
    PrismMark *mark = g_new0(PrismMark, 1);
    mark->verdict = verdict;
    mark->attempt = attempt ? prism_explanation_ref(attempt) : NULL;
    va_list arguments;
    va_start(arguments, format);
    mark->message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return mark;
}

/* 48 01 d1, 4801D1, 0x48, 0x01 or 48h; or binary with any spacing, such as 11 010 001. NULL for anything else. */
static GByteArray *read_bytes(const char *answer, unsigned expected)
{
    g_auto(GStrv) words = g_strsplit_set(answer, " \t,", -1);
    g_autoptr(GString) digits = g_string_new(NULL);
    bool has_half_byte = false;
    for (char **word = words; *word; word++) {
        bool has_prefix = g_ascii_strncasecmp(*word, "0x", 2) == 0 || g_str_has_prefix(*word, "\\x");
        const char *start = *word + (has_prefix ? 2 : 0);
        size_t length = strspn(start, "0123456789abcdefABCDEF");
        if (start[length] && g_ascii_strcasecmp(start + length, "h") != 0)
            return NULL;
        if (has_prefix && length == 1)
            g_string_append_c(digits, '0');
        g_string_append_len(digits, start, (gssize)length);
        has_half_byte |= digits->len % 2;
    }
    bool is_binary =
        strspn(digits->str, "01") == digits->len && digits->len % 8 == 0 && digits->len >= 8 * (size_t)expected;
    if (digits->len == 0 || (has_half_byte && !is_binary))
        return NULL;
    GByteArray *bytes = g_byte_array_new();
    unsigned step = is_binary ? 8 : 2;
    for (size_t at = 0; at < digits->len; at += step) {
        g_autofree char *one = g_strndup(digits->str + at, step);
        g_byte_array_append(bytes, &(uint8_t){g_ascii_strtoull(one, NULL, is_binary ? 2 : 16)}, 1);
    }
    return bytes;
}

static bool means_the_same(const PrismExplanation *right, const PrismExplanation *attempt)
{
    if (!right->is_x86)
        return !attempt->problem && attempt->length == right->length &&
               memcmp(attempt->bytes, right->bytes, right->length) == 0;
    PrismInstruction ours, theirs;
    PrismEncoding our_encoding, their_encoding;
    if (prism_decode(right->bytes, right->length, right->mode, 0, &ours, &our_encoding) != PRISM_OK ||
        prism_decode(attempt->bytes, attempt->length, right->mode, 0, &theirs, &their_encoding) != PRISM_OK)
        return false;
    /* A longer encoding keeps the 16 of [rip+16], but the place that NASM's [rel $+23] names. */
    if (!strstr(right->text, "[rel "))
        their_encoding.length = our_encoding.length;
    /* Without a scale, base and index may change places, unless that changes the segment. */
    for (unsigned i = 0; i < ours.operand_count; i++) {
        PrismOperand *a = &ours.operands[i], *b = &theirs.operands[i];
        bool same_segment = right->mode == PRISM_MODE_64 || prism_default_segment(a) == prism_default_segment(b);
        if (same_segment && a->scale == 1 && b->scale == 1 && a->reg == b->index && a->index == b->reg) {
            b->reg = a->reg;
            b->index = a->index;
        }
    }
    return prism_same_meaning(&ours, &our_encoding, &theirs, &their_encoding);
}

PrismExplanation *prism_exercise_explain(const PrismExercise *exercise, const uint8_t *bytes, size_t length)
{
    const PrismExplanation *solution = exercise->solution;
    if (exercise->y86_dialect)
        return prism_y86_explain(bytes, length, 0, exercise->y86_dialect);
    return prism_explain(bytes, length, &(PrismExplainOptions){solution->mode, solution->syntax});
}

/* How many leading bytes are the same. */
static unsigned likeness(const PrismEncoding *encoding, const GByteArray *answer)
{
    unsigned same = 0;
    while (same < MIN(encoding->length, answer->len) && encoding->bytes[same] == answer->data[same])
        same++;
    return same;
}

/* The encoding that the student seems to have aimed at. */
static PrismExplanation *find_aim(const PrismExercise *exercise, const GByteArray *answer)
{
    const PrismExplanation *solution = exercise->solution;
    g_autoptr(GPtrArray) alternatives = prism_alternatives(solution);
    const PrismEncoding *best = &solution->encoding;
    for (unsigned i = 0; i < alternatives->len; i++) {
        const PrismAlternative *other = alternatives->pdata[i];
        unsigned same = likeness(&other->encoding, answer);
        if (!other->is_other_instruction && same >= prism_modrm_offset(&other->encoding) &&
            same > likeness(best, answer))
            best = &other->encoding;
    }
    return prism_exercise_explain(exercise, best->bytes, best->length);
}

static PrismMark *fault_bytes(const char *slip, PrismExplanation *attempt, unsigned spare)
{
    if (attempt->problem)
        return give(PRISM_MARK_WRONG, attempt, _("%s: your bytes are no instruction. %s"), slip, attempt->problem);
    if (spare > 0)
        return give(PRISM_MARK_WRONG, attempt,
                    g_dngettext(GETTEXT_PACKAGE, "%s: your bytes mean %s, with %u byte left over.",
                                "%s: your bytes mean %s, with %u bytes left over.", spare),
                    slip, attempt->text, spare);
    return give(PRISM_MARK_WRONG, attempt, _("%s: your bytes mean %s."), slip, attempt->text);
}

static PrismMark *mark_bytes(const PrismExercise *exercise, const GByteArray *bytes)
{
    const PrismExplanation *solution = exercise->solution;
    g_autoptr(PrismExplanation) attempt = prism_exercise_explain(exercise, bytes->data, bytes->len);
    unsigned spare = bytes->len - attempt->length;
    bool is_right = means_the_same(solution, attempt);
    if (is_right && spare > 0)
        return give(PRISM_MARK_WRONG, attempt,
                    g_dngettext(GETTEXT_PACKAGE, "Nearly: the instruction is complete, but %u more byte follows it.",
                                "Nearly: the instruction is complete, but %u more bytes follow it.", spare),
                    spare);
    if (is_right && attempt->length == solution->length &&
        memcmp(attempt->bytes, solution->bytes, solution->length) == 0)
        return give(PRISM_MARK_RIGHT, attempt, "%s", _("Right."));
    if (is_right) {
        g_autofree char *hex = prism_hex(solution->bytes, solution->length, TRUE);
        return give(PRISM_MARK_RIGHT, attempt, _("Right. That is one of several encodings; another is %s."), hex);
    }
    g_autoptr(PrismExplanation) aim = solution->is_x86 ? find_aim(exercise, bytes) : NULL;
    PracticeSlip slip = practice_diagnose_bytes(aim ? aim : solution, attempt);
    PrismMark *mark = fault_bytes(slip.clause, attempt, spare);
    mark->skill = slip.skill;
    g_free(slip.clause);
    return mark;
}

static PrismMark *mark_hex(const PrismExercise *exercise, const char *answer)
{
    const PrismExplanation *solution = exercise->solution;
    const PrismExplainedField *field = exercise->hidden_field < 0 ? NULL : &solution->fields[exercise->hidden_field];
    g_autoptr(GByteArray) bytes = read_bytes(answer, field ? field->size : solution->length);
    if (!bytes)
        return give(PRISM_MARK_UNREADABLE, NULL, "%s",
                    _("Write each byte as two hex digits, such as 8B, or as eight bits."));
    if (field && bytes->len == field->size) {
        unsigned end = field->offset + field->size;
        g_byte_array_prepend(bytes, solution->bytes, field->offset);
        g_byte_array_append(bytes, solution->bytes + end, solution->length - end);
    } else if (field && bytes->len != solution->length) {
        return give(PRISM_MARK_WRONG, NULL,
                    g_dngettext(GETTEXT_PACKAGE, "The missing field is %u byte long.",
                                "The missing field is %u bytes long.", field->size),
                    field->size);
    }
    return mark_bytes(exercise, bytes);
}

static PrismMark *mark_instruction(const PrismExplanation *solution, PrismExplanation *attempt)
{
    if (means_the_same(solution, attempt))
        return give(PRISM_MARK_RIGHT, attempt, "%s", _("Right."));
    /* Each operand of Y86 is one field, so its bytes tell the slip. */
    PracticeSlip slip = (solution->is_x86 ? practice_diagnose_text : practice_diagnose_bytes)(solution, attempt);
    g_autofree char *hex = prism_hex(attempt->bytes, attempt->length, TRUE);
    PrismMark *mark = give(PRISM_MARK_WRONG, attempt, _("%s. Your answer would be encoded as %s."), slip.clause, hex);
    mark->skill = slip.skill;
    g_free(slip.clause);
    return mark;
}

static PrismMark *mark_text(const PrismExercise *exercise, const char *answer)
{
    const PrismExplanation *solution = exercise->solution;
    PrismSyntax syntax = strchr(answer, '%') ? PRISM_SYNTAX_ATT : solution->syntax;
    PrismInstruction instruction;
    g_auto(PrismDiagnostic) error = {0};
    if (!prism_parse_text(answer, syntax, solution->mode, 0, &instruction, NULL, &error) &&
        !prism_parse_text(answer, syntax == PRISM_SYNTAX_ATT ? PRISM_SYNTAX_INTEL : PRISM_SYNTAX_ATT, solution->mode, 0,
                          &instruction, NULL, NULL) &&
        !prism_parse_text(answer, PRISM_SYNTAX_INTEL, solution->mode, 0, &instruction, NULL, NULL))
        return give(PRISM_MARK_UNREADABLE, NULL, _("That cannot be read as an instruction: %s"), error.message);

    PrismEncoding encoding;
    if (prism_encode(&instruction, solution->mode, 0, &encoding) != PRISM_OK) {
        g_autoptr(PrismRefusal) refusal =
            prism_refusal_new(&instruction, &(PrismExplainOptions){solution->mode, solution->syntax});
        return give(PRISM_MARK_WRONG, NULL, _("That has no encoding. %s"), refusal->message);
    }
    g_autoptr(PrismExplanation) attempt = prism_exercise_explain(exercise, encoding.bytes, encoding.length);
    return mark_instruction(solution, attempt);
}

static PrismMark *mark_y86_text(const PrismExercise *exercise, const char *answer)
{
    g_autofree char *why = NULL;
    g_autoptr(PrismExplanation) attempt = practice_read_y86(answer, exercise->y86_dialect, &why);
    return attempt ? mark_instruction(exercise->solution, attempt)
                   : give(PRISM_MARK_UNREADABLE, NULL, _("That cannot be read as an instruction: %s"), why);
}

PrismMark *prism_exercise_mark(const PrismExercise *exercise, const char *answer)
{
    g_autofree char *trimmed = g_strstrip(g_utf8_make_valid(answer, -1));
    if (!*trimmed)
        return give(PRISM_MARK_UNREADABLE, NULL, "%s", _("Type an answer first."));
    if (exercise->kind != PRISM_EXERCISE_DECODE)
        return mark_hex(exercise, trimmed);
    return exercise->y86_dialect ? mark_y86_text(exercise, trimmed) : mark_text(exercise, trimmed);
}

void prism_mark_free(PrismMark *mark)
{
    g_clear_pointer(&mark->attempt, prism_explanation_unref);
    g_free(mark->message);
    g_free(mark);
}
