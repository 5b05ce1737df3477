/* Multi-line macros: their definition, their calls, and the filling in of their parameters. */
#include "source/nasm/nasm.h"
#include "text/number.h"
#include "text/parser.h"

/* A call looks through them all. */
#define MOST_OF_ONE_NAME 1000

/* `2`, `1-3`, `1-*` or `2+` */
typedef struct {
    unsigned fewest, most;
    bool is_greedy; /* the last parameter takes all that is left */
} Range;

typedef struct Macro {
    struct Macro *next; /* whose name differs at most in case */
    Text name;
    Range range;
    GArray *defaults; /* Text, for the parameters after the fewest */
    GArray *body;
    bool ignores_case;
    bool takes_label; /* as %00, so that the call does not define it */
    bool is_running;  /* NASM does not expand a macro within itself */
    unsigned older;   /* how many follow it in `next` */
} Macro;

typedef struct {
    Macro *macro;
    Text name, label;
    unsigned id;
    unsigned count, rotation;
    Text arguments[];
} MacroCall;

static void macro_free(void *data)
{
    Macro *macro = data;
    g_array_unref(macro->defaults);
    g_array_unref(macro->body);
    g_free(macro);
}

GPtrArray *nasm_new_macro_list(void)
{
    return g_ptr_array_new_with_free_func(macro_free);
}

static Macro *next_of_name(Macro *macro, Text name)
{
    while (macro && !text_equal(macro->name, name, macro->ignores_case))
        macro = macro->next;
    return macro;
}

static Macro *first_of_name(const Nasm *nasm, Text name)
{
    return next_of_name(name_table_find(nasm->macros, name), name);
}

static bool take_count(Text *rest, unsigned *count)
{
    Text after = text_trim(*rest);
    if (!after.length || !g_ascii_isdigit(*after.at))
        return false;
    for (*count = 0; after.length && g_ascii_isdigit(*after.at); after = (Text){after.at + 1, after.length - 1})
        *count = MIN(*count * 10 + *after.at - '0', G_MAXINT / 16);
    *rest = after;
    return true;
}

static bool take_range(Nasm *nasm, Text *rest, Range *range)
{
    *range = (Range){0};
    bool is_read = take_count(rest, &range->fewest);
    range->most = range->fewest;
    if (is_read && nasm_take(rest, '-')) {
        range->most = G_MAXINT;
        is_read = nasm_take(rest, '*') || take_count(rest, &range->most);
    }
    range->is_greedy = nasm_take(rest, '+');
    return (is_read && range->fewest <= range->most) ||
           source_fail(nasm->source, _("expected the number of the macro's parameters, such as 0, 2 or 1-3"));
}

static bool takes(Range range, unsigned count)
{
    return count >= range.fewest && (count <= range.most || range.is_greedy);
}

static Text take_argument(Text *rest, Range range, unsigned index)
{
    Text all = *rest;
    Text argument = nasm_argument(rest, false);
    if (!range.is_greedy || index + 1 != range.most || !nasm_take(&(Text){rest->at, rest->length}, ','))
        return argument;
    *rest = (Text){text_end(all), 0};
    return nasm_without_comment(all);
}

static int nesting_of_macros(PrismSource *source, Text line)
{
    Text word = nasm_word(&line).text;
    if (!word.length || *word.at != '%')
        return 0;
    return (text_is(word, "%macro") || text_is(word, "%imacro")) -
           (text_is(word, "%endmacro") || text_is(word, "%endm"));
}

