/* Macros and repeated blocks. A call fills in the whole body at once, as MASM does, so a block within it sees the
 * arguments as plain text. */
#include "source/masm/masm.h"

typedef struct {
    Text name;
    Text fallback;
    bool is_required, takes_rest;
} MasmParameter;

struct Macro {
    const char *name;
    GArray *parameters; /* and after them, its local names */
    unsigned first_local;
    NameTable *indexes; /* of those, plus 1 */
    GArray *body;
    bool is_function;
};

/* A line that waits for a function's result. */
typedef struct {
    Text before, after;
    bool as_literal;
} Waiting;

void masm_free_macro(void *data)
{
    Macro *macro = data;
    g_array_unref(macro->parameters);
    name_table_free(macro->indexes);
    g_array_unref(macro->body);
    g_free(macro);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Macro, masm_free_macro)

bool masm_is_function(const Macro *macro)
{
    return macro->is_function;
}

static int nesting(PrismSource *source, Text line)
{
    masm_take(&line, '%');
    Text first = masm_take_word(&line);
    if (masm_take(&line, ':'))
        return -text_is(masm_take_word(&line), "endm");
    Text second = masm_take_word(&line);
    if (text_is(first, "endm") || text_is(second, "endm"))
        return -1;
    if (masm_is_any(first, MASM_REPEATERS " macro") || text_is(second, "macro"))
        return 1;
    /* The name of a macro that another defines may be put together with &. */
    while (masm_take(&line, '&'))
        masm_take_word(&line);
    return !second.length && text_is(masm_take_word(&line), "macro");
}

static void add_parameter(Macro *macro, MasmParameter parameter)
{
    g_array_append_val(macro->parameters, parameter);
    name_table_set(macro->indexes, parameter.name, GUINT_TO_POINTER(macro->parameters->len));
}

/* parameter: name [":" ("req" | "vararg" | "=" text)]. TASM and emu8086 need no commas between them. */
static bool read_parameters(PrismSource *source, Macro *macro, Text rest)
{
    while (masm_take(&rest, ',') || rest.length) {
        MasmParameter parameter = {.name = masm_take_word(&rest), .fallback = text_of("")};
        if (!parameter.name.length)
            return !rest.length || source_fail(source, _("expected the name of a parameter"));
        if (masm_take(&rest, ':') && masm_take(&rest, '=')) {
            parameter.fallback = masm_take_item(&rest);
        } else {
            Text after = rest;
            Text kind = masm_take_word(&after);
            parameter.is_required = text_is(kind, "req");
            parameter.takes_rest = masm_is_any(kind, "vararg rest");
            rest = parameter.is_required || parameter.takes_rest ? after : rest;
        }
        add_parameter(macro, parameter);
    }
    return true;
}

/* `local` at the start of a body names the macro's own labels. With a type, it declares a procedure's variable. */
static void study_body(Macro *macro, GArray *lines)
{
    for (unsigned i = 0; i < lines->len; i++) {
        WrittenLine line = g_array_index(lines, WrittenLine, i);
        Text rest = masm_without_comment(line.text);
        if (!rest.length)
            continue;
        Text word = masm_take_word(&rest);
        if (macro->body->len == 0 && text_is(word, "local") && !memchr(rest.at, ':', rest.length)) {
            while (rest.length)
                add_parameter(macro, (MasmParameter){masm_take_item(&rest)});
            continue;
        }
        macro->is_function |= text_is(word, "exitm") && rest.length;
        /* A comment after two semicolons is not for the expansion. */
        Text comment = text_trim(text_between(text_end(masm_without_comment(line.text)), text_end(line.text)));
        if (comment.length > 1 && comment.at[1] == ';')
            line.text = text_between(line.text.at, text_end(masm_without_comment(line.text)));
        g_array_append_val(macro->body, line);
    }
}

/* Reads the block that starts on the current line, even if its parameters have an error. */
static Macro *read_block(PrismSource *source, Text name, Text parameters)
{
    g_autoptr(Macro) macro = g_new(Macro, 1);
    *macro = (Macro){source_keep(source, name.at, name.length).at, g_array_new(FALSE, FALSE, sizeof(MasmParameter)),
                     .indexes = name_table_new(NULL), .body = source_new_body()};
    bool is_valid = read_parameters(source, macro, parameters);
    macro->first_local = macro->parameters->len;
    g_autoptr(GArray) lines = source_collect(source, nesting, "endm");
    source->setting.problems->lacks_definitions |= !is_valid;
    if (!lines || !is_valid)
        return NULL;
    /* emu8086 takes a label before `endm`. */
    Text last = source->text;
    Text label = masm_take_word(&last);
    WrittenLine closing = {text_between(label.at, last.at + 1), source->origin.number, source->origin.file};
    if (masm_take(&last, ':'))
        g_array_append_val(lines, closing);
    study_body(macro, lines);
    return g_steal_pointer(&macro);
}

void masm_define_macro(PrismSource *source, Text name, Text parameters)
{
    source_list_macro(source, name, true);
    Macro *macro = read_block(source, name, parameters);
    if (macro)
        name_table_set(masm_macros(source)->macros, name, macro);
}

