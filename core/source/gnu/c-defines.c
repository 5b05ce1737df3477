/* The C preprocessor's macros, and their expansion. */
#include "isa/syscall.h"
#include "source/gnu/c.h"
#include "text/expression.h"

#define MOST_PARAMETERS 256
#define USUAL_ITEMS 16

typedef struct {
    Text name;
    Text body;
    GArray *parameters; /* Text; NULL if it is no function */
    bool takes_rest;
    bool is_expanding; /* a macro is not expanded within itself */
} CMacro;

typedef struct {
    CToken token;
    bool is_final; /* it was met within its own expansion, and so stays for good */
    CMacro *ends;  /* no token, but the end of that macro's expansion */
} Item;

typedef struct {
    CDefines *defines;
    GArray *pending; /* Item, the next one last */
    Text rest;       /* comes after those */
    bool may_fetch;
    unsigned depth;
    bool has_changed;
} CExpansion;

static guint hash_text(const void *key)
{
    const Text *text = key;
    guint hash = 0;
    for (uint32_t i = 0; i < text->length; i++)
        hash = hash * 33 + text->at[i];
    return hash;
}

static gboolean equal_texts(const void *a, const void *b)
{
    return text_equal(*(const Text *)a, *(const Text *)b, false);
}

static void macro_free(void *data)
{
    CMacro *macro = data;
    g_clear_pointer(&macro->parameters, g_array_unref);
    g_free(macro);
}

void c_defines_init(CDefines *defines, PrismSource *source)
{
    *defines = (CDefines){source, g_hash_table_new_full(hash_text, equal_texts, NULL, macro_free)};
}

void c_defines_clear(CDefines *defines)
{
    g_hash_table_unref(defines->macros);
}

static inline bool is_token(CToken token, const char *text)
{
    return text_equal(token.text, text_of(text), false);
}

/* parameters: [name {"," name}] ["..."] ")" */
static bool read_parameters(PrismSource *source, CMacro *macro)
{
    if (c_take(&macro->body, ")"))
        return true;
    do {
        macro->takes_rest = c_take(&macro->body, "...");
        CToken name = macro->takes_rest ? (CToken){text_of("__VA_ARGS__"), C_NAME} : c_word(&macro->body);
        if (name.kind != C_NAME)
            return source_fail(source, _("expected a name"));
        if (macro->parameters->len == MOST_PARAMETERS)
            return source_fail(source, _("a macro can have at most %d parameters"), MOST_PARAMETERS);
        g_array_append_val(macro->parameters, name.text);
        macro->takes_rest = macro->takes_rest || c_take(&macro->body, "...");
    } while (!macro->takes_rest && c_take(&macro->body, ","));
    return c_take(&macro->body, ")") || source_fail(source, _("expected ')'"));
}

static bool have_same_words(Text a, Text b)
{
    for (CToken first; text_equal((first = c_word(&a)).text, c_word(&b).text, false);) {
        if (first.kind == C_END)
            return true;
    }
    return false;
}

bool c_define(CDefines *defines, Text definition)
{
    CToken name = c_word(&definition);
    if (name.kind != C_NAME)
        return source_fail(defines->source, _("expected a name"));
    CMacro *macro = g_memdup2(&(CMacro){name.text, definition}, sizeof(CMacro));
    if (definition.length && *definition.at == '(' && c_take(&macro->body, "(")) {
        macro->parameters = g_array_new(FALSE, FALSE, sizeof(Text));
        if (!read_parameters(defines->source, macro)) {
            macro_free(macro);
            return false;
        }
    }
    const CMacro *old = g_hash_table_lookup(defines->macros, &name.text);
    if (old && !have_same_words(old->body, macro->body) && defines->source->text.length)
        source_warn(defines->source, _("'%.*s' was defined differently before"), TEXT_ARGUMENTS(name.text));
    source_list_macro(defines->source, name.text, false);
    g_hash_table_replace(defines->macros, &macro->name, macro);
    return true;
}

void c_undefine(CDefines *defines, Text name)
{
    g_hash_table_remove(defines->macros, &name);
}

static char *find_system_call(const CDefines *defines, const char *name)
{
    const PrismSourceHost *host = &defines->source->setting.host;
    const char *call = g_str_has_prefix(name, "__NR_") ? name + 5 : g_str_has_prefix(name, "SYS_") ? name + 4 : NULL;
    int number;
    return call && defines->has_system_calls && prism_syscall_number(call, host->mode(host->data), &number) == PRISM_OK
               ? g_strdup_printf("%d", number)
               : NULL;
}

