/* Finds out what each line is. */
#include "source/masm/masm.h"

#include "isa/form.h"

typedef enum {
    LINE_IS_DONE,
    LINE_IS_PASSED,   /* on to the assembler */
    LINE_HAS_CHANGED, /* and must be read again */
} Outcome;

/* `comment !` runs to the end of the line that has the next `!`. */
static void skip_comment(PrismSource *source, Text rest)
{
    if (!rest.length) {
        source_fail(source, _("expected the character that starts and ends the comment"));
        return;
    }
    unsigned opener = source_line(source);
    char mark = *rest.at;
    masm_macros(source)->in_comment = true;
    for (rest = (Text){rest.at + 1, rest.length - 1}; !memchr(rest.at, mark, rest.length);) {
        if (!source_fetch(source)) {
            prism_problems_say(source->setting.problems, opener, PRISM_SEVERITY_ERROR, "%s",
                               _("this comment is never closed"));
            break;
        }
        source_flag_line(source, PRISM_LINE_IN_COMMENT);
        rest = source->text;
    }
    masm_macros(source)->in_comment = false;
}

static void include(PrismSource *source, Text name)
{
    if (name.length > 2 && strchr("\"'<", *name.at))
        name = (Text){name.at + 1, name.length - 2};
    g_autofree char *path = g_strndup(name.at, name.length);
    source_include(source, path, PRISM_INCLUDE_SOURCE_NEARBY);
}

/* What follows so many words of the current line, once that has been expanded. */
static bool expand_operands(PrismSource *source, Text *operands, Expansion how)
{
    size_t start = operands->at - source->text.at;
    if (!masm_expand_line(source, operands->at, how))
        return false;
    const char *end = text_end(masm_without_comment(source->text));
    *operands = text_trim(text_between(source->text.at + start, MAX(source->text.at + start, end)));
    return true;
}

static Outcome read_equate(PrismSource *source, Text name, Text value)
{
    if (!(value.length && *value.at == '<') && !expand_operands(source, &value, EXPAND_NAMES))
        return LINE_IS_DONE;
    if (!masm_is_text(source, name, value))
        return LINE_IS_PASSED;
    g_autoptr(GString) text = g_string_new(NULL);
    if (value.length && *value.at == '<')
        masm_append_literal(text, value);
    else
        text_append(text, value);
    masm_set_text(source, name, text_of_string(text));
    return LINE_IS_DONE;
}

/* A line that starts with a word of the preprocessor's, or else LINE_IS_PASSED. */
static Outcome read_directive(PrismSource *source, Text word, Text operands)
{
    if (masm_is_any(word, MASM_REPEATERS)) {
        if (text_is(word, "while") ||
            expand_operands(source, &operands, masm_is_any(word, "rept repeat") ? 0 : EXPAND_AS_LITERALS))
            masm_repeat(source, word, operands);
    } else if (text_is(word, "exitm")) {
        return expand_operands(source, &operands, EXPAND_AS_LITERALS) && masm_exit_macro(source, operands)
                   ? LINE_HAS_CHANGED
                   : LINE_IS_DONE;
    } else if (text_is(word, "macro") && operands.length) { /* TASM's ideal mode */
        Text name = masm_take_word(&operands);
        masm_define_macro(source, name, operands);
    } else if (text_is(word, "include")) {
        include(source, operands);
    } else if (text_is(word, "goto") && source->origin.kind != PRISM_ORIGIN_FILE) {
        masm_go_to(source, operands);
    } else if (text_is(word, "purge")) {
        while (operands.length)
            name_table_set(masm_macros(source)->macros, masm_take_item(&operands), NULL);
    } else if (text_is(word, "echo")) {
        prism_problems_say(source->setting.problems, source_line(source), PRISM_SEVERITY_NOTE, "%.*s",
                           TEXT_ARGUMENTS(operands));
    } else if (text_is(word, "endm")) {
        source_fail(source, _("'%s' stands outside any macro"), "endm");
    } else if (!masm_is_any(word, "title subtitle subttl includelib")) {
        return LINE_IS_PASSED;
    }
    return LINE_IS_DONE;
}

/* Calls the macro that the line names after any label. */
static bool call_macro(PrismSource *source, Text line)
{
    Text rest = line;
    Text name = masm_take_word(&rest);
    Text label = {line.at};
    if (masm_take(&rest, ':')) {
        masm_take(&rest, ':');
        label = text_trim(text_between(line.at, rest.at));
        name = masm_take_word(&rest);
    }
    const Macro *macro = name_table_find(masm_macros(source)->macros, name);
    if (!macro || (masm_is_function(macro) && rest.length && *rest.at == '('))
        return false;
    if (expand_operands(source, &rest, EXPAND_AS_LITERALS))
        masm_call(source, macro, label, rest);
    return true;
}

