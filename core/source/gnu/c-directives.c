/* The C preprocessor's lines. It has read a whole file before GNU as sees any, so its conditions are apart from those
 * of GNU as, and it also works in the body of a macro. */
#include "source/gnu/c-signs.h"
#include "source/gnu/c.h"

typedef enum {
    USE_NEVER,  /* a .s file */
    USE_UNSURE, /* a text without a telling name, until a line looks like a directive */
    USE_SHOWN,
    USE_ALWAYS, /* a .S file */
} Use;

typedef struct {
    unsigned line;
    bool is_taking, has_taken, has_else;
} CCondition;

struct CPreprocessor {
    PrismSource *source;
    Use use;
    CDefines defines;
    GArray *conditions;
    GHashTable *once; /* the paths of files with #pragma once */
    bool is_collecting;
    bool has_warned;
};

static Use use_for(const char *path)
{
    if (path && (g_str_has_suffix(path, ".S") || g_str_has_suffix(path, ".sx")))
        return USE_ALWAYS;
    return path && g_str_has_suffix(path, ".s") ? USE_NEVER : USE_UNSURE;
}

CPreprocessor *c_preprocessor_new(PrismSource *source)
{
    const Frame *frame = source_find_frame(source, PRISM_ORIGIN_FILE);
    CPreprocessor *c = g_new(CPreprocessor, 1);
    *c = (CPreprocessor){source, use_for(prism_lines_file(source->setting.lines, frame->file)->path),
                         .conditions = g_array_new(FALSE, FALSE, sizeof(CCondition)),
                         g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    c_defines_init(&c->defines, source);
    const GPtrArray *definitions = source->setting.definitions;
    for (unsigned i = 0; i < definitions->len; i++) {
        const char *name = definitions->pdata[i];
        const char *equals = strchrnul(name, '=');
        g_autofree char *definition =
            g_strdup_printf("%.*s %s", (int)(equals - name), name, *equals ? equals + 1 : "1");
        c_define(&c->defines, source_keep(source, definition, strlen(definition)));
    }
    return c;
}

void c_preprocessor_free(CPreprocessor *c)
{
    if (c->conditions->len && !c->source->setting.problems->lacks_definitions) {
        prism_problems_say(c->source->setting.problems, g_array_index(c->conditions, CCondition, 0).line,
                           PRISM_SEVERITY_ERROR, "%s", _("this condition is never closed"));
        c->source->setting.problems->lacks_definitions = true;
    }
    c_defines_clear(&c->defines);
    g_array_unref(c->conditions);
    g_hash_table_unref(c->once);
    g_free(c);
}

bool c_preprocessor_is_certain(const CPreprocessor *c)
{
    return c->use == USE_ALWAYS;
}

void c_preprocessor_pass_over_file(CPreprocessor *c)
{
    source_find_frame(c->source, PRISM_ORIGIN_INCLUDE)->data = c;
}

static bool sees_line(const CPreprocessor *c)
{
    PrismOriginKind kind = c->source->origin.kind;
    return kind == PRISM_ORIGIN_FILE || (kind == PRISM_ORIGIN_INCLUDE && !source_find_frame(c->source, kind)->data);
}

static bool shows_directive(const CPreprocessor *c)
{
    return c_signs_show_directive(c->source->text.at, c->source->text.length);
}

bool c_preprocessor_continues(const CPreprocessor *c)
{
    /* While lines are joined, the source's text is the first of them. */
    return sees_line(c) && (c->use >= USE_SHOWN || (c->use == USE_UNSURE && shows_directive(c)));
}

static CCondition *last_condition(const CPreprocessor *c)
{
    return c->conditions->len ? &g_array_index(c->conditions, CCondition, c->conditions->len - 1) : NULL;
}

static bool is_skipping(const CPreprocessor *c)
{
    return c->conditions->len && !last_condition(c)->is_taking;
}

typedef enum {
    TEST_VALUE,
    TEST_DEFINED,
    TEST_UNDEFINED,
    TEST_NOTHING,
} CTest;

static bool make_test(CPreprocessor *c, Text rest, CTest test, bool *holds)
{
    if (test == TEST_VALUE)
        return c_evaluate(&c->defines, rest, holds);
    CToken name = c_word(&rest);
    *holds =
        test == TEST_NOTHING || (name.kind == C_NAME && c_is_defined(&c->defines, name.text) == (test == TEST_DEFINED));
    return test == TEST_NOTHING || name.kind == C_NAME || source_fail(c->source, _("expected a name"));
}

static bool read_branch(CPreprocessor *c, Text rest, int test)
{
    CCondition *condition = last_condition(c);
    const char *name = test == TEST_NOTHING ? "#else" : "#elif";
    if (!condition)
        return source_fail(c->source, _("'%s' has no condition to belong to"), name);
    if (condition->has_else)
        return source_fail(c->source, _("'%s' comes after the last branch of its condition, so it is never taken"),
                           name);
    bool holds = false;
    bool is_valid = condition->has_taken || make_test(c, rest, test, &holds);
    *condition = (CCondition){condition->line, holds && is_valid, condition->has_taken || holds || !is_valid,
                              test == TEST_NOTHING};
    return is_valid;
}

static bool read_if(CPreprocessor *c, Text rest, int test)
{
    CCondition condition = {source_line(c->source), .has_taken = is_skipping(c)};
    g_array_append_val(c->conditions, condition);
    return read_branch(c, rest, test);
}

static bool read_endif(CPreprocessor *c, Text rest, int variant)
{
    return c->conditions->len ? g_array_set_size(c->conditions, c->conditions->len - 1) != NULL
                              : source_fail(c->source, _("'%s' has no condition to belong to"), "#endif");
}

static bool read_define(CPreprocessor *c, Text rest, int variant)
{
    return c_define(&c->defines, rest);
}

static bool read_undef(CPreprocessor *c, Text rest, int variant)
{
    CToken name = c_word(&rest);
    c_undefine(&c->defines, name.text);
    return name.kind == C_NAME || source_fail(c->source, _("expected a name"));
}

static char *identify_file(const CPreprocessor *c, unsigned file)
{
    const char *path = prism_lines_file(c->source->setting.lines, file)->path;
    return g_canonicalize_filename(path ? path : "", "/");
}

/* The system's own headers are not read. Those that number Linux's calls are built in. */
static bool read_include(CPreprocessor *c, Text rest, int variant)
{
    static const char *const system_calls[] = {
        "sys/syscall.h", "syscall.h", "asm/unistd.h", "linux/unistd.h", "asm/unistd_32.h", "asm/unistd_64.h", NULL};
    PrismSource *source = c->source;
    Text after = rest;
    if (c_word(&after).kind == C_NAME && !c_expand(&c->defines, &rest, C_EXPAND_DIRECTIVE))
        return false;
    char closer = c_take(&rest, "<") ? '>' : c_take(&rest, "\"") ? '"' : '\0';
    const char *end = closer ? memchr(rest.at, closer, rest.length) : NULL;
    if (!end)
        return source_fail(source, _("expected a file's name in quotes"));
    g_autofree char *name = g_strndup(rest.at, end - rest.at);
    if (c->is_collecting)
        return source_fail(source, _("'#include' within a macro or a repetition is not supported; use '.include'"));
    int file = prism_includes_open(source->setting.includes, name, source->origin.file, PRISM_INCLUDE_SOURCE_NEARBY,
                                   &(const char *){NULL});
    if (file < 0 && g_strv_contains(system_calls, name))
        return c->defines.has_system_calls = true;
    g_autofree char *identity = file < 0 ? NULL : identify_file(c, file);
    return (identity && g_hash_table_contains(c->once, identity)) ||
           source_include(source, name, PRISM_INCLUDE_SOURCE_NEARBY);
}

static bool read_pragma(CPreprocessor *c, Text rest, int variant)
{
    if (text_is(c_word(&rest).text, "once"))
        g_hash_table_add(c->once, identify_file(c, c->source->origin.file));
    return true;
}

static bool read_message(CPreprocessor *c, Text rest, int is_error)
{
    rest = text_trim(rest);
    if (is_error)
        return source_fail(c->source, "#error %.*s", (int)rest.length, rest.at);
    source_warn(c->source, "#warning %.*s", (int)rest.length, rest.at);
    return true;
}

static const struct {
    const char *name;
    bool (*read)(CPreprocessor *c, Text rest, int variant);
    int variant;
    bool is_condition;
} directives[] = {
    {"if", read_if, TEST_VALUE, true},
    {"ifdef", read_if, TEST_DEFINED, true},
    {"ifndef", read_if, TEST_UNDEFINED, true},
    {"elif", read_branch, TEST_VALUE, true},
    {"elifdef", read_branch, TEST_DEFINED, true},
    {"elifndef", read_branch, TEST_UNDEFINED, true},
    {"else", read_branch, TEST_NOTHING, true},
    {"endif", read_endif, 0, true},
    {"define", read_define},
    {"undef", read_undef},
    {"include", read_include},
    {"pragma", read_pragma},
    {"error", read_message, true},
    {"warning", read_message, false},
};

/* A comment that a directive's line leaves open takes that directive on into the next lines. */
static Text join_commented_lines(PrismSource *source, Text rest)
{
    g_autoptr(GString) joined = g_string_new(NULL);
    for (CToken token; (token = c_token(&rest)).kind != C_END;) {
        text_append(joined, token.kind == C_OPEN_COMMENT ? text_of(" ") : token.text);
        for (const char *close = NULL; token.kind == C_OPEN_COMMENT && !close && source_fetch(source);) {
            source_flag_line(source, PRISM_LINE_IN_COMMENT);
            close = memmem(source->text.at, source->text.length, "*/", 2);
            rest = close ? text_between(close + 2, text_end(source->text)) : text_of("");
        }
    }
    return source_keep(source, joined->str, joined->len);
}

/* Returns false if the line is none, and so a comment to GNU as. */
static bool read_directive(CPreprocessor *c, Text rest)
{
    if (!c_take(&rest, "#"))
        return false;
    bool follows_blank = rest.length && text_is_blank(*rest.at);
    Text name = c_word(&rest).text;
    if (follows_blank && c->use != USE_ALWAYS && !c->conditions->len)
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(directives); i++) {
        if (!text_equal(name, text_of(directives[i].name), false))
            continue;
        if (!directives[i].is_condition && is_skipping(c))
            return false;
        if (!directives[i].read(c, join_commented_lines(c->source, rest), directives[i].variant))
            c->source->setting.problems->lacks_definitions = true;
        return true;
    }
    return false;
}

bool c_preprocessor_read(CPreprocessor *c, bool is_collecting)
{
    PrismSource *source = c->source;
    if (c->use < USE_SHOWN && !c->has_warned && shows_directive(c) && sees_line(c)) {
        c->has_warned = c->use == USE_NEVER;
        if (c->has_warned)
            source_warn(source,
                        _("in a .s file this is a comment; name the file .S to have the C preprocessor read it"));
        else
            c->use = USE_SHOWN;
    }
    if (c->use < USE_SHOWN || !sees_line(c))
        return true;
    c->is_collecting = is_collecting;
    if (read_directive(c, source->text))
        return false;
    if (is_skipping(c)) {
        source_flag_line(source, PRISM_LINE_SET_ASIDE | PRISM_LINE_SKIPPED);
        return false;
    }
    Text text = source->text;
    bool is_expanded = c_expand(&c->defines, &text, C_EXPAND_LINE);
    source->setting.problems->lacks_definitions |= !is_expanded;
    source->text = text;
    return is_expanded;
}