static bool may_be_built_in(Text name)
{
    return *name.at == '_' || *name.at == 'S';
}

/* The value of a name that no line defines, or NULL. */
static char *find_built_in(CDefines *defines, Text text)
{
    static const char *const everywhere[] = {"__ASSEMBLER__", "__ELF__", "__linux__", "__linux", "__unix__", NULL};
    static const char *const wide[] = {"__x86_64__", "__x86_64", "__amd64__", "__amd64", "__LP64__", "_LP64", NULL};
    static const char *const narrow[] = {"__i386__", "__i386", NULL};
    const PrismSource *source = defines->source;
    if (!may_be_built_in(text))
        return NULL;
    g_autofree char *name = g_strndup(text.at, text.length);
    if (g_strv_contains(everywhere, name) ||
        g_strv_contains(source->survey.mode == PRISM_MODE_64 ? wide : narrow, name))
        return g_strdup("1");
    if (g_str_equal(name, "__GNUC__"))
        return g_strdup("12");
    if (g_str_equal(name, "__LINE__"))
        return g_strdup_printf("%u", defines->line + 1);
    if (g_str_equal(name, "__COUNTER__"))
        return g_strdup_printf("%u", defines->counter++);
    if (!g_str_equal(name, "__FILE__"))
        return find_system_call(defines, name);
    const char *path = prism_lines_file(source->setting.lines, source->origin.file)->path;
    g_autofree char *escaped = g_strescape(path ? path : "", NULL);
    return g_strdup_printf("\"%s\"", escaped);
}

bool c_is_defined(CDefines *defines, Text name)
{
    g_autofree char *value = find_built_in(defines, name);
    return value || g_hash_table_contains(defines->macros, &name);
}

static GArray *new_items(void)
{
    return g_array_sized_new(FALSE, FALSE, sizeof(Item), USUAL_ITEMS);
}

static Item *last_item(const GArray *items)
{
    return items->len ? &g_array_index(items, Item, items->len - 1) : NULL;
}

static void trim_end(GArray *items)
{
    while (items->len && last_item(items)->token.kind == C_BLANK)
        g_array_set_size(items, items->len - 1);
}

static void put_back(CExpansion *self, const GArray *items)
{
    unsigned end = self->pending->len + items->len;
    g_array_set_size(self->pending, end);
    for (unsigned i = 0; i < items->len; i++)
        g_array_index(self->pending, Item, end - 1 - i) = g_array_index(items, Item, i);
}

static Item next_item(CExpansion *self)
{
    while (self->pending->len) {
        Item item = *last_item(self->pending);
        g_array_set_size(self->pending, self->pending->len - 1);
        if (!item.ends)
            return item;
        item.ends->is_expanding = false;
    }
    return (Item){c_token(&self->rest)};
}

static bool take_parenthesis(CExpansion *self)
{
    Item blank = {0};
    Item item;
    while ((item = next_item(self)).token.kind == C_BLANK)
        blank = item;
    if (is_token(item.token, "("))
        return true;
    if (item.token.kind != C_END)
        g_array_append_val(self->pending, item);
    if (blank.token.kind)
        g_array_append_val(self->pending, blank);
    return false;
}

static Item next_in_arguments(CExpansion *self)
{
    PrismSource *source = self->defines->source;
    Item item = next_item(self);
    if (item.token.kind == C_END && self->may_fetch) {
        source_flag_line(source, PRISM_LINE_SET_ASIDE);
        if (!source_fetch(source))
            return item;
        self->rest = source->text;
    } else if (item.token.kind != C_BLANK && item.token.kind != C_OPEN_COMMENT) {
        return item;
    }
    return (Item){{text_of(" "), C_BLANK}};
}