/* % at the start of a line has equates replaced where they otherwise would not be. */
static Outcome read_after_percent(PrismSource *source, Text rest)
{
    Text after = rest;
    if (text_is(masm_take_word(&after), "out"))
        return read_directive(source, text_of("echo"), after);
    if (!source->is_skipping && !expand_operands(source, &rest, EXPAND_NAMES | EXPAND_EVERYWHERE))
        return LINE_IS_DONE;
    return source_rewrite(source, rest.at, rest.length) ? LINE_HAS_CHANGED : LINE_IS_DONE;
}

static Outcome expand_names(PrismSource *source)
{
    const char *before = source->text.at;
    if (!masm_expand_line(source, source->text.at, EXPAND_NAMES))
        return LINE_IS_DONE;
    return source->text.at == before ? LINE_IS_PASSED : LINE_HAS_CHANGED;
}

/* Most lines are a mnemonic and then a register or a size, which leaves no room for a word of ours. */
static bool is_plain_instruction(PrismSource *source, Text first, Text second)
{
    return !source->is_skipping && second.length && prism_mnemonic_find(first.at, first.length) &&
           (prism_register_find(second.at, second.length) || masm_is_any(second, "byte word dword qword")) &&
           !name_table_find(masm_macros(source)->macros, first);
}

static Outcome read_statement(PrismSource *source)
{
    Text line = masm_without_comment(source->text);
    Text rest = line;
    if (masm_take(&rest, '%'))
        return read_after_percent(source, rest);
    Text first = masm_take_word(&rest);
    Text operands = rest;
    Text second = masm_take_word(&operands);
    if (is_plain_instruction(source, first, second))
        return expand_names(source);
    bool is_name = (rest.length && *rest.at == ':') || masm_is_any(second, "db dw dd byte word dword proc endp");
    if (text_is(first, "comment") && !is_name) {
        skip_comment(source, text_trim(text_between(text_end(first), text_end(source->text))));
        return LINE_IS_DONE;
    }
    if ((!is_name && masm_read_test(source, first, rest)) || source->is_skipping ||
        (line.length && *line.at == ':' && source->origin.kind != PRISM_ORIGIN_FILE))
        return LINE_IS_DONE;

    if (first.length && text_is(second, "macro") && !masm_is_any(first, "title echo")) {
        masm_define_macro(source, first, operands);
        return LINE_IS_DONE;
    }
    if (first.length && text_is(second, "equ"))
        return read_equate(source, first, operands);
    /* In `print substr` and `mov instr, 1`, the second word is somebody's variable. */
    if (first.length && masm_is_any(second, "textequ catstr substr instr sizestr") &&
        (operands.length ? !strchr(",[+-", *operands.at) : text_is(second, "textequ"))) {
        if (expand_operands(source, &operands, EXPAND_AS_LITERALS))
            masm_define_text(source, first, second, operands);
        return LINE_IS_DONE;
    }
    if (call_macro(source, line))
        return LINE_IS_DONE;
    Outcome outcome = is_name ? LINE_IS_PASSED : read_directive(source, first, rest);
    return outcome == LINE_IS_PASSED ? expand_names(source) : outcome;
}

static bool read_line(PrismSource *source)
{
    if (source->origin.kind == PRISM_ORIGIN_REWRITE)
        return true;
    Outcome outcome = masm_test_loop(source) ? LINE_IS_DONE : LINE_HAS_CHANGED;
    for (unsigned round = 0; outcome == LINE_HAS_CHANGED; round++) {
        if (round > PRISM_MAX_NESTING)
            return source_give_up(source, _("macros are nested more than %d deep"), PRISM_MAX_NESTING);
        outcome = read_statement(source);
    }
    return outcome == LINE_IS_PASSED;
}

static void *start(PrismSource *source)
{
    MasmMacros *state = g_new(MasmMacros, 1);
    *state = (MasmMacros){name_table_new(masm_free_macro), name_table_new(g_free)};
    source->state = state;
    const GPtrArray *definitions = source->setting.definitions;
    for (unsigned i = 0; i < definitions->len; i++) {
        const char *definition = definitions->pdata[i];
        const char *equals = strchrnul(definition, '=');
        masm_set_text(source, text_between(definition, equals), text_of(equals + (*equals == '=')));
    }
    return state;
}

static void finish(void *data)
{
    MasmMacros *state = data;
    name_table_free(state->macros);
    name_table_free(state->texts);
    g_free(state);
}

const Preprocessor masm_preprocessor = {start, finish, masm_continues, read_line};
