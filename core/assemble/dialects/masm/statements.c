/* The first look at each statement. One that needs MASM's types is restated in plain words, and read as that. */
#include "assemble/dialects/masm/masm.h"

#include "source/masm/requests.h"

static bool restate(Reader *reader, const char *statement, bool *is_read)
{
    prism_source_restate(reader->source, statement);
    reader_skip(reader);
    return *is_read = true;
}

static GString *text_before(const Reader *reader, const PrismLexer *lexer)
{
    uint32_t start = reader->parser.lexer.token.span.start;
    return g_string_new_len(lexer->text + start, lexer->token.span.start - start);
}

/* MASM reads [1234] as the number, and emu8086 as the memory at that address. */
static void settle_bracketed_number(Reader *reader, Operand *operand)
{
    Masm *masm = masm_of(reader);
    if (!operand->has_brackets || operand->has_register || operand->has_name || operand->is_unknown)
        return;
    bool is_first = !masm->brackets;
    if (is_first)
        masm->brackets = masm_brackets_of(reader);
    if (masm->brackets == BRACKETS_ARE_MEMORY) {
        if (is_first && reader->parser.mode == PRISM_MODE_16)
            prism_problems_say(&reader->assembly->problems, reader->statement.line, PRISM_SEVERITY_NOTE,
                               _("%s is taken as memory, as emu8086 takes it; to MASM it is a number unless 'ds:' "
                                 "stands before it"),
                               operand->text->str);
        return;
    }
    reader_warn(reader, _("MASM takes %s as a number; for the memory at that address, write 'ds:' before the bracket"),
                operand->text->str);
    g_strdelimit(g_strdelimit(operand->text->str, "[", '('), "]", ')');
    operand->has_changed = true;
    operand->has_brackets = false;
}

/* Without a size, MASM refuses `mov [si], 5`, while emu8086 takes the smallest that holds the number. */
static void size_by_number(Reader *reader, Operand *memory, const Operand *other, PrismSpan other_span)
{
    if (!masm_is_memory(memory) || memory->has_name || memory->has_size || memory->field.type || other->has_register ||
        other->has_brackets || other->has_size || (other->has_name && !other->is_offset))
        return;
    int64_t number = 0;
    if (!other->is_offset) {
        PrismLexer lexer = reader->parser.lexer;
        prism_lexer_seek(&reader->parser.lexer, other_span.start);
        bool is_known = reader->parser.mode == PRISM_MODE_16 && masm_constant(reader, PRISM_TOKEN_END, &number);
        prism_diagnostic_clear(&reader->parser.error);
        reader->parser.lexer = lexer;
        if (!is_known)
            return;
    }
    memory->cast = masm_type_of_size(other->is_offset                            ? reader->parser.mode / 8
                                     : number >= INT8_MIN && number <= UINT8_MAX ? 1
                                                                                 : 2);
    memory->needs_size = true;
    if (!other->is_offset)
        reader_warn(reader,
                    _("nothing gives the size of %s, so '%s ptr' is taken, as in emu8086; MASM needs that written"),
                    memory->text->str, memory->cast->name);
    masm_add_size(memory);
}

/* `lexer` stands on the first operand, and `word` on the mnemonic. */
static bool resolve_operands(Reader *reader, const PrismLexer *word, PrismLexer lexer, Operand *operands,
                             unsigned *count)
{
    PrismSpan span;
    do {
        Operand *operand = &operands[(*count)++];
        span = masm_take_operand(&lexer);
        if (!masm_resolve(reader, span, operand))
            return false;
        if (!prism_lexer_is(word, "lea")) {
            settle_bracketed_number(reader, operand);
            masm_add_size(operand);
        }
    } while (*count < PRISM_MAX_OPERANDS && prism_lexer_take(&lexer, ','));
    if (*count == 2 && IS_ANY(word, "mov", "cmp", "add", "sub", "adc", "sbb", "and", "or", "xor", "test"))
        size_by_number(reader, &operands[0], &operands[1], span);
    /* emu8086 overlooks a colon after a jump's label. */
    GString *last = operands[*count - 1].text;
    if (last->len > 1 && last->str[last->len - 1] == ':') {
        g_string_truncate(last, last->len - 1);
        operands->has_changed = true;
    }
    return true;
}