/* `arguments` gets an array of Item for each parameter. */
static bool read_arguments(CExpansion *self, const CMacro *macro, GPtrArray *arguments)
{
    unsigned wanted = macro->parameters->len;
    GArray *argument = new_items();
    g_ptr_array_add(arguments, argument);
    for (int depth = 1;;) {
        Item item = next_in_arguments(self);
        if (item.token.kind == C_END)
            return source_fail(self->defines->source, _("the arguments of '%.*s' have no closing parenthesis"),
                               TEXT_ARGUMENTS(macro->name));
        if (!source_spend(self->defines->source, sizeof item))
            return false;
        depth += is_token(item.token, "(") - is_token(item.token, ")");
        if (depth == 0)
            break;
        if (depth == 1 && is_token(item.token, ",") && !(macro->takes_rest && arguments->len == wanted)) {
            trim_end(argument);
            g_ptr_array_add(arguments, argument = new_items());
        } else if (argument->len || item.token.kind != C_BLANK) {
            g_array_append_val(argument, item);
        }
    }
    trim_end(argument);
    if (macro->takes_rest && arguments->len + 1 == wanted)
        g_ptr_array_add(arguments, new_items());
    return arguments->len == wanted || (wanted == 0 && arguments->len == 1 && argument->len == 0) ||
           source_fail(self->defines->source,
                       g_dngettext(GETTEXT_PACKAGE, "the macro '%.*s' takes %u argument, not %u",
                                   "the macro '%.*s' takes %u arguments, not %u", wanted),
                       TEXT_ARGUMENTS(macro->name), wanted, arguments->len);
}

static int find_parameter(const CMacro *macro, CToken token)
{
    for (unsigned i = 0; macro->parameters && token.kind == C_NAME && i < macro->parameters->len; i++) {
        if (text_equal(token.text, g_array_index(macro->parameters, Text, i), false))
            return i;
    }
    return -1;
}

static Item make_item(PrismSource *source, const char *text)
{
    Text kept = source_keep(source, text, strlen(text));
    Text rest = kept;
    CTokenKind kind = c_token(&rest).kind;
    return (Item){{kept, rest.length || kind <= C_OPEN_COMMENT ? C_OTHER : kind}};
}

static Item make_string(PrismSource *source, const GArray *items)
{
    g_autoptr(GString) string = g_string_new("\"");
    for (unsigned i = 0; i < items->len && string->len <= PRISM_MAX_LINE_SIZE; i++) {
        CToken token = g_array_index(items, Item, i).token;
        for (const char *at = token.text.at; at < text_end(token.text); at++) {
            if (token.kind == C_STRING && (*at == '"' || *at == '\\'))
                g_string_append_c(string, '\\');
            g_string_append_c(string, *at);
        }
    }
    return make_item(source, g_string_append_c(string, '"')->str);
}

static bool expand(CExpansion *self, GArray *out);

static bool may_change(const CDefines *defines, const GArray *items)
{
    for (unsigned i = 0; i < items->len; i++) {
        const CToken *token = &g_array_index(items, Item, i).token;
        if (token->kind == C_NAME &&
            (may_be_built_in(token->text) || g_hash_table_contains(defines->macros, &token->text)))
            return true;
    }
    return false;
}

static bool expand_argument(const CExpansion *outer, const GArray *argument, GArray *out)
{
    if (outer->depth == PRISM_MAX_NESTING)
        return source_give_up(outer->defines->source, _("macros are nested more than %d deep"), PRISM_MAX_NESTING);
    if (!may_change(outer->defines, argument))
        return g_array_append_vals(out, argument->data, argument->len);
    g_autoptr(GArray) pending = new_items();
    CExpansion inner = {outer->defines, pending, text_of(""), .depth = outer->depth + 1};
    put_back(&inner, argument);
    return expand(&inner, out);
}

/* Joins the item at `index` to the one before it. */
static void paste(PrismSource *source, GArray *items, unsigned index)
{
    Item *left = &g_array_index(items, Item, index - 1);
    g_autoptr(GString) joined = text_append(text_append(g_string_new(NULL), left->token.text), left[1].token.text);
    *left = make_item(source, joined->str);
    g_array_remove_index(items, index);
}

/* Appends what a word stands for, which `body` follows. Beside ##, an argument stays as it was written. */
static bool fill_in_word(CExpansion *self, const CMacro *macro, const GPtrArray *arguments, CToken word, Text *body,
                         bool is_pasted, GArray *out)
{
    Item item = {word};
    int index = find_parameter(macro, item.token);
    if (index < 0 && !is_token(item.token, "#"))
        return g_array_append_val(out, item);
    Text after = *body;
    CToken next = c_word(&after);
    if (is_token(item.token, "#") && find_parameter(macro, next) >= 0) {
        item = make_string(self->defines->source, arguments->pdata[find_parameter(macro, next)]);
        *body = after;
    }
    if (index < 0)
        return g_array_append_val(out, item);
    const GArray *argument = arguments->pdata[index];
    if (is_pasted || is_token(next, "##"))
        return g_array_append_vals(out, argument->data, argument->len);
    return expand_argument(self, argument, out);
}

