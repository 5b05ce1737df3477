#include "y86/language.h"

#include "assemble/reader/reader.h"
#include "y86/instruction.h"

/* Bytes that follow one another. Each .pos starts a run, which is a section with an address of its own. */
typedef struct {
    const Section *section;
    unsigned first_line; /* of those with bytes */
} ByteRun;

typedef struct {
    PrismY86Dialect dialect;
    PrismY86Instruction instructions[PRISM_Y86_MOST_INSTRUCTIONS];
    unsigned instruction_count;
    GArray *runs;
} State;

static State *state_of(Reader *reader)
{
    State *state = reader_state(reader, PRISM_DIALECT_Y86, sizeof *state);
    if (!state->runs) {
        state->dialect = reader->assembly->options.variant;
        state->instruction_count = prism_y86_list_instructions(state->dialect, state->instructions);
        state->runs = g_array_new(FALSE, FALSE, sizeof(ByteRun));
    }
    return state;
}

static uint64_t end_of(const Section *section)
{
    return section->address + section_size(section);
}

/* yas reads over dollar signs wherever they stand. */
static void skip_dollars(Reader *reader)
{
    while (reader_take(reader, '$'))
        continue;
}

/* Decimal, even with a leading zero, or hex. */
static bool read_number(Reader *reader, PieceValue *value)
{
    PrismLexer *lexer = &reader->parser.lexer;
    uint32_t start = lexer->token.span.start;
    bool is_negative = reader_take(reader, '-');
    g_autofree char *word = reader_quote(reader, lexer->token.span);
    bool is_hex = g_ascii_strncasecmp(word, "0x", 2) == 0;
    guint64 number;
    if (!g_ascii_isdigit(*word))
        return reader_expected(reader, _("expected a number or a label"));
    if (!g_ascii_string_to_unsigned(word + (is_hex ? 2 : 0), is_hex ? 16 : 10, 0, UINT64_MAX, &number, NULL))
        return reader_fail(reader, lexer->token.span,
                           _("a Y86 number is decimal, or hex after 0x, and has 64 bits at most"));
    if (is_negative && is_hex)
        return reader_fail(reader, lexer->token.span, _("yas misreads a negative number in hex; write it in decimal"));
    prism_lexer_next(lexer);
    *value = (PieceValue){reader_writing(reader, start), {is_negative ? -number : number}};
    return true;
}

static bool read_value(Reader *reader, PieceValue *value)
{
    PrismLexer *lexer = &reader->parser.lexer;
    skip_dollars(reader);
    if (reader_token(reader) == PRISM_TOKEN_NAME) {
        /* The name alone is the expression. */
        uint32_t length = lexer->length;
        lexer->length = prism_span_end(lexer->token.span);
        bool is_read = reader_expression(reader, value);
        lexer->length = length;
        prism_lexer_seek(lexer, lexer->previous_end);
        if (!is_read)
            return false;
    } else if (!read_number(reader, value)) {
        return false;
    }
    int next = reader_token(reader);
    return (next != '+' && next != '-' && next != '*' && next != '/') ||
           reader_expected(reader, _("a Y86 value is one number or one label; yas does no arithmetic"));
}

static bool read_register(Reader *reader, PrismY86Dialect dialect, unsigned *number)
{
    const PrismLexer *lexer = &reader->parser.lexer;
    unsigned last = prism_y86_register_count(dialect) - 1;
    for (*number = 0; reader_token(reader) == PRISM_TOKEN_REGISTER && *number <= last; ++*number) {
        if (g_strcmp0(prism_registers[lexer->token.value].name, prism_y86_register_name(dialect, *number)) == 0)
            return reader_take(reader, PRISM_TOKEN_REGISTER);
    }
    g_autofree char *message =
        g_strdup_printf(_("expected a register of the dialect %s, from %%%s to %%%s"), prism_y86_dialect_name(dialect),
                        prism_y86_register_name(dialect, 0), prism_y86_register_name(dialect, last));
    return reader_expected(reader, message);
}

/* memory: value | [value] "(" register ")" */
static bool read_memory(Reader *reader, PrismY86Dialect dialect, PieceValue *displacement, unsigned *base)
{
    if (reader_token(reader) == PRISM_TOKEN_REGISTER)
        return reader_expected(reader, _("expected an address, which has its register in parentheses"));
    if (reader_token(reader) != '(' && !read_value(reader, displacement))
        return false;
    return !reader_take(reader, '(') || (read_register(reader, dialect, base) &&
                                         (reader_take(reader, ')') || reader_expected(reader, _("expected ')'"))));
}