/* Registers, numbers and `dword ptr [rax + 8]` leave nothing to resolve, and most operands are no more than that. */
static bool needs_no_types(Reader *reader, PrismLexer lexer)
{
    const Masm *masm = masm_of(reader);
    bool in_brackets = false, starts_address = false;
    for (; lexer.token.kind != PRISM_TOKEN_END; prism_lexer_next(&lexer)) {
        int kind = lexer.token.kind;
        const char *text = prism_lexer_text(&lexer);
        size_t length = lexer.token.span.length;
        if (kind != PRISM_TOKEN_NAME) {
            bool is_sign = kind == ',' || kind == '+' || kind == '-' || kind == '*' || kind == ']';
            /* In 16-bit code, a number may have to give memory its size. */
            if (starts_address || !(is_sign || (kind == PRISM_TOKEN_NUMBER && masm->radix == 10) ||
                                    (kind == '[' && reader->parser.mode != PRISM_MODE_16)))
                return false;
            starts_address = kind == '[';
            in_brackets |= starts_address;
            continue;
        }
        if (masm_find(masm->procedure.variables, text, length) || masm_find(masm->types, text, length))
            return false;
        if (!starts_address && IS_ANY(&lexer, "byte", "word", "dword", "qword", "xmmword", "ymmword")) {
            prism_lexer_next(&lexer);
            if (!prism_lexer_is(&lexer, "ptr"))
                return false;
            continue;
        }
        PrismRegister reg = prism_register_find(text, length);
        if (!reg || (in_brackets && masm->pointers[prism_registers[reg].number % 16]))
            return false;
        starts_address = false;
    }
    return !starts_address;
}

static bool has_several_operands(PrismLexer lexer)
{
    masm_take_operand(&lexer);
    return lexer.token.kind == ',';
}

static bool read_instruction(Reader *reader, bool *is_read)
{
    PrismLexer word = reader->parser.lexer;
    if (IS_ANY(&word, "ret", "iret", "iretd") && masm_generate_epilogue(reader))
        return *is_read = true;
    if (IS_ANY(&word, "rep", "repe", "repz", "repne", "repnz", "lock"))
        prism_lexer_next(&word);
    PrismLexer first = lexer_after(&word);
    if (prism_lexer_is(&word, "call") && has_several_operands(first)) {
        *is_read = true;
        reader->parser.lexer = first;
        return read_invoke(reader, &(Directive){"call", .argument = true});
    }
    if (needs_no_types(reader, first) ||
        (prism_lexer_size_word(&first) && lexer_after(&first).token.kind == PRISM_TOKEN_END &&
         IS_ANY(&word, "stos", "lods", "scas", "movs", "cmps")))
        return true;

    Operand operands[PRISM_MAX_OPERANDS];
    unsigned count = 0;
    bool is_resolved = resolve_operands(reader, &word, first, operands, &count);
    g_autoptr(GString) plain = text_before(reader, &first);
    bool has_changed = false;
    for (unsigned i = 0; i < count; i++) {
        has_changed |= operands[i].has_changed;
        *is_read |= operands[i].is_unknown;
        g_string_append(plain, i ? ", " : "");
        g_string_append(plain, operands[i].text->str);
        operand_clear(&operands[i]);
    }
    if (*is_read)
        reader_skip(reader);
    return is_resolved && (*is_read || !has_changed || restate(reader, plain->str, is_read));
}

