/* Takes a line through the steps, and reads the directives that need no file of their own. */
#include "source/nasm/nasm.h"

static int nesting_of_repetitions(PrismSource *source, Text line)
{
    Text word = nasm_word(&line).text;
    return text_is(word, "%rep") - text_is(word, "%endrep");
}

static bool read_rep(Nasm *nasm, Text rest, int variant)
{
    int64_t count = 0;
    Text after = rest;
    if (!nasm_evaluate(nasm, text_is(nasm_word(&after).text, ".nolist") ? after : rest, &count))
        count = 0;
    else if (count < 0)
        source_warn(nasm->source, _("this count is %lld, so nothing is repeated"), (long long)count);
    GArray *body = source_collect(nasm->source, nesting_of_repetitions, "%endrep");
    return body && source_repeat(nasm->source, "%rep", body, count);
}

static bool read_exit(Nasm *nasm, Text rest, int kind)
{
    const Frame *frame = source_find_frame(nasm->source, kind);
    if (!frame)
        return source_fail(nasm->source, _("there is no such block here to leave"));
    source_leave(nasm->source, frame);
    return true;
}

static bool refuse_end(Nasm *nasm, Text rest, int variant)
{
    return source_fail(nasm->source, _("there is no such block here to close"));
}

static bool read_include(Nasm *nasm, Text rest, int variant)
{
    g_autoptr(GString) expanded = g_string_new(NULL);
    if (!nasm_expand(nasm, rest, expanded))
        return false;
    Text name = text_trim((Text){expanded->str, expanded->len});
    if (nasm_word(&(Text){name.at, name.length}).kind != TOKEN_STRING || name.length < 2 ||
        *name.at != text_end(name)[-1]) {
        source_fail(nasm->source, _("expected a file's name in quotes"));
        nasm->source->setting.problems->lacks_definitions = true;
        return false;
    }
    g_autofree char *path = g_strndup(name.at + 1, name.length - 2);
    return source_include(nasm->source, path, PRISM_INCLUDE_SOURCE);
}

enum {
    SAYS_WARNING,
    SAYS_ERROR,
    SAYS_FATAL,
};

static bool read_message(Nasm *nasm, Text rest, int variant)
{
    g_autoptr(GString) expanded = g_string_new(NULL);
    if (!nasm_expand(nasm, rest, expanded))
        return false;
    Text message = text_trim((Text){expanded->str, expanded->len});
    Text after = message;
    if (nasm_word(&after).kind == TOKEN_STRING && !after.length && message.length >= 2)
        message = (Text){message.at + 1, message.length - 2};
    if (variant == SAYS_WARNING)
        source_warn(nasm->source, "%.*s", (int)message.length, message.at);
    else
        (variant == SAYS_FATAL ? source_give_up : source_fail)(nasm->source, "%.*s", (int)message.length, message.at);
    return true;
}

/* A directive without a reader changes no byte. */
static const struct {
    const char *name;
    NasmDirective *read;
    int variant;
} directives[] = {
    {"define", nasm_read_define},
    {"assign", nasm_read_assign},
    {"rotate", nasm_read_rotate},
    {"rep", read_rep},
    {"idefine", nasm_read_define, IGNORES_CASE},
    {"xdefine", nasm_read_define, EXPANDS},
    {"ixdefine", nasm_read_define, IGNORES_CASE | EXPANDS},
    {"iassign", nasm_read_assign, IGNORES_CASE},
    {"undef", nasm_read_undef},
    {"macro", nasm_read_macro},
    {"imacro", nasm_read_macro, IGNORES_CASE},
    {"unmacro", nasm_read_unmacro},
    {"unimacro", nasm_read_unmacro},
    {"exitmacro", read_exit, PRISM_ORIGIN_MACRO},
    {"exitrep", read_exit, PRISM_ORIGIN_REPEAT},
    {"endmacro", refuse_end},
    {"endm", refuse_end},
    {"endrep", refuse_end},
    {"push", nasm_read_push},
    {"pop", nasm_read_pop},
    {"repl", nasm_read_repl},
    {"defstr", nasm_read_defstr},
    {"idefstr", nasm_read_defstr, IGNORES_CASE},
    {"deftok", nasm_read_deftok},
    {"ideftok", nasm_read_deftok, IGNORES_CASE},
    {"strlen", nasm_read_strlen},
    {"strcat", nasm_read_strcat},
    {"substr", nasm_read_substr},
    {"stacksize", nasm_read_stacksize},
    {"arg", nasm_read_variables, false},
    {"local", nasm_read_variables, true},
    {"use", nasm_read_use},
    {"include", read_include},
    {"warning", read_message, SAYS_WARNING},
    {"error", read_message, SAYS_ERROR},
    {"fatal", read_message, SAYS_FATAL},
    {"depend"},
    {"line"},
    {"pragma"},
};

