/* Each line is "OPTIONS => VALUE", "OPTIONS => "OUTPUT"", "at most N bytes" or "without MNEMONIC, …". */
#include "learn/lesson/blocks.h"

#include "codec/same.h"
#include "y86/instruction.h"

#include <glib/gi18n-lib.h>

#define MOST_TESTS 1000

typedef struct {
    PrismTask *task;
    bool are_hidden;
    GString *forbidden; /* as the teacher names them */
    GString *essence;
} Suite;

/* Outside straight quotes, curly ones would become part of the input, and \n a plain n. */
static bool needs_quotes(const char *at)
{
    gunichar character = g_utf8_get_char_validated(at, -1);
    return (character >= u'‘' && character <= u'‟') || (at[0] == '\\' && g_ascii_isalnum(at[1]));
}

/* The first arrow that no quotes hide, or something before it that needs them. */
static char *find_arrow(char *text)
{
    char quote = 0;
    for (char *at = text; *at; at++) {
        if (!quote && (g_str_has_prefix(at, "=>") || needs_quotes(at)))
            return at;
        if (*at == '\\' && quote != '\'' && at[1])
            at++;
        else if (*at == quote)
            quote = 0;
        else if (!quote && (*at == '\'' || *at == '"'))
            quote = *at;
    }
    return NULL;
}

/* It has the escapes of --input, and \" too. */
static GBytes *read_output(const char *text)
{
    g_autoptr(GString) inner = g_string_new(NULL);
    for (text++; *text && *text != '"'; text++) {
        if (*text == '\\' && text[1] && *++text != '"')
            g_string_append_c(inner, '\\');
        g_string_append_c(inner, *text);
    }
    return g_str_equal(text, "\"") ? prism_call_input(&(PrismCall){.input = inner->str}) : NULL;
}

static bool read_test(Manuscript *manuscript, char *text, PrismTaskTest *test)
{
    char *arrow = find_arrow(text);
    if (!arrow)
        return manuscript_complain(manuscript, test->line,
                                   _("a test is run options, => and a value or \"output\", such as --arg 3 => 9"));
    if (*arrow != '=')
        return manuscript_complain(manuscript, test->line, _("put text in straight quotes, as in --input '4\\n'"));
    *arrow = '\0';
    g_autoptr(GError) error = NULL;
    g_auto(PrismCall) own = {0};
    if (!prism_call_parse(&own, text, &error))
        return manuscript_complain(manuscript, test->line, "%s", error->message);
    prism_call_override(&test->call, &manuscript->call);
    prism_call_override(&test->call, &own);

    const char *expected = g_strstrip(arrow + 2);
    PrismArgument value = {0};
    if (*expected == '"' ? !(test->output = read_output(expected)) : !prism_argument_parse(expected, &value, NULL))
        return manuscript_complain(manuscript, test->line,
                                   _("after => comes one whole number, or the output in straight double quotes"));
    test->value = value.value;
    return true;
}

static void read_size(Manuscript *manuscript, unsigned line, char *text, PrismTask *task)
{
    char *unit;
    guint64 size = g_ascii_strtoull(text, &unit, 10);
    g_strchug(unit);
    if (size < 1 || size > G_MAXINT || (g_ascii_strcasecmp(unit, "bytes") && g_ascii_strcasecmp(unit, "byte")))
        manuscript_complain(manuscript, line, _("a limit reads like “at most 12 bytes”"));
    else
        task->most_bytes = size;
}

