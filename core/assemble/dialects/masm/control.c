/* `.if`, `.while` and `.repeat`, which become comparisons and jumps. */
#include "assemble/dialects/masm/masm.h"

#define LABEL "@C%04X"

typedef struct {
    Reader *reader;
    GString *code;
    unsigned depth;
} Compiler;

/* The conditions of jumps: for when it holds and when not, unsigned and signed. */
typedef struct {
    int token;
    const char *flag;
    const char *holds, *fails, *holds_signed, *fails_signed;
} Relation;

static const Relation relations[] = {
    {PRISM_TOKEN_EQUAL, NULL, "e", "ne", "e", "ne"},
    {PRISM_TOKEN_NOT_EQUAL, NULL, "ne", "e", "ne", "e"},
    {'&', NULL, "ne", "e", "ne", "e"},
    {'<', NULL, "b", "ae", "l", "ge"},
    {'>', NULL, "a", "be", "g", "le"},
    {PRISM_TOKEN_LESS_EQUAL, NULL, "be", "a", "le", "g"},
    {PRISM_TOKEN_GREATER_EQUAL, NULL, "ae", "b", "ge", "l"},
    {PRISM_TOKEN_NAME, "zero?", "e", "ne"},
    {PRISM_TOKEN_NAME, "carry?", "b", "ae"},
    {PRISM_TOKEN_NAME, "sign?", "s", "ns"},
    {PRISM_TOKEN_NAME, "overflow?", "o", "no"},
    {PRISM_TOKEN_NAME, "parity?", "p", "np"},
};

static unsigned new_label(Reader *reader)
{
    return ++masm_of(reader)->label_count;
}

static PrismLexer lexer_on(const Reader *reader, PrismSpan span)
{
    PrismLexer lexer = reader->parser.lexer;
    lexer.length = prism_span_end(span);
    prism_lexer_seek(&lexer, span.start);
    return lexer;
}

/* Splits at the first such token outside parentheses. */
static bool split(const Reader *reader, PrismSpan whole, int token, PrismSpan *left, PrismSpan *right)
{
    int depth = 0;
    for (PrismLexer lexer = lexer_on(reader, whole); lexer.token.kind != PRISM_TOKEN_END; prism_lexer_next(&lexer)) {
        depth += (lexer.token.kind == '(') - (lexer.token.kind == ')');
        if (depth == 0 && lexer.token.kind == token) {
            *left = prism_span_between(whole.start, lexer.token.span.start);
            *right = prism_span_between(prism_span_end(lexer.token.span), prism_span_end(whole));
            return true;
        }
    }
    return false;
}

static bool read_side(Compiler *self, PrismSpan span, Operand *operand)
{
    if (!masm_resolve(self->reader, span, operand))
        return false;
    masm_add_size(operand);
    return operand->text->len || reader_fail(self->reader, span, _("expected a register, a number or a label"));
}

static bool is_signed(const Operand *operand)
{
    return masm_operand_type(operand) && masm_operand_type(operand)->is_signed;
}

static bool is_constant(const Operand *operand)
{
    return !operand->has_register && !operand->has_name && !operand->has_brackets;
}

/* A condition of constants is settled here. `holds` is then 0 or 1, and otherwise -1. */
static bool settle(Compiler *self, PrismSpan span, int *holds)
{
    PrismLexer lexer = self->reader->parser.lexer;
    int64_t value = 0;
    self->reader->parser.lexer = lexer_on(self->reader, span);
    bool is_known = masm_constant(self->reader, PRISM_TOKEN_END, &value);
    self->reader->parser.lexer = lexer;
    *holds = value != 0;
    return is_known;
}

/* Sets the flags, and gives the condition of the jump that is taken if the comparison comes out as `wanted`. For
 * constants, that is "mp" or NULL. */
static bool compare(Compiler *self, PrismSpan span, bool wanted, const char **condition)
{
    PrismLexer lexer = lexer_on(self->reader, span);
    PrismSpan first = span;
    PrismSpan second = {0};
    const Relation *relation = relations;
    while (relation < relations + G_N_ELEMENTS(relations) &&
           !(relation->flag ? prism_lexer_is(&lexer, relation->flag)
                            : split(self->reader, span, relation->token, &first, &second)))
        relation++;
    bool has_second = relation < relations + G_N_ELEMENTS(relations);
    relation = has_second ? relation : &relations[1];
    *condition = wanted ? relation->holds : relation->fails;
    if (relation->flag) {
        prism_lexer_next(&lexer);
        return lexer.token.kind == PRISM_TOKEN_END ||
               prism_lexer_expected(&lexer, &self->reader->parser.error, _("expected the end of the line"));
    }

    g_auto(Operand) left = {0};
    g_auto(Operand) right = {0};
    if (!read_side(self, first, &left) || (has_second && !read_side(self, second, &right)))
        return false;
    if (is_constant(&left) && is_constant(&right)) {
        int holds;
        bool is_known = settle(self, span, &holds);
        *condition = holds == wanted ? "mp" : NULL;
        return is_known;
    }
    if (is_signed(&left) || is_signed(&right))
        *condition = wanted ? relation->holds_signed : relation->fails_signed;
    const char *other = has_second ? right.text->str : "0";
    if (left.reg && g_str_equal(other, "0") && relation <= &relations[1])
        g_string_append_printf(self->code, "or %s, %s\n", left.text->str, left.text->str);
    else
        g_string_append_printf(self->code, "%s %s, %s\n", relation->token == '&' ? "test" : "cmp", left.text->str,
                               other);
    return true;
}

