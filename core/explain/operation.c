#include "explain/operation.h"

#include "effects/effects.h"
#include "text/printer.h"

#include <glib/gi18n-lib.h>

#define COUNTER 1       /* the number of cx */
#define STACK_POINTER 4 /* and of sp */

typedef struct {
    const PrismExplanation *explanation;
    const PrismInstruction *instruction;
    const PrismForm *form;
    const PrismMeaning *meaning;
    GString *text;
    bool is_indexed; /* an element's number follows the operand that is being put */
} OperationLine;

/* AT&T's marks would not read as arithmetic, so its operands are given in Intel's way. */
static char *print(const OperationLine *line, const PrismInstruction *instruction, unsigned at, PrismSpans *spans)
{
    const PrismExplanation *explanation = line->explanation;
    PrismPrintOptions options = {explanation->syntax == PRISM_SYNTAX_ATT ? PRISM_SYNTAX_INTEL : explanation->syntax,
                                 explanation->mode, explanation->address, .default_rel = explanation->default_rel,
                                 .string_operands = true};
    options.values[at] = explanation->symbols[at];
    GString *text = g_string_new(NULL);
    prism_print(text, instruction, &options, spans);
    return g_string_free(text, FALSE);
}

/* "[rdi+8]", with no size. Of a vector of indexes, element i is meant. */
static char *print_place(const OperationLine *line, unsigned at)
{
    PrismInstruction instruction = *line->instruction;
    PrismOperand *memory = &instruction.operands[at];
    memory->size = memory->broadcast = 0;
    /* A segment counts only once memory is reached. */
    if (instruction.mnemonic == PRISM_LEA)
        memory->segment = PRISM_NO_REGISTER;
    PrismSpans spans = {0};
    g_autofree char *text = print(line, &instruction, at, &spans);
    const PrismOperandSpans *parts = &spans.operands[at];
    GString *place = g_string_new_len(text + parts->whole.start, parts->whole.length);
    if (line->form->vector_index)
        g_string_insert(place, prism_span_end(parts->index) - parts->whole.start, "[i]");
    return g_string_free(place, FALSE);
}

/* Memory needs a size word where no register beside it shows how much is meant. */
static bool shows_size(const OperationLine *line, unsigned size)
{
    for (unsigned i = 0; i < line->instruction->operand_count; i++) {
        const PrismOperand *operand = &line->instruction->operands[i];
        if (operand->kind == PRISM_OPERAND_REGISTER && prism_registers[operand->reg].size == size)
            return true;
    }
    for (unsigned i = 0; i < line->meaning->implied_count; i++) {
        const PrismImplied *implied = &prism_implied[line->meaning->first_implied + i];
        if (implied->width == PRISM_WIDTH_FIXED && prism_registers[implied->reg].size == size)
            return true;
    }
    return line->is_indexed || size >= 16;
}

static void put_memory(const OperationLine *line, unsigned at)
{
    const PrismOperand *memory = &line->instruction->operands[at];
    g_autofree char *place = print_place(line, at);
    const char *size = shows_size(line, memory->size) ? NULL : prism_size_word(memory->size, PRISM_SYNTAX_NASM);
    if (memory->broadcast)
        g_string_append_printf(line->text, C_("operation", "copies(%s)"), place);
    else
        g_string_append_printf(line->text, "%s%s%s", size ? size : "", size ? " " : "", place);
}

static void put_value(const OperationLine *line, unsigned at)
{
    PrismSpans spans = {0};
    g_autofree char *text = print(line, line->instruction, at, &spans);
    PrismSpan value = spans.operands[at].value;
    /* The predicate of cmpltps is in its name, and aam's 10 is left out. */
    if (value.length && value.start > spans.mnemonic.start)
        g_string_append_len(line->text, text + value.start, value.length);
    else
        g_string_append_printf(line->text, "%d", (int)line->instruction->operands[at].value);
}

static void put_operand(const OperationLine *line, unsigned at)
{
    const PrismOperand *operand = &line->instruction->operands[at];
    unsigned modulus = prism_shift_modulus(line->form);
    bool wraps = line->meaning->traits & PRISM_DOES_SHIFT && at + 1 == line->instruction->operand_count &&
                 (operand->kind == PRISM_OPERAND_REGISTER || (uint64_t)operand->value >= modulus);
    g_string_append(line->text, wraps ? "(" : "");
    if (operand->kind == PRISM_OPERAND_REGISTER)
        g_string_append(line->text, prism_registers[operand->reg].name);
    else if (operand->kind == PRISM_OPERAND_MEMORY)
        put_memory(line, at);
    else
        put_value(line, at);
    if (wraps)
        g_string_append_printf(line->text, " mod %u)", modulus);
}

static void put_address(const OperationLine *line, unsigned at)
{
    if (line->instruction->operands[at].kind != PRISM_OPERAND_MEMORY) {
        put_operand(line, at);
        return;
    }
    g_autofree char *place = print_place(line, at);
    const char *open = strchr(place, '['), *close = strrchr(place, ']');
    g_string_append_len(line->text, place, open ? open - place : -1);
    if (!open)
        return;
    /* NASM's rel says how the address is encoded, and is no part of it. */
    const char *start = open + 1 + (g_str_has_prefix(open + 1, "rel ") ? strlen("rel ") : 0);
    g_string_append_len(line->text, start, close - start);
}

/* Memory here holds just that element, and so does a general register. */
static void put_lowest(const OperationLine *line, unsigned at)
{
    const PrismOperand *operand = &line->instruction->operands[at];
    put_operand(line, at);
    if (operand->kind == PRISM_OPERAND_REGISTER && prism_registers[operand->reg].group != PRISM_CLASS_GENERAL)
        g_string_append(line->text, "[0]");
}

