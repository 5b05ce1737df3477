#include "learn/marking/claims.h"

#include "document/explain.h"
#include "learn/lesson/statements.h"
#include "learn/marking/runs.h"

#include <glib/gi18n-lib.h>

#define MOST_COMPARED_BYTES 512

char *prism_phrase_stated_bytes(const PrismPhrase *phrase)
{
    if (!(phrase->style & PRISM_PHRASE_CODE) || strlen(phrase->text) > 3 * (size_t)MOST_COMPARED_BYTES)
        return NULL;
    g_autoptr(GString) digits = g_string_new(phrase->text);
    g_string_replace(digits, " ", "", 0);
    bool is_hex = g_regex_match_simple("^[0-9A-F]{2}( [0-9A-F]{2})*$", phrase->text, 0, 0);
    if (!is_hex && digits->len == 8 && strspn(digits->str, "01") == 8)
        return g_strdup_printf("%02x", (unsigned)g_ascii_strtoull(digits->str, NULL, 2));
    return is_hex ? g_ascii_strdown(phrase->text, -1) : NULL;
}

static char *require_quote(const PrismLessonPart *paragraph, const char *code)
{
    for (unsigned i = 0; i < paragraph->phrases->len; i++) {
        const PrismPhrase *phrase = &g_array_index(paragraph->phrases, PrismPhrase, i);
        if (phrase->style & PRISM_PHRASE_CODE && g_str_equal(phrase->text, code))
            return NULL;
    }
    return g_strdup_printf(_("the paragraph does not quote “%s”"), code);
}

static char *check_result(const PrismLessonPart *paragraph, const PrismClaim *claim, const PrismProgram *program,
                          const PrismMarkOptions *options)
{
    PrismArgument stated;
    if (!prism_argument_parse(claim->result, &stated, NULL))
        return g_strdup_printf(_("“%s” is no whole number"), claim->result);
    g_autofree char *words = prism_lesson_part_words(paragraph);
    g_auto(GStrv) pieces = g_strsplit(words, "−", -1);
    g_autofree char *prose = g_strjoinv("-", pieces);
    g_autofree char *escaped = g_regex_escape_string(claim->result, -1);
    g_autofree char *pattern = g_strdup_printf("(?<![-\\w])%s\\b", escaped);
    if (!g_regex_match_simple(pattern, prose, 0, 0))
        return g_strdup_printf(_("the paragraph does not state the result %s"), claim->result);
    g_autoptr(PrismRunResult) result = marker_run(program, NULL, 0, options);
    if (!prism_run_has_value(result))
        return g_strdup(result->message);
    return marker_has_value(result, stated.value)
               ? NULL
               : g_strdup_printf(_("The result is %lld, not %lld."), (long long)result->value, (long long)stated.value);
}

/* Adds the line's bytes to `known`. */
static char *check_line(const PrismLessonPart *paragraph, const PrismClaim *claim, const PrismProgram *program,
                        const char *statement, GString *known)
{
    unsigned line = prism_statement_find(program, statement, NULL);
    const uint8_t *bytes = line == PRISM_NO_LINE ? NULL : prism_program_line_bytes(program, line);
    if (!bytes)
        return g_strdup_printf(_("the program has no line “%s” with bytes"), statement);
    g_autofree char *hex = prism_hex(bytes, MIN(program->lines[line].size, MOST_COMPARED_BYTES), FALSE);
    g_string_append_printf(known, "%s%s", known->len ? ", " : "", hex);
    if (!claim->quotes_form && !claim->quotes_recipe)
        return NULL;
    g_autoptr(GPtrArray) all = prism_document_explain(program, line, program->syntax, 1);
    const PrismExplanation *explanation = all->len ? all->pdata[0] : NULL;
    if (!explanation)
        return g_strdup_printf(_("“%s” is no instruction"), statement);
    char *failure = claim->quotes_form ? require_quote(paragraph, explanation->form) : NULL;
    return failure || !claim->quotes_recipe ? failure : require_quote(paragraph, explanation->notation);
}

static char *check_claim(const PrismLesson *lesson, const PrismLessonPart *paragraph, const PrismClaim *claim,
                         const PrismMarkOptions *options, GString *known)
{
    g_autoptr(PrismProgram) program = marker_assemble(lesson, claim->program, options);
    const PrismDiagnostic *error = program ? marker_first_error(program) : NULL;
    char *failure = NULL;
    if (!program)
        failure = g_strdup(_("Assembling this took too long."));
    else if (error && !claim->is_refused)
        failure = g_strdup_printf(_("The program has an error: %s"), error->message);
    else if (!error && claim->is_refused)
        failure = g_strdup(_("the program is not refused"));
    for (unsigned i = 1; !failure && i < claim->quoted->len; i += 2)
        failure = require_quote(paragraph, claim->quoted->pdata[i]);
    for (unsigned i = 0; !failure && i < claim->statements->len; i++)
        failure = check_line(paragraph, claim, program, claim->statements->pdata[i], known);
    return failure || !claim->result ? failure : check_result(paragraph, claim, program, options);
}

static bool is_change(const PrismLessonPart *paragraph, const char *code)
{
    for (unsigned i = 0; i < paragraph->claims->len; i++) {
        const PrismClaim *claim = paragraph->claims->pdata[i];
        if (g_ptr_array_find_with_equal_func(claim->quoted, code, g_str_equal, NULL))
            return true;
    }
    return false;
}

char *prism_claims_check(const PrismLesson *lesson, const PrismLessonPart *paragraph, const PrismMarkOptions *options)
{
    g_autoptr(GString) known = g_string_new(NULL);
    char *failure = NULL;
    for (unsigned i = 0; !failure && i < paragraph->claims->len; i++)
        failure = check_claim(lesson, paragraph, paragraph->claims->pdata[i], options, known);
    for (unsigned i = 0; !failure && i < paragraph->phrases->len; i++) {
        const PrismPhrase *phrase = &g_array_index(paragraph->phrases, PrismPhrase, i);
        g_autofree char *stated = prism_phrase_stated_bytes(phrase);
        if (stated && !is_change(paragraph, phrase->text) && !strstr(known->str, stated))
            failure =
                g_strdup_printf(_("the bytes “%s” are in no line that the check names (%s)"), phrase->text, known->str);
    }
    return failure;
}