static bool jump_if(Compiler *self, PrismSpan span, bool wanted, unsigned label);

/* One true part decides an ||, and one false part an &&. The parts after it are not tested. */
static bool jump_if_joined(Compiler *self, PrismSpan span, int joiner, bool wanted, unsigned label)
{
    bool deciding = joiner == PRISM_TOKEN_EITHER;
    unsigned decided = wanted == deciding ? label : new_label(self->reader);
    for (PrismSpan part; split(self->reader, span, joiner, &part, &span);) {
        if (!jump_if(self, part, deciding, decided))
            return false;
    }
    if (!jump_if(self, span, wanted, label))
        return false;
    if (decided != label)
        g_string_append_printf(self->code, LABEL ":\n", decided);
    return true;
}

/* What the parentheses around all of the span hold. */
static bool is_enclosed(const Reader *reader, PrismSpan span, PrismSpan *inside)
{
    PrismLexer lexer = lexer_on(reader, span);
    PrismSpan rest;
    if (lexer.token.kind != '(' || !split(reader, span, ')', inside, &rest) ||
        lexer_on(reader, rest).token.kind != PRISM_TOKEN_END)
        return false;
    *inside = prism_span_between(prism_span_end(lexer.token.span), prism_span_end(*inside));
    return true;
}

/* condition: condition ("||" | "&&") condition | "!" condition | "(" condition ")" | comparison */
static bool jump_if(Compiler *self, PrismSpan span, bool wanted, unsigned label)
{
    Reader *reader = self->reader;
    PrismLexer lexer = lexer_on(reader, span);
    PrismSpan part;
    const char *condition = NULL;
    if (++self->depth > PRISM_MAX_NESTING)
        return reader_fail(reader, span, _("this expression is nested more than %d deep"), PRISM_MAX_NESTING);
    bool is_read;
    if (split(reader, span, PRISM_TOKEN_EITHER, &part, &part))
        is_read = jump_if_joined(self, span, PRISM_TOKEN_EITHER, wanted, label);
    else if (split(reader, span, PRISM_TOKEN_BOTH, &part, &part))
        is_read = jump_if_joined(self, span, PRISM_TOKEN_BOTH, wanted, label);
    else if (prism_lexer_take(&lexer, '!'))
        is_read = jump_if(self, prism_span_between(lexer.previous_end, prism_span_end(span)), !wanted, label);
    else if (is_enclosed(reader, span, &part))
        is_read = jump_if(self, part, wanted, label);
    else
        is_read = compare(self, span, wanted, &condition);
    if (is_read && condition)
        g_string_append_printf(self->code, "j%s " LABEL "\n", condition, label);
    self->depth--;
    return is_read;
}

static bool read_condition(Reader *reader, GString *code, bool wanted, unsigned label)
{
    return jump_if(&(Compiler){reader, code}, masm_take_rest(&reader->parser.lexer), wanted, label);
}

static void append_label(GString *code, unsigned label)
{
    if (label)
        g_string_append_printf(code, LABEL ":\n", label);
}

static unsigned need_label(Reader *reader, unsigned *label)
{
    return *label = *label ? *label : new_label(reader);
}

static void open_block(Reader *reader, BlockKind kind, GString *code)
{
    ControlBlock block = {kind, reader->statement.line, new_label(reader)};
    if (kind == BLOCK_IF) {
        read_condition(reader, code, false, block.next);
    } else {
        block.top = block.next;
        block.next = 0;
    }
    if (kind == BLOCK_WHILE) {
        GString *test = g_string_new(NULL);
        read_condition(reader, test, true, block.top);
        /* The test stands after the body. A loop without end needs no jump to it. */
        if (!g_str_has_prefix(test->str, "jmp"))
            g_string_append_printf(code, "jmp " LABEL "\n", need_label(reader, &block.next));
        block.test = masm_own(reader, g_string_free(test, FALSE), g_free);
    }
    append_label(code, block.top);
    g_array_append_val(masm_of(reader)->blocks, block);
}