static const char *implied_name(const OperationLine *line, PrismWidth width, unsigned number)
{
    return prism_registers[prism_implied_register(&line->explanation->encoding, width, number)].name;
}

/* OF, SF, ZF and CF as the instruction names them. PF is CF's twin, and AF is cleared. */
static void put_default_flags(const OperationLine *line)
{
    unsigned flags = line->instruction->default_flags;
    int carry = !!(flags & PRISM_DEFAULT_CF);
    g_string_append_printf(line->text, "%d %d %d %d %d 0", !!(flags & PRISM_DEFAULT_OF), !!(flags & PRISM_DEFAULT_SF),
                           !!(flags & PRISM_DEFAULT_ZF), carry, carry);
}

static void put_placeholder(const OperationLine *line, const char *name)
{
    PrismMode mode = line->explanation->mode;
    const char *width = mode == PRISM_MODE_64 ? "r" : mode == PRISM_MODE_32 ? "e" : "";
    unsigned number = name[1] - '0';
    switch (name[0]) {
    case '\'': g_string_append(line->text, g_dpgettext2(GETTEXT_PACKAGE, "operation", name + 1)); break;
    case '&': put_address(line, number); break;
    case 'l': put_lowest(line, number); break;
    case 'a': g_string_append(line->text, implied_name(line, PRISM_WIDTH_ADDRESS, number)); break;
    case 's': g_string_append(line->text, implied_name(line, PRISM_WIDTH_STACK, number)); break;
    case 'm': g_string_append(line->text, implied_name(line, PRISM_WIDTH_MODE, number)); break;
    case 'p': g_string_append_printf(line->text, "%sip", width); break;
    case 'f': g_string_append_printf(line->text, "%sflags", width); break;
    case 'd': put_default_flags(line); break;
    case '[':
    case ']': break;
    default: put_operand(line, name[0] - '0');
    }
}

static void put_template(OperationLine *line)
{
    for (const char *at = prism_operation_templates + line->meaning->operation_at; *at; at++) {
        if (g_str_has_prefix(at, "{[}") && line->explanation->mode != PRISM_MODE_64)
            at = strstr(at, "{]}");
        if (*at == '{') {
            g_autofree char *name = g_strndup(at + 1, strcspn(at + 1, "}"));
            at += strlen(name) + 1;
            line->is_indexed = at[1] == '[';
            put_placeholder(line, name);
        } else {
            g_string_append_c(line->text, *at);
        }
    }
}

static void put_repeat(const OperationLine *line)
{
    const char *counter = implied_name(line, PRISM_WIDTH_ADDRESS, COUNTER);
    if (!(line->form->flags & PRISM_FORM_REPE))
        g_string_append_printf(line->text, C_("operation", "%s times: "), counter);
    else if (line->instruction->prefixes & PRISM_PREFIX_REP)
        g_string_append_printf(line->text, C_("operation", "up to %s times, while they are equal: "), counter);
    else
        g_string_append_printf(line->text, C_("operation", "up to %s times, until they are equal: "), counter);
}

static void put_mask(const OperationLine *line)
{
    const PrismInstruction *instruction = line->instruction;
    const PrismOperand *destination = &instruction->operands[0];
    const char *mask = prism_registers[instruction->mask].name;
    if (line->form->vector_length == PRISM_ANY)
        g_string_append_printf(line->text, C_("operation", "; element 0 only if bit 0 of %s is 1"), mask);
    else
        g_string_append_printf(line->text, C_("operation", "; only where %s has a 1"), mask);
    if (instruction->zeroing || prism_registers[destination->reg].group == PRISM_CLASS_MASK)
        g_string_append_printf(line->text, ", %s 0", C_("operation", "else"));
    else if (line->meaning->traits & PRISM_DOES_BLENDS)
        g_string_append_printf(line->text, ", %s %s[i]", C_("operation", "else"),
                               prism_registers[instruction->operands[1].reg].name);
}

/* What is popped into the stack pointer overwrites its step. */
static bool pops_stack_pointer(const OperationLine *line)
{
    const PrismOperand *destination = &line->instruction->operands[0];
    return line->instruction->mnemonic == PRISM_POP && destination->kind == PRISM_OPERAND_REGISTER &&
           destination->reg == prism_implied_register(&line->explanation->encoding, PRISM_WIDTH_STACK, STACK_POINTER);
}

char *prism_operation_text(const PrismExplanation *explanation)
{
    const PrismInstruction *instruction = &explanation->instruction;
    const PrismForm *form = explanation->encoding.form;
    OperationLine line = {explanation, instruction, form, prism_form_meaning(form), g_string_new(NULL)};
    if (instruction->prefixes & PRISM_PREFIX_LOCK)
        g_string_append(line.text, C_("operation", "as one atomic step: "));
    if (prism_repeats(instruction, form))
        put_repeat(&line);
    put_template(&line);
    if (pops_stack_pointer(&line))
        g_string_truncate(line.text, strcspn(line.text->str, ","));
    if (line.meaning->traits & PRISM_DOES_LOAD_CLEARS && instruction->operands[1].kind == PRISM_OPERAND_MEMORY)
        g_string_append_printf(line.text, ", %s[1…] ← 0", prism_registers[instruction->operands[0].reg].name);
    PrismRegister cleared = prism_cleared_register(instruction, form);
    if (cleared)
        g_string_append_printf(line.text, C_("operation", "; the rest of %s is cleared"),
                               prism_registers[cleared].name);
    if (instruction->mask)
        put_mask(&line);
    return g_string_free(line.text, FALSE);
}