/* Notes that the line is about to add so many bytes. */
static bool claim_memory(Reader *reader, State *state, unsigned size)
{
    const Section *section = reader->output.section;
    uint64_t limit = prism_y86_memory_size(state->dialect);
    if (end_of(section) + size > limit)
        return reader_fail(reader, reader->statement.word,
                           _("The bytes at 0x%llx do not fit into memory, which ends at 0x%llx"),
                           (unsigned long long)end_of(section), (unsigned long long)limit - 1);
    if (section_size(section) == 0)
        g_array_append_val(state->runs, ((ByteRun){section, reader->statement.line}));
    return true;
}

static bool read_instruction(Reader *reader, State *state, const PrismY86Instruction *instruction)
{
    PrismY86Dialect dialect = state->dialect;
    unsigned a = prism_y86_no_register(dialect), b = a;
    PieceValue constant = {0};
    reader_set_kind(reader, PRISM_LINE_INSTRUCTION);
    for (const char *operand = instruction->operands; *operand; operand++) {
        if (operand > instruction->operands && !reader_comma(reader))
            return false;
        if (instruction->operation == PRISM_Y86_ARITHMETIC && reader_token(reader) != PRISM_TOKEN_REGISTER &&
            reader_token(reader) != PRISM_TOKEN_END)
            return reader_fail(reader, reader->parser.lexer.token.span,
                               _("%s takes registers only; put a value into one first"), instruction->mnemonic);
        skip_dollars(reader);
        if (!(*operand == 'A'   ? read_register(reader, dialect, &a)
              : *operand == 'B' ? read_register(reader, dialect, &b)
              : *operand == 'M' ? read_memory(reader, dialect, &constant, &b)
                                : read_value(reader, &constant)))
            return false;
    }
    uint8_t bytes[] = {instruction->icode << 4 | instruction->ifun, a << 4 | b};
    reader_note_contents(reader, true, 0);
    return claim_memory(reader, state, instruction->length) &&
           reader_append(reader, bytes, 1 + instruction->has_registers) &&
           (!instruction->has_constant || reader_add_number(reader, constant, prism_y86_word_size(dialect)));
}

static bool read_word(Reader *reader, const Directive *directive)
{
    PieceValue value;
    reader_note_contents(reader, false, directive->argument);
    return read_value(reader, &value) && claim_memory(reader, state_of(reader), directive->argument) &&
           reader_add_number(reader, value, directive->argument);
}

/* .pos, and with the argument 1 .align, which takes any number. Neither makes bytes. */
static bool read_position(Reader *reader, const Directive *directive)
{
    uint64_t here = end_of(reader->output.section);
    PieceValue value;
    int64_t number;
    skip_dollars(reader);
    if (reader_token(reader) == PRISM_TOKEN_NAME)
        return reader_expected(reader, _("expected a number"));
    if (!read_value(reader, &value) || !reader_settle(reader, &value, &number, directive->argument, INT32_MAX))
        return false;
    uint64_t address = directive->argument ? (here + number - 1) / number * number : (uint64_t)number;
    g_autofree char *name = g_strdup_printf(".text.%u", reader->assembly->sections->len);
    if (address == here)
        return true;
    if (!reader_enter_section(reader, name, PRISM_SECTION_TEXT))
        return false;
    reader->output.section->address = address;
    reader->assembly->object->keeps_addresses = true;
    return true;
}

static const Directive directives[] = {
    {".byte", read_word, 1, DIRECTIVE_DATA},
    {".word", read_word, 2, DIRECTIVE_DATA},
    {".long", read_word, 4, DIRECTIVE_DATA},
    {".quad", read_word, 8, DIRECTIVE_DATA},
    {".pos", read_position},
    {".align", read_position, 1},
    {NULL},
};

static const PrismY86Instruction *find_instruction(const PrismLexer *lexer, const PrismY86Instruction *all,
                                                   unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        if (prism_lexer_is(lexer, all[i].mnemonic))
            return &all[i];
    }
    return NULL;
}