bool nasm_read_macro(Nasm *nasm, Text rest, int variant)
{
    Macro macro = {.ignores_case = variant & IGNORES_CASE};
    g_autoptr(GString) counts = g_string_new(NULL);
    bool is_valid = nasm_name(nasm, &rest, &macro.name) && nasm_expand(nasm, rest, counts);
    rest = source_keep(nasm->source, counts->str, counts->len);
    is_valid = is_valid && take_range(nasm, &rest, &macro.range);
    nasm->source->setting.problems->lacks_definitions |= !is_valid;
    if (is_valid)
        source_list_macro(nasm->source, macro.name, true);
    macro.body = source_collect(nasm->source, nesting_of_macros, "%endmacro");
    if (!is_valid || !macro.body) {
        g_clear_pointer(&macro.body, g_array_unref);
        return false;
    }

    macro.name = source_keep(nasm->source, macro.name.at, macro.name.length);
    Text after = rest;
    rest = text_is(nasm_word(&after).text, ".nolist") ? after : rest;
    macro.defaults = g_array_new(FALSE, FALSE, sizeof(Text));
    for (bool has_more = text_trim(rest).length; has_more; has_more = nasm_take(&rest, ',')) {
        Text value = take_argument(&rest, macro.range, macro.range.fewest + macro.defaults->len);
        g_array_append_val(macro.defaults, value);
    }
    for (unsigned i = 0; i < macro.body->len; i++) {
        Text line = g_array_index(macro.body, WrittenLine, i).text;
        macro.takes_label |= memmem(line.at, line.length, "%00", 3) != NULL;
    }
    macro.next = name_table_find(nasm->macros, macro.name);
    macro.older = macro.next ? macro.next->older + 1 : 0;
    Macro *kept = g_memdup2(&macro, sizeof macro);
    g_ptr_array_add(nasm->all_macros, kept);
    name_table_set(nasm->macros, macro.name, kept);
    return macro.older < MOST_OF_ONE_NAME ||
           source_give_up(nasm->source, _("the macro '%.*s' has more than %d definitions"), TEXT_ARGUMENTS(macro.name),
                          MOST_OF_ONE_NAME);
}

bool nasm_read_unmacro(Nasm *nasm, Text rest, int variant)
{
    Text name;
    Range range;
    if (!nasm_name(nasm, &rest, &name) || !take_range(nasm, &rest, &range))
        return false;
    Macro *first = name_table_find(nasm->macros, name);
    unsigned count = 0;
    for (Macro **link = &first; *link;) {
        Macro *macro = *link;
        bool is_removed = text_equal(macro->name, name, macro->ignores_case) && macro->range.fewest == range.fewest &&
                          macro->range.most == range.most && macro->range.is_greedy == range.is_greedy;
        count += !is_removed;
        if (is_removed)
            *link = macro->next;
        else
            link = &macro->next;
    }
    for (Macro *macro = first; macro; macro = macro->next)
        macro->older = --count;
    name_table_set(nasm->macros, name, first);
    return true;
}

bool nasm_has_macro(Nasm *nasm, Text rest, bool *holds)
{
    Text name;
    Range range = {0, G_MAXINT};
    if (!nasm_name(nasm, &rest, &name) || (nasm_without_comment(rest).length && !take_range(nasm, &rest, &range)))
        return false;
    *holds = false;
    for (Macro *macro = first_of_name(nasm, name); macro; macro = next_of_name(macro->next, name))
        *holds |= (range.fewest <= macro->range.most || macro->range.is_greedy) &&
                  (macro->range.fewest <= range.most || range.is_greedy);
    return true;
}

static void call_free(void *data)
{
    ((MacroCall *)data)->macro->is_running = false;
    g_free(data);
}

static MacroCall *new_call(Nasm *nasm, Macro *macro, Text rest, unsigned given)
{
    given = MIN(given, macro->range.most);
    unsigned count = MAX(given, macro->range.fewest + macro->defaults->len);
    MacroCall *call = g_malloc(sizeof *call + count * sizeof(Text));
    *call = (MacroCall){macro, .id = ++nasm->last_id, .count = count};
    for (unsigned i = 0; i < count; i++) {
        call->arguments[i] = i < given ? take_argument(&rest, macro->range, i)
                                       : g_array_index(macro->defaults, Text, i - macro->range.fewest);
        nasm_take(&rest, ',');
    }
    return call;
}

static Macro *find_taking(Macro *macro, Text name, unsigned count)
{
    while (macro && (macro->is_running || !takes(macro->range, count)))
        macro = next_of_name(macro->next, name);
    return macro;
}

static bool is_instruction(Text word)
{
    PrismParser parser = {.mode = PRISM_MODE_64};
    prism_lexer_init(&parser.lexer, word.at, word.length, PRISM_SYNTAX_NASM);
    return prism_parser_at_instruction(&parser);
}

