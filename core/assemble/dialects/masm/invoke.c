/* `invoke`: pushes the arguments as a procedure's signature asks, and calls it. */
#include "assemble/dialects/masm/masm.h"

typedef struct {
    Reader *reader;
    GString *code;
    unsigned word;           /* of the stack, in bytes */
    const char *accumulator; /* which carries what cannot be pushed as it is */
    bool has_used_accumulator;
} Invocation;

static void push_accumulator(Invocation *call)
{
    g_string_append_printf(call->code, "push %s\n", call->accumulator);
    call->has_used_accumulator = true;
}

/* The 8086 cannot push a number. */
static void push_number(Invocation *call, const char *number)
{
    if (masm_is_for_8086(call->reader)) {
        g_string_append_printf(call->code, "mov ax, %s\n", number);
        push_accumulator(call);
    } else {
        g_string_append_printf(call->code, "push %s\n", number);
    }
}

static void push_constant(Invocation *call, const char *text, uint32_t size)
{
    unsigned bits = 8 * call->word;
    for (unsigned part = size / call->word; size > call->word && part-- > 0;) {
        g_autofree char *number = g_strdup_printf("(%s) shr %u and 0%.*sh", text, part * bits, bits / 4, "ffffffff");
        push_number(call, number);
    }
    if (size <= call->word)
        push_number(call, text);
}

static void push_address(Invocation *call, const Operand *operand, uint32_t size)
{
    const char *text = operand->text->str;
    if (size > call->word && operand->has_register) {
        g_string_append(call->code, operand->in_frame ? "push ss\n" : "push ds\n");
    } else if (size > call->word) {
        g_autofree char *segment = g_strdup_printf("seg %.*s", (int)strcspn(text, "+-[ "), text);
        push_number(call, segment);
    }
    if (operand->has_register) {
        g_string_append_printf(call->code, "lea %s, %s\n", call->accumulator, text);
        push_accumulator(call);
    } else {
        g_autofree char *offset = g_strconcat("offset ", text, NULL);
        push_number(call, offset);
    }
}

/* A value that is smaller than a word of the stack. Unless the parameter is wider, its upper bytes do not matter. */
static void push_narrow(Invocation *call, const Operand *operand, const Type *type, bool is_widened)
{
    const char *text = operand->text->str;
    if (!is_widened && operand->reg && !prism_register_is_high_byte(operand->reg) &&
        prism_registers[operand->reg].group == PRISM_CLASS_GENERAL) {
        g_string_append_printf(call->code, "push %s\n", masm_register(call->reader, operand->reg));
        return;
    }
    if (is_widened && call->word > 2)
        g_string_append_printf(call->code, "%s eax, %s\n", type->is_signed ? "movsx" : "movzx", text);
    else
        g_string_append_printf(call->code, "mov %s, %s\n%s", type->size == 1 ? "al" : "ax", text,
                               !is_widened       ? ""
                               : type->is_signed ? "cbw\n"
                                                 : "mov ah, 0\n");
    push_accumulator(call);
}

/* From its last word to its first, so that it lies on the stack as it does in memory. */
static void push_memory(Invocation *call, const Operand *operand, uint32_t size)
{
    const char *text = operand->text->str;
    const char *sized = operand->has_size ? strcasestr(text, " ptr ") : NULL;
    text = sized ? sized + strlen(" ptr ") : text;
    for (uint32_t offset = size; offset > 0;) {
        offset -= call->word;
        g_string_append_printf(call->code, "push %s ptr %s", masm_type_of_size(call->word)->name, text);
        g_string_append_printf(call->code, offset ? "+%u\n" : "\n", offset);
    }
}

static bool uses_accumulator(const Reader *reader, PrismSpan span)
{
    PrismLexer lexer = reader->parser.lexer;
    for (prism_lexer_seek(&lexer, span.start); lexer.token.span.start < prism_span_end(span);
         prism_lexer_next(&lexer)) {
        PrismRegister reg = prism_register_find(prism_lexer_text(&lexer), lexer.token.span.length);
        if (reg == PRISM_EAX || reg == PRISM_AX || reg == PRISM_AL || reg == PRISM_AH)
            return true;
    }
    return false;
}