static void read_directive(Nasm *nasm, Text name, Text rest)
{
    for (size_t i = 0; i < G_N_ELEMENTS(directives); i++) {
        if (!text_is(name, directives[i].name))
            continue;
        if (directives[i].read)
            directives[i].read(nasm, rest, directives[i].variant);
        return;
    }
    source_fail(nasm->source, _("'%%%.*s' is not supported"), TEXT_ARGUMENTS(name));
    nasm->source->setting.problems->lacks_definitions = true;
}

/* The name of the directive that `rest` starts with, without its %; or nothing. */
static Text take_directive(Text *rest)
{
    Token first = nasm_word(rest);
    bool is_directive = first.kind == TOKEN_PERCENT && g_ascii_isalpha(first.text.at[1]);
    return is_directive ? (Text){first.text.at + 1, first.text.length - 1} : (Text){0};
}

static bool expand_line(Nasm *nasm)
{
    PrismSource *source = nasm->source;
    GString *out = g_string_truncate(nasm->scratch, 0);
    if (!nasm_expand(nasm, source->text, out))
        return false;
    Text rest = text_between(source->text.at + MIN(out->len, source->text.length), text_end(source->text));
    bool is_same = out->len <= source->text.length && memcmp(out->str, source->text.at, out->len) == 0 &&
                   nasm_token(&rest).kind == TOKEN_END;
    return is_same || source_rewrite(source, out->str, out->len);
}

/* Only the form without brackets counts, so that a macro can leave the section and come back with __?SECT?__. */
static void note_section(Nasm *nasm)
{
    Text rest = text_trim(nasm->source->text);
    if (rest.length < 8 || (rest.at[1] | 0x20) != 'e')
        return;
    Text word = nasm_word(&rest).text;
    if (text_is(word, "section") || text_is(word, "segment"))
        nasm->section = nasm_without_comment(nasm->source->text);
}

static bool read_line(PrismSource *source)
{
    Nasm *nasm = source->state;
    bool has_percent = memchr(source->text.at, '%', source->text.length);
    if (has_percent) {
        Text rest = source->text;
        Text name = take_directive(&rest);
        if ((name.length && nasm_read_condition(nasm, name)) || source->is_skipping || !nasm_fill_in(nasm))
            return false;
        rest = source->text;
        name = take_directive(&rest);
        if (name.length) {
            read_directive(nasm, name, rest);
            return false;
        }
    }
    if (source->is_skipping)
        return false;
    bool may_have_define =
        has_percent || !name_table_is_empty(nasm->defines) || memchr(source->text.at, '_', source->text.length);
    if ((may_have_define && !expand_line(nasm)) || (!name_table_is_empty(nasm->macros) && nasm_call(nasm)))
        return false;
    note_section(nasm);
    return true;
}

/* NASM joins lines before it looks for comments. */
static int continues(PrismSource *source, Text line, Text next)
{
    if (source_continues_after_backslash(source, line, next) < 0 && nasm_without_comment(next).length)
        source_warn(source, _("this comment ends in a backslash, so the next line is part of it"));
    return line.length - 1;
}

static void *start(PrismSource *source)
{
    Nasm *nasm = g_new(Nasm, 1);
    *nasm = (Nasm){source,
                   nasm_new_defines(),
                   name_table_new(NULL),
                   nasm_new_macro_list(),
                   g_array_new(FALSE, FALSE, sizeof(Context)),
                   .section = text_of("section .text"),
                   .scratch = g_string_new(NULL)};
    const GPtrArray *definitions = source->setting.definitions;
    for (unsigned i = 0; i < definitions->len; i++) {
        const char *name = definitions->pdata[i];
        const char *equals = strchrnul(name, '=');
        nasm_define(nasm, text_between(name, equals), text_of(*equals ? equals + 1 : ""), false);
    }
    return nasm;
}

static void finish(void *state)
{
    Nasm *nasm = state;
    name_table_free(nasm->defines);
    name_table_free(nasm->macros);
    g_ptr_array_unref(nasm->all_macros);
    g_array_unref(nasm->contexts);
    g_string_free(nasm->scratch, TRUE);
    g_free(nasm);
}

const Preprocessor nasm_preprocessor = {start, finish, continues, read_line};