static bool refuse_word(Reader *reader, const State *state)
{
    const PrismLexer *lexer = &reader->parser.lexer;
    PrismSpan span = lexer->token.span;
    g_autofree char *word = reader_quote(reader, span);
    if (reader_token(reader) != PRISM_TOKEN_NAME)
        return reader_expected(reader, _("expected an instruction or a directive"));
    if (*word == '.')
        return reader_fail(reader, span,
                           _("Y86 has no '%s'; its directives are .pos, .align, .byte, .word, .long and .quad"), word);
    const char *dialect = prism_y86_dialect_name(state->dialect);
    for (PrismY86Dialect other = PRISM_Y86_ED2; other <= PRISM_Y86_ED3; other++) {
        PrismY86Instruction all[PRISM_Y86_MOST_INSTRUCTIONS];
        if (find_instruction(lexer, all, prism_y86_list_instructions(other, all)))
            return reader_fail(reader, span, _("'%s' belongs to the dialect %s, but this text is read as %s"), word,
                               prism_y86_dialect_name(other), dialect);
    }
    char size = state->dialect == PRISM_Y86_ED3 ? 'q' : 'l';
    if (g_ascii_strncasecmp(word, "mov", 3) == 0)
        return reader_fail(reader, span,
                           _("Y86 has a move for each direction: irmov%1$c, rrmov%1$c, mrmov%1$c and rmmov%1$c"), size);
    g_autofree char *sized = g_strdup_printf("%s%c", word, size);
    if (prism_y86_is_mnemonic(sized))
        return reader_fail(reader, span, _("'%s' is not a Y86 instruction; did you mean '%s'?"), word, sized);
    return reader_fail(reader, span, _("'%s' is not a Y86 instruction; a label needs a colon"), word);
}

static bool read_operation(Reader *reader, State *state)
{
    PrismLexer *lexer = &reader->parser.lexer;
    const PrismY86Instruction *instruction = find_instruction(lexer, state->instructions, state->instruction_count);
    const Directive *directive = directives;
    while (directive->name && !prism_lexer_is(lexer, directive->name))
        directive++;
    if (!instruction && !directive->name)
        return refuse_word(reader, state);
    prism_lexer_next(lexer);
    if (instruction)
        return read_instruction(reader, state, instruction);
    reader_set_kind(reader, directive->flags & DIRECTIVE_DATA ? PRISM_LINE_DATA : PRISM_LINE_DIRECTIVE);
    return directive->read(reader, directive);
}

static bool read_statement(Reader *reader, bool *is_read)
{
    PrismLexer *lexer = &reader->parser.lexer;
    *is_read = true;
    /* To yas, a comment never ends before its line does. */
    bool is_in_comment = memmem(lexer->text, lexer->token.span.start, "/*", 2);
    bool is_valid = is_in_comment || read_operation(reader, state_of(reader));
    g_autofree char *rest = reader_quote(reader, lexer->token.span);
    if (is_valid && *rest)
        reader_warn(reader, _("yas ignores the rest of this line, from '%s' on"), rest);
    reader_skip(reader);
    PrismSpan end = {lexer->token.span.start, 1};
    if (end.start < lexer->length && lexer->text[end.start] == ';')
        is_valid = reader_fail(reader, end, _("in Y86 source, a comment starts with '#'"));
    prism_lexer_seek(lexer, lexer->length);
    return is_valid;
}

static int compare_runs(const void *a, const void *b)
{
    uint64_t first = ((const ByteRun *)a)->section->address, second = ((const ByteRun *)b)->section->address;
    return (first > second) - (first < second);
}

static void refuse_overlaps(Reader *reader, void *data)
{
    g_autoptr(GArray) runs = ((State *)data)->runs;
    g_array_sort(runs, compare_runs);
    const ByteRun *furthest = NULL;
    for (unsigned i = 0; i < runs->len; i++) {
        const ByteRun *run = &g_array_index(runs, ByteRun, i);
        if (furthest && run->section->address < end_of(furthest->section))
            prism_problems_say(&reader->assembly->problems, run->first_line, PRISM_SEVERITY_ERROR,
                               _("these bytes would stand at 0x%llx, but those from line %u on reach to 0x%llx"),
                               (unsigned long long)run->section->address, furthest->first_line + 1,
                               (unsigned long long)end_of(furthest->section) - 1);
        if (!furthest || end_of(run->section) > end_of(furthest->section))
            furthest = run;
    }
}

const PrismLanguage prism_y86_language = {PRISM_DIALECT_Y86, directives, refuse_overlaps, read_statement};