/* `parameter` is NULL for one of any number of arguments. Returns in `pushed` how many bytes it takes. */
static bool push_argument(Invocation *call, PrismSpan span, const Field *parameter, uint32_t *pushed)
{
    enum {
        LARGEST_ARGUMENT = 4096
    };
    Reader *reader = call->reader;
    PrismLexer lexer = reader->parser.lexer;
    prism_lexer_seek(&lexer, span.start);
    bool is_address = prism_lexer_take_word(&lexer, "addr");
    if (lexer.token.span.start >= prism_span_end(span))
        return reader_fail(reader, span, _("expected a register, a number or a label"));
    if (call->has_used_accumulator && uses_accumulator(reader, span))
        return reader_fail(reader, span,
                           _("%s has by then been overwritten to push another argument; use another register"),
                           call->accumulator);
    g_auto(Operand) operand = {0};
    if (!masm_resolve(reader, prism_span_between(lexer.token.span.start, prism_span_end(span)), &operand))
        return false;

    const Type *type = !is_address && (operand.reg || masm_is_memory(&operand)) ? masm_operand_type(&operand) : NULL;
    bool is_segment = prism_registers[operand.reg].group == PRISM_CLASS_SEGMENT;
    uint32_t own = type && !is_segment ? type->size : 0;
    *pushed = masm_stack_size(reader, parameter ? parameter->size : MAX(own, 1));
    const char *pair = strstr(operand.text->str, "::");
    if (own > (parameter ? parameter->size : own) || *pushed > LARGEST_ARGUMENT ||
        (own && *pushed > call->word && masm_stack_size(reader, own) != *pushed && call->word > 2))
        return reader_fail(reader, span, _("this argument has %u bytes, but its parameter has %u"), own,
                           parameter ? parameter->size : 0);
    for (uint32_t rest = *pushed; own && rest > masm_stack_size(reader, own); rest -= call->word)
        push_number(call, "0");

    if (is_address) {
        push_address(call, &operand, *pushed);
    } else if (pair) {
        g_string_append_printf(call->code, "push %.*s\npush %s\n", (int)(pair - operand.text->str), operand.text->str,
                               pair + 2);
    } else if (own && own < call->word) {
        masm_add_size(&operand);
        push_narrow(call, &operand, type, !parameter || parameter->size > own);
    } else if (operand.reg || (!masm_is_memory(&operand) && operand.has_name && !operand.is_offset)) {
        g_string_append_printf(call->code, "push %s\n", operand.text->str);
    } else if (masm_is_memory(&operand)) {
        push_memory(call, &operand, own ? masm_stack_size(reader, own) : *pushed);
    } else {
        push_constant(call, operand.text->str, *pushed);
    }
    return true;
}

static const Signature *find_signature(Reader *reader, PrismSpan span, const Operand *target)
{
    const Type *type = masm_operand_type(target);
    if (type && type->target && type->target->signature)
        return type->target->signature;
    return type && type->signature
               ? type->signature
               : masm_find(masm_of(reader)->signatures, reader->parser.lexer.text + span.start, span.length);
}

static unsigned count_fixed(const Signature *signature)
{
    return signature->parameters ? signature->parameters->len - signature->takes_more : 0;
}

static bool push_arguments(Invocation *call, const Signature *signature, const GArray *arguments, uint32_t *size)
{
    unsigned fixed = count_fixed(signature);
    for (unsigned i = 0; i < arguments->len; i++) {
        unsigned index = signature->language == LANGUAGE_PASCAL ? i : arguments->len - 1 - i;
        uint32_t pushed = 0;
        if (!push_argument(call, g_array_index(arguments, PrismSpan, index),
                           index < fixed ? signature->parameters->pdata[index] : NULL, &pushed))
            return false;
        *size += pushed;
    }
    return true;
}

/* invoke procedure {"," ["addr"] argument}. TASM's `call` with arguments needs no prototype. */
bool read_invoke(Reader *reader, const Directive *directive)
{
    PrismLexer *lexer = &reader->parser.lexer;
    PrismSpan name = masm_take_operand(lexer);
    g_autoptr(GArray) arguments = g_array_new(FALSE, FALSE, sizeof(PrismSpan));
    while (reader_take(reader, ',')) {
        PrismSpan argument = masm_take_operand(lexer);
        g_array_append_val(arguments, argument);
    }
    g_auto(Operand) target = {0};
    if (reader->parser.mode == PRISM_MODE_64)
        return reader_fail(reader, reader->statement.word,
                           _("the 64-bit MASM has no 'invoke'; load the registers, and call"));
    if (!masm_resolve(reader, name, &target))
        return false;
    masm_add_size(&target);
    const Signature *signature = find_signature(reader, name, &target);
    Signature untyped = {signature ? signature->language : masm_of(reader)->language, .takes_more = true};
    signature = directive->argument ? &untyped : signature;
    if (!signature)
        return reader->assembly->problems.lacks_definitions ||
               reader_fail(reader, name, _("'invoke' needs a 'proto' or 'proc' for '%s' on an earlier line"),
                           masm_keep(reader, name));
    unsigned fixed = count_fixed(signature);
    if (arguments->len < fixed || (arguments->len > fixed && !signature->takes_more))
        return reader_fail(
            reader, name,
            g_dngettext(GETTEXT_PACKAGE, "'%s' takes %u argument, not %u", "'%s' takes %u arguments, not %u", fixed),
            masm_keep(reader, name), fixed, arguments->len);

    g_autoptr(GString) code = g_string_new(NULL);
    Invocation call = {reader, code, reader->parser.mode / 8, masm_register(reader, PRISM_AX)};
    uint32_t size = 0;
    if (!push_arguments(&call, signature, arguments, &size))
        return false;
    g_string_append_printf(code, "call %s\n", target.text->str);
    untyped.takes_more = false;
    if (size && !masm_callee_pops(reader, signature))
        g_string_append_printf(code, "add %s, %u\n", masm_register(reader, PRISM_SP), size);
    prism_source_generate(reader->source, directive->name, "%s", code->str);
    return true;
}