/* `loopd` and `loopw` name the counter. `f proto: dword` has a colon where a label would. */
static bool restate_spelling(Reader *reader, const PrismLexer *second, PrismLexer end, bool *is_read)
{
    const PrismLexer *word = &reader->parser.lexer;
    bool has_colon =
        IS_ANY(second, "proc", "proto") && end.token.kind == ':' && end.token.span.start == end.previous_end;
    if (!has_colon && !IS_ANY(word, "loopd", "loopw", "looped", "loopew", "loopzd", "loopzw", "loopned", "loopnew",
                              "loopnzd", "loopnzw"))
        return true;
    uint32_t split = has_colon ? end.previous_end : prism_span_end(word->token.span) - 1;
    g_autoptr(GString) plain = g_string_new_len(prism_lexer_text(word), split - word->token.span.start);
    masm_take_rest(&end);
    g_string_append(plain, has_colon && prism_lexer_is(second, "proto") ? " :" : "");
    g_string_append_len(plain, word->text + split + 1, MAX(end.previous_end, split + 1) - split - 1);
    g_string_append(plain, has_colon ? "" : (word->text[split] | 0x20) == 'd' ? ", ecx" : ", cx");
    return restate(reader, plain->str, is_read);
}

/* In packed decimal, each digit has half a byte, as in hex. The top byte holds the sign. */
static bool pack_decimals(GString *items)
{
    enum {
        DIGITS = 18
    };
    g_autofree char *written = g_strdup(items->str);
    PrismLexer lexer;
    prism_lexer_init(&lexer, written, items->len, PRISM_SYNTAX_MASM);
    uint32_t copied = 0;
    g_string_truncate(items, 0);
    for (bool starts_item = true; lexer.token.kind != PRISM_TOKEN_END; prism_lexer_next(&lexer)) {
        uint32_t start = lexer.token.span.start;
        bool is_negative = starts_item && prism_lexer_take(&lexer, '-');
        int next = lexer_after(&lexer).token.kind;
        int length = lexer.token.span.length;
        if (starts_item && length && length <= DIGITS &&
            (int)strspn(prism_lexer_text(&lexer), "0123456789") == length &&
            (next == ',' || next == ')' || next == PRISM_TOKEN_END)) {
            g_string_append_len(items, written + copied, start - copied);
            g_string_append_printf(items, "%.*s%.*sh", is_negative ? 2 + DIGITS - length : 0, "80000000000000000000",
                                   length, prism_lexer_text(&lexer));
            copied = prism_span_end(lexer.token.span);
        }
        starts_item = lexer.token.kind == ',' || lexer.token.kind == '(';
    }
    g_string_append(items, written + copied);
    return copied > 0;
}

/* `word` stands on a directive whose operands are plain expressions. */
static bool restate_operands(Reader *reader, PrismLexer word, bool *is_read)
{
    bool is_packed = prism_lexer_is(&word, "dt");
    prism_lexer_next(&word);
    g_autoptr(GString) plain = text_before(reader, &word);
    g_auto(Operand) operands = {0};
    if (!masm_resolve(reader, masm_take_rest(&word), &operands))
        return false;
    operands.has_changed |= is_packed && pack_decimals(operands.text);
    return !operands.has_changed || restate(reader, g_string_append(plain, operands.text->str)->str, is_read);
}

/* [name] type items. `word` stands on the type. */
static bool read_typed(Reader *reader, PrismLexer word, const Type *type, bool is_plain, bool *is_read)
{
    PrismLexer *lexer = &reader->parser.lexer;
    PrismSpan name = word.token.span.start > lexer->token.span.start ? lexer->token.span : (PrismSpan){0};
    bool is_field = masm_of(reader)->structures->len > 0;
    if (!is_plain && !restate_operands(reader, word, is_read))
        return false;
    if (*is_read || (!is_field && !type->is_made && (!type->is_signed || !name.length)))
        return true;
    if (!is_field && !type->is_made) {
        masm_note_variable(reader, name, (Field){type});
        return true;
    }
    *is_read = true;
    *lexer = lexer_after(&word);
    return is_field ? masm_read_field(reader, name, type) : masm_read_variable(reader, name, type);
}

/* `name equ this word` is `name label word`. */
static bool restate_this(Reader *reader, PrismLexer type, bool *is_read)
{
    PrismSpan name = reader->parser.lexer.token.span;
    g_autofree char *statement = g_strdup_printf("%.*s label %.*s", (int)name.length, type.text + name.start,
                                                 (int)type.token.span.length, prism_lexer_text(&type));
    return restate(reader, statement, is_read);
}

