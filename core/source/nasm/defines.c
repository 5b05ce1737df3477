/* Single-line macros, which replace text. */
#include "source/nasm/nasm.h"
#include "text/expression.h"

enum {
    MOST_PARAMETERS = 64,
    NO_PARENTHESES = -1,
};

typedef struct Define {
    struct Define *next; /* whose name differs at most in case */
    char *name;
    char *body;
    GStrv parameters;
    int parameter_count;
    bool ignores_case;
    bool is_expanding; /* NASM does not expand a macro within itself */
} Define;

/* The list of one name's macros. */
typedef struct {
    Define *first;
} Defines;

typedef struct {
    Nasm *nasm;
    unsigned depth;
    size_t work; /* bytes read so far: a few short macros can stand for endless nothing */
    bool has_pasted;
} NasmExpansion;

static Define *define_free(Define *define)
{
    Define *next = define->next;
    g_free(define->name);
    g_free(define->body);
    g_strfreev(define->parameters);
    g_free(define);
    return next;
}

static void defines_free(void *data)
{
    for (Define *define = ((Defines *)data)->first; define;)
        define = define_free(define);
    g_free(data);
}

NameTable *nasm_new_defines(void)
{
    return name_table_new(defines_free);
}

static Define *next_of_name(Define *define, Text name)
{
    while (define && !define->ignores_case && memcmp(define->name, name.at, name.length) != 0)
        define = define->next;
    return define;
}

static Define *first_of_name(const Nasm *nasm, Text name)
{
    Defines *defines = name_table_find(nasm->defines, name);
    return defines ? next_of_name(defines->first, name) : NULL;
}

static bool expand(NasmExpansion *expansion, Text text, GString *out);

/* Takes "(a, b)" off `rest`, and returns how many arguments that is; or leaves `rest` alone. */
static int take_arguments(Text *rest, Text arguments[MOST_PARAMETERS])
{
    Text after = *rest;
    int count = 0;
    if (!nasm_take(&after, '('))
        return NO_PARENTHESES;
    do
        arguments[count++] = nasm_argument(&after, true);
    while (count < MOST_PARAMETERS && nasm_take(&after, ','));
    if (!nasm_take(&after, ')'))
        return NO_PARENTHESES;
    *rest = after;
    return count;
}

static bool fill_in(NasmExpansion *expansion, const Define *define, const Text *arguments, GString *out)
{
    Text body = text_of(define->body);
    for (Token token; (token = nasm_token(&body)).kind != TOKEN_END;) {
        int index = token.kind == TOKEN_NAME ? 0 : define->parameter_count;
        while (index < define->parameter_count && !text_equal(token.text, text_of(define->parameters[index]), false))
            index++;
        if (index == define->parameter_count)
            text_append(out, token.text);
        else if (!expand(expansion, arguments[index], out))
            return false;
        text_append(out, nasm_take_inert(&body, false));
    }
    return true;
}

/* The name has been taken off `rest`. */
static bool expand_name(NasmExpansion *expansion, Text name, Text *rest, GString *out)
{
    Define *define = first_of_name(expansion->nasm, name);
    g_autoptr(GString) filled = NULL;
    if (define && define->parameters) {
        Text arguments[MOST_PARAMETERS];
        Text after = *rest;
        int count = take_arguments(&after, arguments);
        while (define && (define->parameter_count != count || define->is_expanding))
            define = next_of_name(define->next, name);
        if (define && !fill_in(expansion, define, arguments, filled = g_string_new(NULL)))
            return false;
        *rest = define ? after : *rest;
    }
    if (!define || define->is_expanding) {
        if (*name.at != '_' || !nasm_append_built_in(expansion->nasm, name, out))
            text_append(out, name);
        return true;
    }
    define->is_expanding = true;
    bool expanded = expand(expansion, text_of(filled ? filled->str : define->body), out);
    define->is_expanding = false;
    return expanded;
}

static bool is_context_name(Token token)
{
    return token.kind == TOKEN_PERCENT && (token.text.at[1] == '$' || g_str_has_prefix(token.text.at, "%{$"));
}

static bool expand_token(NasmExpansion *expansion, Token token, Text *rest, GString *out)
{
    if (token.kind == TOKEN_NAME)
        return expand_name(expansion, token.text, rest, out);
    if (is_context_name(token)) {
        g_autoptr(GString) name = g_string_new(NULL);
        return nasm_append_context_name(expansion->nasm, token.text, name) &&
               expand_name(expansion, (Text){name->str, name->len}, rest, out);
    }
    if (token.kind == TOKEN_PERCENT && text_is(token.text, "%+")) {
        while (out->len > 0 && text_is_blank(out->str[out->len - 1]))
            g_string_truncate(out, out->len - 1);
        *rest = text_trim(*rest);
        expansion->has_pasted = true;
        return true;
    }
    return text_append(out, token.text);
}

static bool expand(NasmExpansion *expansion, Text text, GString *out)
{
    PrismSource *source = expansion->nasm->source;
    expansion->work += text.length + 1;
    if (expansion->depth > PRISM_MAX_NESTING)
        return source_fail(source, _("macros are nested more than %d deep"), PRISM_MAX_NESTING);
    if (expansion->work > PRISM_MAX_LINE_SIZE + source->text.length)
        return source_give_up(source, _("macros make this line longer than %u MiB"), PRISM_MAX_LINE_SIZE >> 20);
    expansion->depth++;
    for (Token token; (token = nasm_token(&text)).kind != TOKEN_END;) {
        if (!expand_token(expansion, token, &text, out))
            return false;
        text_append(out, nasm_take_inert(&text, false));
    }
    expansion->depth--;
    return true;
}