/* In a string, only a name beside an & is replaced. Returns false if the line has no such name. */
static bool fill_in_line(const Macro *macro, const Text *values, Text line, GString *out)
{
    const char *end = text_end(line);
    const char *copied = line.at;
    const char *string_end = line.at;
    const char *code_end = text_end(masm_without_comment(line));
    for (const char *at = line.at, *next; at < code_end; at = next) {
        if (at >= string_end && (*at == '"' || *at == '\''))
            string_end = masm_skip_quoted(at, end);
        for (next = at; next < end && masm_is_name_character(*next);)
            next++;
        unsigned index = GPOINTER_TO_UINT(name_table_find(macro->indexes, text_between(at, next)));
        next += next == at;
        bool is_joined = at > line.at && at[-1] == '&';
        bool joins = next < end && *next == '&';
        if (!index || (at < string_end && !is_joined && !joins))
            continue;
        text_append(out, text_between(copied, MAX(copied, at - is_joined)));
        text_append(out, values[index - 1]);
        copied = next + joins;
        if (out->len > PRISM_MAX_LINE_SIZE)
            break;
    }
    text_append(out, text_between(copied, end));
    return copied > line.at;
}

/* Appends one round of the body. `values` has the arguments, and room for the local names. */
static bool fill_in(PrismSource *source, const Macro *macro, Text *values, GArray *body)
{
    g_autoptr(GString) out = g_string_new(NULL);
    for (unsigned i = macro->first_local; i < macro->parameters->len; i++) {
        g_string_printf(out, "??%04X", masm_macros(source)->local_count++);
        values[i] = source_keep(source, out->str, out->len);
    }
    for (unsigned i = 0; i < macro->body->len && !source->has_ended; i++) {
        WrittenLine line = g_array_index(macro->body, WrittenLine, i);
        if (macro->parameters->len && fill_in_line(macro, values, line.text, g_string_truncate(out, 0)))
            line.text = source_keep(source, out->str, out->len);
        g_array_append_val(body, line);
        source_spend(source, sizeof line + line.text.length);
    }
    return !source->has_ended;
}

static bool read_argument(PrismSource *source, const Macro *macro, unsigned index, Text *rest, Text *value)
{
    const MasmParameter *parameter = &g_array_index(macro->parameters, MasmParameter, index);
    g_autoptr(GString) out = g_string_new(NULL);
    do {
        Text item = masm_take_item(rest);
        if (!masm_append_argument(source, item.length ? item : parameter->fallback, out))
            return false;
    } while (parameter->takes_rest && rest->length && g_string_append_c(out, ','));
    *value = source_keep(source, out->str, out->len);
    return value->length || !parameter->is_required ||
           source_fail(source, _("the macro '%s' needs an argument for '%.*s'"), macro->name,
                       TEXT_ARGUMENTS(parameter->name));
}

static bool fill_in_call(PrismSource *source, const Macro *macro, Text arguments, GArray *body)
{
    g_autofree Text *values = g_new(Text, macro->parameters->len);
    for (unsigned i = 0; i < macro->first_local; i++) {
        if (!read_argument(source, macro, i, &arguments, &values[i]))
            return false;
    }
    if (arguments.length)
        source_warn(source, _("the macro '%s' has no parameter for '%.*s', which is ignored"), macro->name,
                    TEXT_ARGUMENTS(arguments));
    return fill_in(source, macro, values, body);
}

void masm_call(PrismSource *source, const Macro *macro, Text label, Text arguments)
{
    GArray *body = source_new_body();
    WrittenLine labelled = {label, source->origin.number, source->origin.file};
    if (label.length)
        g_array_append_val(body, labelled);
    fill_in_call(source, macro, arguments, body);
    source_push(source, (Frame){PRISM_ORIGIN_MACRO, macro->name, body});
}

void masm_call_function(PrismSource *source, const Macro *macro, Text arguments, Text before, Text after,
                        bool as_literal)
{
    g_autoptr(GArray) body = source_new_body();
    if (!fill_in_call(source, macro, arguments, body)) {
        source->setting.problems->lacks_definitions = true;
        return;
    }
    /* A function that comes to its end has no result. */
    WrittenLine last = {text_of("exitm <>"), source->origin.number, source->origin.file};
    g_array_append_val(body, last);
    Waiting waiting = {source_keep(source, before.at, before.length), source_keep(source, after.at, after.length),
                       as_literal};
    source_push(source, (Frame){PRISM_ORIGIN_MACRO, macro->name, g_steal_pointer(&body),
                                .data = g_memdup2(&waiting, sizeof waiting), .free_data = g_free});
}