static bool refuse_call(Nasm *nasm, const Macro *macro, Text name, unsigned count)
{
    /* A macro may add a form to an instruction, and use the instruction itself. */
    if (macro->is_running || is_instruction(name))
        return false;
    source_fail(nasm->source,
                g_dngettext(GETTEXT_PACKAGE, "the macro '%.*s' does not take %u argument",
                            "the macro '%.*s' does not take %u arguments", count),
                TEXT_ARGUMENTS(name), count);
    return true;
}

static bool call_by_name(Nasm *nasm, Text label, Text name, Text rest)
{
    Macro *first = first_of_name(nasm, name);
    Text after = rest;
    if (!first || nasm_take(&after, ':'))
        return false;
    unsigned count = 0;
    bool ends_empty = false;
    for (bool has_more = nasm_without_comment(rest).length; has_more; has_more = nasm_take(&after, ','), count++) {
        const char *start = after.at;
        nasm_argument(&after, false);
        ends_empty = text_trim(text_between(start, after.at)).length == 0;
    }
    /* A comma at the end adds an argument only if it has to. */
    Macro *macro = ends_empty ? find_taking(first, name, count - 1) : NULL;
    count -= macro != NULL;
    if (macro)
        source_warn(nasm->source, _("the comma at the end of this call is ignored"));
    macro = macro ? macro : find_taking(first, name, count);
    if (!macro)
        return !label.length && refuse_call(nasm, first, name, count);

    MacroCall *call = new_call(nasm, macro, rest, count);
    call->name = name;
    call->label = label;
    macro->is_running = true;
    Frame frame = {PRISM_ORIGIN_MACRO, macro->name.at, g_array_ref(macro->body), .data = call, call_free};
    if (source_push(nasm->source, frame) && label.length && !macro->takes_label) {
        g_autofree char *line = g_strdup_printf("%.*s:", (int)label.length, label.at);
        source_push_text(nasm->source, PRISM_ORIGIN_REWRITE, NULL, text_of(line));
    }
    return true;
}

/* These are macros in NASM, so what follows them is never a call. */
static bool takes_names(Text word)
{
    return text_is(word, "global") || text_is(word, "extern") || text_is(word, "section") || text_is(word, "segment") ||
           text_is(word, "struc") || text_is(word, "istruc") || text_is(word, "dd") || text_is(word, "dq") ||
           text_is(word, "dw");
}

bool nasm_call(Nasm *nasm)
{
    Text rest = nasm->source->text;
    Token first = nasm_word(&rest);
    if (first.kind != TOKEN_NAME)
        return false;
    if (call_by_name(nasm, (Text){0}, first.text, rest))
        return true;
    bool has_colon = nasm_take(&rest, ':');
    Token second = nasm_word(&rest);
    return second.kind == TOKEN_NAME && first_of_name(nasm, second.text) &&
           (has_colon || !(is_instruction(first.text) || takes_names(first.text))) &&
           call_by_name(nasm, first.text, second.text, rest);
}

static MacroCall *current_call(Nasm *nasm)
{
    const Frame *frame = source_find_frame(nasm->source, PRISM_ORIGIN_MACRO);
    return frame ? frame->data : NULL;
}

bool nasm_read_rotate(Nasm *nasm, Text rest, int variant)
{
    MacroCall *call = current_call(nasm);
    int64_t steps;
    if (!call)
        return source_fail(nasm->source, _("'%s' has a meaning only inside a macro"), "%rotate");
    if (!nasm_evaluate(nasm, rest, &steps))
        return false;
    if (call->count > 0)
        call->rotation = (call->rotation + steps % (int64_t)call->count + call->count) % call->count;
    return true;
}

/* Counted from 1. Those that the call lacks are empty. */
static Text argument(const MacroCall *call, unsigned number)
{
    return number - 1 < call->count ? call->arguments[(number - 1 + call->rotation) % call->count] : text_of("");
}