static bool fill_in(CExpansion *self, const CMacro *macro, const GPtrArray *arguments, GArray *out)
{
    PrismSource *source = self->defines->source;
    unsigned left_start = 0; /* of what ## would join to */
    for (Text body = macro->body, after;;) {
        after = body;
        CToken word = c_word(&after);
        bool is_pasted = is_token(word, "##");
        if (is_pasted) {
            body = after;
            word = c_word(&after);
        }
        if (word.kind == C_END)
            return true;
        if (!is_pasted && out->len && word.text.at > body.at)
            g_array_append_val(out, ((Item){{text_of(" "), C_BLANK}}));
        unsigned start = out->len;
        body = after;
        if (!fill_in_word(self, macro, arguments, word, &body, is_pasted, out) ||
            !source_spend(source, (out->len - start + 1) * sizeof(Item)))
            return false;
        /* gcc's `, ## __VA_ARGS__` only drops the comma where nothing follows it. */
        bool is_optional_comma = is_pasted && start > left_start && macro->takes_rest &&
                                 find_parameter(macro, word) == (int)arguments->len - 1 &&
                                 is_token(g_array_index(out, Item, start - 1).token, ",");
        if (is_optional_comma && out->len == start)
            g_array_set_size(out, start - 1);
        else if (is_pasted && !is_optional_comma && start > left_start && out->len > start)
            paste(source, out, start);
        left_start = is_pasted ? left_start : start;
    }
}

static bool expand_macro(CExpansion *self, CMacro *macro)
{
    g_autoptr(GPtrArray) arguments = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(GArray) filled = new_items();
    if ((macro->parameters && !read_arguments(self, macro, arguments)) || !fill_in(self, macro, arguments, filled) ||
        !source_spend(self->defines->source, sizeof(Item) + macro->body.length))
        return false;
    macro->is_expanding = self->has_changed = true;
    g_array_append_val(self->pending, ((Item){.ends = macro}));
    put_back(self, filled);
    return true;
}

static bool expand(CExpansion *self, GArray *out)
{
    for (Item item; (item = next_item(self)).token.kind != C_END;) {
        bool is_name = item.token.kind == C_NAME && !item.is_final;
        CMacro *macro = is_name ? g_hash_table_lookup(self->defines->macros, &item.token.text) : NULL;
        item.is_final |= macro && macro->is_expanding;
        if (macro && !item.is_final && (!macro->parameters || take_parenthesis(self))) {
            if (expand_macro(self, macro))
                continue;
            for (self->rest.length = 0; next_item(self).token.kind != C_END;)
                continue;
            return false;
        }
        g_autofree char *value = is_name && !macro ? find_built_in(self->defines, item.token.text) : NULL;
        if (value)
            item = make_item(self->defines->source, value);
        self->has_changed |= value != NULL;
        /* What gcc replaces in the assembler's comments changes nothing. */
        if (self->may_fetch && is_token(item.token, "#") && text_end(item.token.text) == self->rest.at) {
            item.token.text.length += self->rest.length;
            self->rest = (Text){text_end(self->rest), 0};
        }
        g_array_append_val(out, item);
    }
    return true;
}

bool c_expand(CDefines *defines, Text *text, CExpansionKind kind)
{
    g_autoptr(GArray) pending = new_items();
    g_autoptr(GArray) items = new_items();
    CExpansion expansion = {defines, pending, *text, kind == C_EXPAND_LINE};
    defines->line = defines->source->origin.number;
    if (!expand(&expansion, items))
        return false;
    if (!expansion.has_changed)
        return true;
    g_autoptr(GString) line = g_string_sized_new(text->length);
    CToken previous = {0};
    for (unsigned i = 0; i < items->len; i++) {
        CToken token = g_array_index(items, Item, i).token;
        /* Two words stay two. */
        if ((previous.kind == C_NAME || previous.kind == C_NUMBER) &&
            (token.kind == C_NAME || token.kind == C_NUMBER) && text_end(previous.text) != token.text.at)
            g_string_append_c(line, ' ');
        if (text_append(line, (previous = token).text)->len > PRISM_MAX_LINE_SIZE)
            return source_give_up(defines->source, _("macros make this line longer than %u MiB"),
                                  PRISM_MAX_LINE_SIZE >> 20);
    }
    *text = source_keep(defines->source, line->str, line->len);
    return true;
}