static void read_forbidden(Manuscript *manuscript, unsigned line, const char *text, Suite *suite)
{
    const PrismProgram *program = manuscript->lesson->program;
    bool is_y86 = program && program->architecture == PRISM_ARCHITECTURE_Y86;
    g_autofree char *lower = g_ascii_strdown(text, -1);
    g_auto(GStrv) names = g_strsplit(lower, ",", -1);
    if (!*text)
        manuscript_complain(manuscript, line, _("name the mnemonics, as in “without mul, imul”"));
    for (char **name = names; *name; name++) {
        if (!*g_strstrip(*name))
            continue;
        /* In "mul and imul", the word between is a mnemonic too. */
        if (strpbrk(*name, " \t")) {
            manuscript_complain(manuscript, line, _("name the mnemonics, as in “without mul, imul”"));
            return;
        }
        PrismMnemonic mnemonic = prism_mnemonic_find(*name, strlen(*name));
        if (is_y86 ? !prism_y86_is_mnemonic(*name) : !mnemonic) {
            manuscript_complain(manuscript, line, _("there is no mnemonic “%s”"), *name);
            continue;
        }
        const char *plain = is_y86 ? *name : prism_mnemonics[prism_plain_mnemonic(mnemonic)].name;
        if (!g_ptr_array_find_with_equal_func(suite->task->forbidden, plain, g_str_equal, NULL))
            g_ptr_array_add(suite->task->forbidden, g_strdup(plain));
        g_string_append_printf(suite->forbidden, "%s%s", suite->forbidden->len ? ", " : "", *name);
    }
}

static void read_line(Manuscript *manuscript, unsigned line, char *text, void *data)
{
    Suite *suite = data;
    char *size = suite->are_hidden ? NULL : manuscript_after(text, "at most");
    char *forbidden = suite->are_hidden ? NULL : manuscript_after(text, "without");
    if (!suite->are_hidden)
        g_string_append_printf(suite->essence, "%s\n", text);
    if (size) {
        read_size(manuscript, line, size, suite->task);
    } else if (forbidden) {
        read_forbidden(manuscript, line, forbidden, suite);
    } else if (suite->task->tests->len == MOST_TESTS) {
        manuscript_complain(manuscript, line, _("a task can have at most %d tests"), MOST_TESTS);
    } else {
        PrismTaskTest test = {line, g_strdup(text), .is_hidden = suite->are_hidden};
        if (read_test(manuscript, text, &test))
            g_array_append_val(suite->task->tests, test);
        else
            prism_task_test_clear(&test);
    }
}

static char *word_prompt(const Suite *suite)
{
    unsigned count = suite->task->tests->len, size = suite->task->most_bytes;
    GString *prompt = g_string_new(
        g_dngettext(GETTEXT_PACKAGE, "Make the program pass this test.", "Make the program pass these tests.", count));
    if (size)
        g_string_append_printf(
            g_string_append_c(prompt, ' '),
            g_dngettext(GETTEXT_PACKAGE, "It may take at most %u byte.", "It may take at most %u bytes.", size), size);
    if (suite->forbidden->len)
        g_string_append_printf(g_string_append_c(prompt, ' '), _("It may not use: %s."), suite->forbidden->str);
    return g_string_free(prompt, FALSE);
}

void blocks_read_tests(Manuscript *manuscript, unsigned first, const char *text)
{
    g_autoptr(PrismTask) task = prism_task_new(PRISM_TASK_PROGRAM, first - 1);
    g_autoptr(GString) forbidden = g_string_new(NULL);
    g_autoptr(GString) essence = g_string_new(NULL);
    Suite suite = {task, false, forbidden, essence};
    unsigned mistakes = manuscript->lesson->mistakes->len;
    manuscript_read_lines(manuscript, first, text, read_line, &suite);
    if (task->tests->len) {
        task->prompt = word_prompt(&suite);
        manuscript_add_task(manuscript, g_steal_pointer(&task), "test", essence->str);
    } else if (manuscript->lesson->mistakes->len == mistakes) {
        manuscript_complain(manuscript, first - 1, _("this block has no test, such as --arg 3 => 9"));
    }
}

void blocks_read_hidden_tests(Manuscript *manuscript, unsigned first, const char *text, PrismTask *task)
{
    manuscript_read_lines(manuscript, first, text, read_line, &(Suite){task, true});
}