bool nasm_expand(Nasm *nasm, Text text, GString *out)
{
    NasmExpansion expansion = {nasm};
    size_t start = out->len;
    bool expanded = expand(&expansion, text, out);
    /* What was pasted together may be a macro's name. */
    while (expanded && expansion.has_pasted) {
        g_autofree char *pasted = g_strdup(out->str + start);
        g_string_truncate(out, start);
        expansion.has_pasted = false;
        expanded = expand(&expansion, text_of(pasted), out);
    }
    return source_spend(nasm->source, expansion.work - text.length) && expanded;
}

bool nasm_evaluate(Nasm *nasm, Text text, int64_t *value)
{
    g_autoptr(GString) expanded = g_string_new(NULL);
    return nasm_expand(nasm, text, expanded) &&
           source_evaluate(nasm->source, (Text){expanded->str, expanded->len}, value);
}

static bool goes_on_name(Text rest)
{
    Token token = nasm_token(&rest);
    return token.kind == TOKEN_NAME || token.kind == TOKEN_NUMBER || is_context_name(token);
}

bool nasm_name(Nasm *nasm, Text *rest, Text *name)
{
    Token token = nasm_word(rest);
    *name = token.text;
    if (token.kind != TOKEN_NAME && !is_context_name(token))
        return source_fail(nasm->source, _("expected a name"));
    if (token.kind == TOKEN_NAME && !goes_on_name(*rest))
        return true;

    /* In %$slot%$count, the later parts are replaced and joined to the first. */
    g_autoptr(GString) whole = g_string_new(NULL);
    if (token.kind == TOKEN_NAME ? !text_append(whole, token.text) : !nasm_append_context_name(nasm, token.text, whole))
        return false;
    while (goes_on_name(*rest)) {
        if (!nasm_expand(nasm, nasm_token(rest).text, whole))
            return false;
    }
    *name = source_keep(nasm->source, whole->str, whole->len);
    return name->length > 0;
}

/* Macros of one name can only differ in the number of their parameters. */
static void remove_defines(Defines *defines, Text name, int parameter_count)
{
    for (Define **link = &defines->first; *link;) {
        Define *define = *link;
        bool is_other = parameter_count > 0 && define->parameters && define->parameter_count != parameter_count;
        if (next_of_name(define, name) == define && !is_other)
            *link = define_free(define);
        else
            link = &define->next;
    }
}

static void add_define(Nasm *nasm, Text name, Define define)
{
    Defines *defines = name_table_find(nasm->defines, name);
    if (!defines) {
        name_table_set(nasm->defines, name, defines = g_new0(Defines, 1));
        source_list_macro(nasm->source, name, false);
    }
    define.name = g_strndup(name.at, name.length);
    remove_defines(defines, name, define.parameter_count);
    define.next = defines->first;
    defines->first = g_memdup2(&define, sizeof define);
}

void nasm_define(Nasm *nasm, Text name, Text body, bool ignores_case)
{
    add_define(nasm, name, (Define){.body = g_strndup(body.at, body.length), .ignores_case = ignores_case});
}

bool nasm_is_defined(Nasm *nasm, Text name)
{
    g_autoptr(GString) value = g_string_new(NULL);
    return first_of_name(nasm, name) || nasm_append_built_in(nasm, name, value);
}

bool nasm_read_define(Nasm *nasm, Text rest, int variant)
{
    Text name;
    Text parameters[MOST_PARAMETERS];
    if (!nasm_name(nasm, &rest, &name))
        return false;
    int count = rest.length && *rest.at == '(' ? take_arguments(&rest, parameters) : 0;
    if (count == NO_PARENTHESES)
        return source_fail(nasm->source, _("expected ')'"));

    g_autoptr(GString) body = g_string_new(NULL);
    if (!(variant & EXPANDS))
        text_append(body, nasm_without_comment(rest));
    else if (!nasm_expand(nasm, nasm_without_comment(rest), body))
        return false;
    Define define = {.body = g_strdup(body->str), .parameter_count = count, .ignores_case = variant & IGNORES_CASE};
    define.parameters = count ? g_new0(char *, count + 1) : NULL;
    for (int i = 0; i < count; i++)
        define.parameters[i] = g_strndup(parameters[i].at, parameters[i].length);
    add_define(nasm, name, define);
    return true;
}

bool nasm_read_assign(Nasm *nasm, Text rest, int variant)
{
    Text name;
    int64_t value;
    char digits[24];
    if (!nasm_name(nasm, &rest, &name) || !nasm_evaluate(nasm, rest, &value))
        return false;
    g_snprintf(digits, sizeof digits, "%" G_GINT64_FORMAT, value);
    nasm_define(nasm, name, text_of(digits), variant & IGNORES_CASE);
    return true;
}

bool nasm_read_undef(Nasm *nasm, Text rest, int variant)
{
    Text name;
    if (!nasm_name(nasm, &rest, &name))
        return false;
    Defines *defines = name_table_find(nasm->defines, name);
    if (defines)
        remove_defines(defines, name, 0);
    return true;
}
