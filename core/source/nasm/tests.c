/* The %if family: (%if | %elif) ["n"] test. */
#include "source/nasm/nasm.h"

typedef bool Test(Nasm *nasm, Text rest, bool *holds);

static bool test_value(Nasm *nasm, Text rest, bool *holds)
{
    int64_t value = 0;
    bool is_known = source_evaluate(nasm->source, rest, &value);
    *holds = value != 0;
    return is_known;
}

static bool test_defined(Nasm *nasm, Text rest, bool *holds)
{
    do {
        Text name;
        if (!nasm_name(nasm, &rest, &name))
            return false;
        *holds |= nasm_is_defined(nasm, name);
    } while (nasm_without_comment(rest).length);
    return true;
}

static bool test_context(Nasm *nasm, Text rest, bool *holds)
{
    GArray *contexts = nasm->contexts;
    for (Token name; contexts->len > 0 && (name = nasm_word(&rest)).kind != TOKEN_END;)
        *holds |= text_equal(name.text, g_array_index(contexts, Context, contexts->len - 1).name, true);
    return true;
}

/* Strings are alike whatever their quotes. */
static Text comparable(Token token)
{
    bool has_quotes = token.kind == TOKEN_STRING && token.text.length >= 2;
    return (Text){token.text.at + has_quotes, token.text.length - 2 * has_quotes};
}

static bool compare(Nasm *nasm, Text rest, bool ignores_case, bool *holds)
{
    Text right = rest;
    while (!nasm_take(&right, ',')) {
        if (nasm_word(&right).kind == TOKEN_END)
            return source_fail(nasm->source, _("expected a comma"));
    }
    Text left = text_between(rest.at, right.at - 1);
    if (text_trim(right).length == 0) /* to NASM, nothing is not even like nothing */
        return true;
    Token a, b;
    do {
        a = nasm_word(&left);
        b = nasm_word(&right);
        *holds = a.kind == b.kind && text_equal(comparable(a), comparable(b), ignores_case);
    } while (*holds && a.kind != TOKEN_END);
    return true;
}

static bool test_identical(Nasm *nasm, Text rest, bool *holds)
{
    return compare(nasm, rest, false, holds);
}

static bool test_alike(Nasm *nasm, Text rest, bool *holds)
{
    return compare(nasm, rest, true, holds);
}

static bool test_name(Nasm *nasm, Text rest, bool *holds)
{
    *holds = nasm_word(&rest).kind == TOKEN_NAME;
    return true;
}

static bool test_number(Nasm *nasm, Text rest, bool *holds)
{
    while (nasm_take(&rest, '-') || nasm_take(&rest, '+'))
        continue;
    Token token = nasm_word(&rest);
    *holds = token.kind == TOKEN_NUMBER && !memchr(token.text.at, '.', token.text.length);
    return true;
}

static bool test_string(Nasm *nasm, Text rest, bool *holds)
{
    *holds = nasm_word(&rest).kind == TOKEN_STRING;
    return true;
}

static bool test_empty(Nasm *nasm, Text rest, bool *holds)
{
    *holds = nasm_word(&rest).kind == TOKEN_END;
    return true;
}

static bool test_token(Nasm *nasm, Text rest, bool *holds)
{
    *holds = nasm_word(&rest).kind != TOKEN_END && text_trim(rest).length == 0;
    return true;
}

/* A program learns nothing of the environment of whoever opens it. */
static bool test_environment(Nasm *nasm, Text rest, bool *holds)
{
    return true;
}

typedef struct {
    const char *name;
    Test *test;
    bool expands;
} NasmTest;

static const NasmTest rows[] = {
    {"", test_value, true},        {"def", test_defined},       {"macro", nasm_has_macro},   {"ctx", test_context},
    {"idn", test_identical, true}, {"idni", test_alike, true},  {"id", test_name, true},     {"num", test_number, true},
    {"str", test_string, true},    {"empty", test_empty, true}, {"token", test_token, true}, {"env", test_environment},
};

static const NasmTest *find_row(Text name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        if (text_is(name, rows[i].name))
            return &rows[i];
    }
    return NULL;
}

static bool take_start(Text *text, const char *start)
{
    size_t length = strlen(start);
    if (text->length < length || !text_is((Text){text->at, length}, start))
        return false;
    *text = text_between(text->at + length, text_end(*text));
    return true;
}

static void make_test(Nasm *nasm, Text directive, Text name)
{
    PrismSource *source = nasm->source;
    bool is_negated = !find_row(name) && take_start(&name, "n");
    const NasmTest *row = find_row(name);
    if (!row) {
        source_fail(source, _("'%%%.*s' is not supported"), TEXT_ARGUMENTS(directive));
        source->setting.problems->lacks_definitions = true;
        return;
    }
    if (!nasm_fill_in(nasm))
        return;
    Text rest = source->text;
    nasm_word(&rest);
    g_autoptr(GString) expanded = g_string_new(NULL);
    bool holds = false;
    if ((!row->expands || nasm_expand(nasm, rest, expanded)) &&
        row->test(nasm, row->expands ? (Text){expanded->str, expanded->len} : rest, &holds))
        source_decide(source, holds != is_negated);
}

bool nasm_read_condition(Nasm *nasm, Text directive)
{
    PrismSource *source = nasm->source;
    Text name = directive;
    bool is_tested = false;
    if (text_is(name, "endif"))
        source_close_condition(source, "%endif");
    else if (text_is(name, "else"))
        source_last_branch(source, "%else");
    else if (take_start(&name, "if"))
        is_tested = source_open_condition(source);
    else if (take_start(&name, "elif"))
        is_tested = source_next_branch(source, "%elif");
    else
        return false;
    if (is_tested)
        make_test(nasm, directive, name);
    return true;
}