static bool append_condition(Nasm *nasm, Text code, bool is_inverted, GString *out)
{
    static const char *const codes[] = {"a", "ae", "b", "be", "c", "e", "g", "ge", "l", "le", "o", "p", "s", "z", NULL};
    bool is_negative = code.length > 1 && g_ascii_tolower(*code.at) == 'n';
    g_autofree char *plain = g_ascii_strdown(code.at + is_negative, code.length - is_negative);
    if (text_is(code, "pe") || text_is(code, "po"))
        return g_string_append(out, text_is(code, "pe") == is_inverted ? "po" : "pe");
    if (!g_strv_contains(codes, plain))
        return source_fail(nasm->source, _("'%.*s' is not a condition code, such as z or ge"), TEXT_ARGUMENTS(code));
    g_string_append(out, is_negative != is_inverted ? "n" : "");
    return g_string_append(out, plain);
}

static bool take_position(const MacroCall *call, Text *rest, unsigned *number)
{
    bool is_from_end = nasm_take(rest, '-');
    bool is_read = take_count(rest, number);
    *number = is_from_end ? call->count + 1 - *number : *number;
    return is_read && *number - 1 < call->count;
}

/* %{2:4}, %{-1:1} */
static bool append_range(Nasm *nasm, const MacroCall *call, Text range, GString *out)
{
    unsigned from, to;
    if (!take_position(call, &range, &from) || !nasm_take(&range, ':') || !take_position(call, &range, &to))
        return source_fail(nasm->source, _("this range goes beyond the macro's arguments"));
    for (; from != to && out->len <= PRISM_MAX_LINE_SIZE; from += from < to ? 1 : -1)
        g_string_append_c(text_append(out, argument(call, from)), ',');
    return text_append(out, argument(call, to));
}

static bool append_parameter(Nasm *nasm, const MacroCall *call, Text token, GString *out)
{
    bool has_braces = token.length > 3 && token.at[1] == '{';
    Text inner = text_between(token.at + 1 + has_braces, text_end(token) - has_braces);
    char first = *inner.at;
    Text rest = {inner.at + 1, inner.length - 1};
    char digits[PRISM_NUMBER_ROOM];
    unsigned number;
    if (first == '%' && rest.length) {
        text_append(g_string_append(out, "..@"), text_between(digits, prism_number_write_decimal(digits, call->id)));
        return text_append(g_string_append_c(out, '.'), rest);
    }
    if (has_braces && memchr(inner.at, ':', inner.length))
        return append_range(nasm, call, inner, out);
    if ((first == '+' || first == '-') && take_count(&rest, &number))
        return append_condition(nasm, argument(call, number), first == '-', out);
    if (first == '?')
        return text_append(out, rest.length ? call->macro->name : call->name);
    if (text_is(inner, "00"))
        return text_append(out, call->label);
    if (!take_count(&inner, &number))
        return text_append(out, token);
    return text_append(out, number ? argument(call, number)
                                   : text_between(digits, prism_number_write_decimal(digits, call->count)));
}

static bool fill_in(Nasm *nasm, const MacroCall *call, Text text, GString *out, unsigned depth)
{
    while (text_append(out, nasm_take_inert(&text, true))->len <= PRISM_MAX_LINE_SIZE) {
        Token token = nasm_token(&text);
        if (token.kind == TOKEN_END)
            break;
        if (token.kind == TOKEN_PERCENT && token.text.at[1] == '[' && token.text.length > 2 && depth < 16) {
            g_autoptr(GString) inner = g_string_new(NULL);
            if (!fill_in(nasm, call, (Text){token.text.at + 2, token.text.length - 3}, inner, depth + 1) ||
                !nasm_expand(nasm, (Text){inner->str, inner->len}, out))
                return false;
        } else if (token.kind != TOKEN_PERCENT || !call) {
            text_append(out, token.text);
        } else if (!append_parameter(nasm, call, token.text, out)) {
            return false;
        }
    }
    return out->len <= PRISM_MAX_LINE_SIZE ||
           source_give_up(nasm->source, _("macros make this line longer than %u MiB"), PRISM_MAX_LINE_SIZE >> 20);
}

bool nasm_fill_in(Nasm *nasm)
{
    PrismSource *source = nasm->source;
    const MacroCall *call = current_call(nasm);
    if (!call && !memmem(source->text.at, source->text.length, "%[", 2))
        return true;
    GString *out = g_string_truncate(nasm->scratch, 0);
    return fill_in(nasm, call, source->text, out, 0) && source_rewrite(source, out->str, out->len);
}