/* Only if the line that was to declare more never came. */
static bool start_body(Reader *reader, bool *is_read)
{
    g_autoptr(GString) code = g_string_new(NULL);
    masm_append_prologue(reader, code);
    if (!code->len)
        return true;
    PrismSpan rest = masm_take_rest(&reader->parser.lexer);
    g_string_append_len(code, reader->parser.lexer.text + rest.start, rest.length);
    return restate(reader, code->str, is_read);
}

/* Most statements are, and then neither word can be a directive's or a type's. */
static bool is_instruction_on_register(Reader *reader, const PrismLexer *second)
{
    const Masm *masm = masm_of(reader);
    const PrismLexer *first = &reader->parser.lexer;
    return second->token.kind == PRISM_TOKEN_NAME && !masm->procedure.awaits_prologue && !masm->structures->len &&
           prism_register_find(prism_lexer_text(second), second->token.span.length) &&
           prism_mnemonic_find(prism_lexer_text(first), first->token.span.length) &&
           !masm_find(masm->types, prism_lexer_text(first), first->token.span.length) &&
           !masm_find(masm->types, prism_lexer_text(second), second->token.span.length);
}

bool masm_read_statement(Reader *reader, bool *is_read)
{
    const Masm *masm = masm_of(reader);
    PrismLexer *lexer = &reader->parser.lexer;
    if (lexer->syntax == PRISM_SYNTAX_NASM || reader_token(reader) != PRISM_TOKEN_NAME || reader->repetition.depth)
        return true;
    bool is_plain = prism_lines_origin(reader->assembly->lines, reader->statement.line).kind == PRISM_ORIGIN_DIRECTIVE;
    PrismLexer second = lexer_after(lexer);
    if (is_instruction_on_register(reader, &second))
        return is_plain || read_instruction(reader, is_read);
    PrismLexer third = lexer_after(&second);
    const Directive *directive =
        second.token.kind == PRISM_TOKEN_NAME || second.token.kind == '='
            ? directive_find(&reader->vocabulary, prism_lexer_text(&second), second.token.span.length)
            : NULL;
    if (directive && directive->read == read_definition && prism_lexer_take_word(&third, "this"))
        return restate_this(reader, third, is_read);
    if (directive && directive->read == read_definition)
        return restate_operands(reader, second, is_read);
    restate_spelling(reader, &second, third, is_read);
    if (*is_read || (directive && directive->flags & DIRECTIVE_NEEDS_NAME))
        return true;

    bool is_instruction = prism_parser_at_instruction(&reader->parser);
    const Type *type = masm_data_type(reader, lexer);
    if (type)
        return read_typed(reader, *lexer, type, is_plain, is_read);
    /* `str db 0` defines a name, but `push dword 1` does not. */
    type =
        third.token.kind == PRISM_TOKEN_END || prism_lexer_is(&third, "ptr") ? NULL : masm_data_type(reader, &second);
    const Directive *own = type ? reader_directive(reader) : NULL;
    bool is_free = !own || own->dialect == PRISM_DIALECT_NASM;
    if (type && (is_free || masm->structures->len) &&
        (!is_instruction || second.token.span.length == 2 || masm->structures->len))
        return read_typed(reader, second, type, is_plain, is_read);

    if (is_instruction && masm->procedure.awaits_prologue && (!start_body(reader, is_read) || *is_read))
        return true;
    if (is_plain)
        return true;
    if (is_instruction)
        return read_instruction(reader, is_read);
    bool is_even = prism_lexer_is(lexer, "even");
    bool aligns = is_even || prism_lexer_is(lexer, "align");
    if ((aligns || prism_lexer_is(lexer, "org")) && !restate_operands(reader, *lexer, is_read))
        return false;
    if (*is_read || !aligns || !masm->structures->len)
        return true;
    *is_read = true;
    *lexer = second;
    return masm_align_field(reader, is_even);
}
