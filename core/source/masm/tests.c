/* Conditional assembly, and the errors that a text raises itself. Both have the same tests. */
#include "source/masm/masm.h"

#include "isa/register.h"

typedef enum {
    TEST_NUMBER,
    TEST_BLANK,
    TEST_DEFINED,
    TEST_SAME,
    TEST_SAME_IN_ANY_CASE,
    TEST_ALWAYS,
} TestKind;

typedef struct {
    const char *ending; /* after `if`, `elseif` or `.err` */
    TestKind kind;
    bool is_reversed;
} MasmTest;

/* MASM 6 has one pass, and takes `if1` and `if2` both as true. */
static const MasmTest tests[] = {
    {"", TEST_NUMBER},
    {"nz", TEST_NUMBER},
    {"e", TEST_NUMBER, true},
    {"b", TEST_BLANK},
    {"nb", TEST_BLANK, true},
    {"def", TEST_DEFINED},
    {"ndef", TEST_DEFINED, true},
    {"idn", TEST_SAME},
    {"dif", TEST_SAME, true},
    {"idni", TEST_SAME_IN_ANY_CASE},
    {"difi", TEST_SAME_IN_ANY_CASE, true},
    {"1", TEST_ALWAYS},
    {"2", TEST_ALWAYS},
};

static const MasmTest *find_test(Text word, const char *start)
{
    size_t length = strlen(start);
    if (word.length < length || g_ascii_strncasecmp(word.at, start, length) != 0)
        return NULL;
    for (const MasmTest *test = tests; test < tests + G_N_ELEMENTS(tests); test++) {
        if (text_is(text_between(word.at + length, text_end(word)), test->ending))
            return test;
    }
    return NULL;
}

static bool is_defined(PrismSource *source, Text name)
{
    const PrismSourceHost *host = &source->setting.host;
    return name.length &&
           (name_table_find(masm_macros(source)->texts, name) || name_table_find(masm_macros(source)->macros, name) ||
            prism_register_find(name.at, name.length) || masm_is_any(name, "@version @wordsize @line @filename") ||
            host->is_defined(host->data, name.at, name.length));
}

/* Takes the test's operands from `rest`. Returns false after an error. */
static bool make_test(PrismSource *source, const MasmTest *test, Text *rest, bool *holds)
{
    g_autoptr(GString) first = g_string_new(NULL);
    g_autoptr(GString) second = g_string_new(NULL);
    int64_t number = 1;
    switch (test->kind) {
    case TEST_NUMBER:
        if (!masm_evaluate(source, masm_take_item(rest), &number))
            return false;
        break;
    case TEST_BLANK:
        if (!masm_append_text(source, masm_take_item(rest), first))
            return false;
        number = text_trim(text_of_string(first)).length == 0;
        break;
    case TEST_DEFINED: number = is_defined(source, masm_take_item(rest)); break;
    case TEST_SAME:
    case TEST_SAME_IN_ANY_CASE:
        if (!masm_append_text(source, masm_take_item(rest), first) ||
            !masm_append_text(source, masm_take_item(rest), second))
            return false;
        number = text_equal(text_of_string(first), text_of_string(second), test->kind == TEST_SAME_IN_ANY_CASE);
        break;
    case TEST_ALWAYS: break;
    }
    *holds = (number != 0) != test->is_reversed;
    return true;
}

static void raise_error(PrismSource *source, Text word, const MasmTest *test, Text rest)
{
    bool holds = true;
    if (source->is_skipping || (*test->ending && !make_test(source, test, &rest, &holds)) || !holds)
        return;
    g_autoptr(GString) message = g_string_new(NULL);
    masm_append_literal(message, rest);
    if (message->len)
        source_fail(source, "%s", message->str);
    else
        source_fail(source, _("the text asks for an error here, with '%.*s'"), TEXT_ARGUMENTS(word));
}

/* Calls the functions in a test's operands, and finds those again. */
static bool call_functions(PrismSource *source, const MasmTest *test, Text *operands)
{
    if (!masm_expand_line(source, operands->at, test->kind == TEST_NUMBER ? 0 : EXPAND_AS_LITERALS))
        return false;
    *operands = masm_without_comment(source->text);
    masm_take_word(operands);
    return true;
}

bool masm_read_test(PrismSource *source, Text word, Text operands)
{
    const MasmTest *test;
    bool holds;
    if ((test = find_test(word, "if"))) {
        if ((source->is_skipping || call_functions(source, test, &operands)) && source_open_condition(source) &&
            make_test(source, test, &operands, &holds))
            source_decide(source, holds);
    } else if ((test = find_test(word, "elseif"))) {
        if (source_next_branch(source, "elseif") && make_test(source, test, &operands, &holds))
            source_decide(source, holds);
    } else if ((test = find_test(word, ".err"))) {
        raise_error(source, word, test, operands);
    } else if (text_is(word, "else")) {
        source_last_branch(source, "else");
    } else if (text_is(word, "endif")) {
        source_close_condition(source, "endif");
    } else {
        return false;
    }
    return true;
}