bool masm_exit_macro(PrismSource *source, Text result)
{
    Frame *frame = source_find_frame(source, PRISM_ORIGIN_MACRO);
    Frame *block = source_find_frame(source, PRISM_ORIGIN_REPEAT);
    frame = block && (!frame || (block > frame && !result.length)) ? block : frame;
    if (!frame)
        return source_fail(source, _("'%s' stands outside any macro"), "exitm");
    if (frame->kind != PRISM_ORIGIN_MACRO || !frame->data) {
        source_leave(source, frame);
        return false;
    }
    Waiting waiting = *(Waiting *)frame->data;
    g_autoptr(GString) line = text_append(g_string_new(NULL), waiting.before);
    g_string_append(line, waiting.as_literal ? "<" : "");
    bool has_result = masm_append_text(source, result, line);
    text_append(g_string_append(line, waiting.as_literal ? ">" : ""), waiting.after);
    source_leave(source, frame);
    return has_result && source_rewrite(source, line->str, line->len);
}

void masm_go_to(PrismSource *source, Text label)
{
    Frame *frame = &g_array_index(source->frames, Frame, source->frames->len - 1);
    for (unsigned i = 0; frame->body && i < frame->body->len && source_spend(source, sizeof(WrittenLine)); i++) {
        Text line = g_array_index(frame->body, WrittenLine, i).text;
        if (masm_take(&line, ':') && text_equal(masm_take_word(&line), label, true)) {
            source_drop_conditions(source, frame->conditions, false);
            frame->next = i;
            return;
        }
    }
    source_fail(source, _("this macro has no line ':%.*s' to go to"), TEXT_ARGUMENTS(label));
}

static void repeat_count(PrismSource *source, Text name, Text operands)
{
    int64_t count = 0;
    masm_evaluate(source, operands, &count);
    g_autoptr(Macro) block = read_block(source, name, text_of(""));
    if (!block)
        return;
    if (block->parameters->len == 0 || count > PRISM_MAX_REPETITIONS) {
        source_repeat(source, block->name, g_array_ref(block->body), count);
        return;
    }
    GArray *body = source_new_body();
    g_autofree Text *values = g_new(Text, block->parameters->len);
    while (count-- > 0 && fill_in(source, block, values, body))
        continue;
    source_repeat(source, block->name, body, 1);
}

/* for parameter, <items> and forc parameter, <characters> */
static void repeat_each(PrismSource *source, Text name, Text operands, bool is_by_character)
{
    Text parameter = masm_take_item(&operands);
    g_autoptr(GString) list = g_string_new(NULL);
    Text inside = operands;
    bool has_brackets =
        masm_take(&inside, '<') && masm_skip_quoted(operands.at, text_end(operands)) == text_end(operands);
    if (is_by_character || !has_brackets)
        masm_append_literal(list, operands);
    else
        text_append(list, text_between(operands.at + 1, MAX(operands.at + 1, text_end(operands) - 1)));
    bool is_valid = (parameter.length && (has_brackets || is_by_character)) ||
                    source_fail(source, _("expected a name and a list, as in: for item, <1, 2, 3>"));
    g_autoptr(Macro) block = read_block(source, name, parameter);
    if (!block || !is_valid || block->first_local != 1)
        return;

    GArray *body = source_new_body();
    g_autofree Text *values = g_new(Text, block->parameters->len);
    Text rest = source_keep(source, list->str, list->len);
    for (bool is_first = !is_by_character; rest.length || is_first; is_first = false) {
        if (is_by_character) {
            *values = (Text){rest.at, 1};
            rest = text_between(rest.at + 1, text_end(rest));
        } else if (!read_argument(source, block, 0, &rest, values)) {
            break;
        }
        if (!fill_in(source, block, values, body))
            break;
    }
    source_repeat(source, block->name, body, 1);
}

/* Each round starts with the `while` line itself, which the frame knows by its text. */
static void repeat_while(PrismSource *source, Text name)
{
    WrittenLine test = {source_keep(source, source->text.at, source->text.length), source->origin.number,
                        source->origin.file};
    g_autoptr(Macro) block = read_block(source, name, text_of(""));
    if (!block)
        return;
    GArray *body = source_new_body();
    g_autofree Text *values = g_new(Text, block->parameters->len);
    g_array_append_val(body, test);
    fill_in(source, block, values, body);
    source_push(source, (Frame){PRISM_ORIGIN_REPEAT, block->name, body, UINT64_MAX, (void *)test.text.at});
}

bool masm_test_loop(PrismSource *source)
{
    Frame *frame = &g_array_index(source->frames, Frame, source->frames->len - 1);
    if (frame->kind != PRISM_ORIGIN_REPEAT || frame->data != source->text.at)
        return false;
    Text condition = masm_without_comment(source->text);
    masm_take_word(&condition);
    int64_t holds = false;
    if (UINT64_MAX - frame->repeats > PRISM_MAX_REPETITIONS)
        source_give_up(source, _("a block can be repeated at most %d times"), PRISM_MAX_REPETITIONS);
    else if (source->is_skipping || !masm_evaluate(source, condition, &holds) || !holds)
        source_leave(source, frame);
    return true;
}

void masm_repeat(PrismSource *source, Text directive, Text operands)
{
    if (masm_is_any(directive, "rept repeat"))
        repeat_count(source, directive, operands);
    else if (text_is(directive, "while"))
        repeat_while(source, directive);
    else
        repeat_each(source, directive, operands, masm_is_any(directive, "forc irpc"));
}