static void read_branch(Reader *reader, ControlBlock *block, bool has_condition, GString *code)
{
    g_string_append_printf(code, "jmp " LABEL "\n", need_label(reader, &block->end));
    append_label(code, block->next);
    block->next = has_condition ? new_label(reader) : 0;
    if (has_condition)
        read_condition(reader, code, false, block->next);
}

/* `.untilcxz a == b` is a comparison and loopne. */
static void read_counted_end(Reader *reader, const ControlBlock *block, GString *code)
{
    PrismSpan span = masm_take_rest(&reader->parser.lexer);
    const char *condition = "";
    if (span.length && !compare(&(Compiler){reader, code}, span, false, &condition))
        return;
    if (!condition || !g_strv_contains((const char *const[]){"", "e", "ne", NULL}, condition))
        reader_fail(reader, span, _("'.untilcxz' can only test with == or !="));
    else
        g_string_append_printf(code, "loop%s " LABEL "\n", condition, block->top);
}

static void close_block(Reader *reader, const ControlBlock *block, ControlWord word, GString *code)
{
    append_label(code, block->next);
    if (word == CONTROL_ENDW)
        g_string_append(code, block->test);
    else if (word == CONTROL_UNTIL)
        read_condition(reader, code, false, block->top);
    else if (word == CONTROL_UNTILCXZ)
        read_counted_end(reader, block, code);
    append_label(code, block->end);
    GArray *blocks = masm_of(reader)->blocks;
    g_array_set_size(blocks, blocks->len - 1);
}

/* (".break" | ".continue") [".if" condition] */
static void leave_loop(Reader *reader, unsigned *label, GString *code)
{
    if (prism_lexer_take_word(&reader->parser.lexer, ".if"))
        read_condition(reader, code, true, need_label(reader, label));
    else
        g_string_append_printf(code, "jmp " LABEL "\n", need_label(reader, label));
}

/* The block that the word belongs to, or NULL. */
static ControlBlock *find_block(Reader *reader, ControlWord word)
{
    GArray *blocks = masm_of(reader)->blocks;
    for (unsigned i = blocks->len; i-- > 0;) {
        ControlBlock *block = &g_array_index(blocks, ControlBlock, i);
        if (word < CONTROL_BREAK) {
            BlockKind kind = word <= CONTROL_ENDIF ? BLOCK_IF : word == CONTROL_ENDW ? BLOCK_WHILE : BLOCK_REPEAT;
            return block->kind == kind && (word >= CONTROL_ENDIF || block->next) ? block : NULL;
        }
        if (block->kind != BLOCK_IF)
            return block;
    }
    return NULL;
}

bool read_block_start(Reader *reader, const Directive *directive)
{
    g_autoptr(GString) code = g_string_new(NULL);
    if (masm_of(reader)->blocks->len == PRISM_MAX_NESTING) {
        prism_source_end(reader->source);
        g_array_set_size(masm_of(reader)->blocks, 0);
        reader->assembly->problems.lacks_definitions = true;
        return reader_fail(reader, reader->statement.word, _("blocks are nested more than %d deep"), PRISM_MAX_NESTING);
    }
    open_block(reader, directive->argument, code);
    prism_source_generate(reader->source, directive->name, "%s", code->str);
    return !reader->parser.error.message;
}

bool read_block_part(Reader *reader, const Directive *directive)
{
    ControlWord word = directive->argument;
    ControlBlock *block = find_block(reader, word);
    g_autoptr(GString) code = g_string_new(NULL);
    if (!block)
        return reader_fail(reader, reader->statement.word, _("'%s' has no block to belong to"), directive->name);
    if (word < CONTROL_ENDIF)
        read_branch(reader, block, word == CONTROL_ELSEIF, code);
    else if (word < CONTROL_BREAK)
        close_block(reader, block, word, code);
    else
        leave_loop(reader, word == CONTROL_BREAK ? &block->end : &block->next, code);
    prism_source_generate(reader->source, directive->name, "%s", code->str);
    return !reader->parser.error.message;
}

void masm_close_blocks(Reader *reader)
{
    static const char *const closers[] = {[BLOCK_IF] = ".endif", [BLOCK_WHILE] = ".endw", [BLOCK_REPEAT] = ".until"};
    GArray *blocks = masm_of(reader)->blocks;
    PrismProblems *problems = &reader->assembly->problems;
    if (blocks->len > 0 && !problems->lacks_definitions) {
        const ControlBlock *block = &g_array_index(blocks, ControlBlock, blocks->len - 1);
        prism_problems_say(problems, block->line, PRISM_SEVERITY_ERROR, _("this block is never closed with '%s'"),
                           closers[block->kind]);
        problems->lacks_definitions = true;
    }
    g_array_set_size(blocks, 0);
}
