/* prism_emit(): an ordinary instruction is written by the shortcut, straight into the buffer's spare room, and any
 * other by the codec. */
#include "jit/state.h"

#include "codec/encode.h"
#include "jit/shortcut.h"

static PrismStatus emit_by_codec(PrismContext *context, PrismMnemonic mnemonic, const PrismOperand *const *operands,
                                 unsigned count)
{
    PrismInstruction instruction = prism_blank_instruction;
    instruction.mnemonic = mnemonic < PRISM_MNEMONIC_COUNT ? mnemonic : PRISM_NO_MNEMONIC;
    instruction.operand_count = count;
    for (unsigned at = 0; at < count; at++)
        instruction.operands[at] = *operands[at];
    return prism_emit_instruction(context, &instruction);
}

static inline bool has_room(const PrismContext *context)
{
    return context && context->bytes.count < context->roomy_until;
}

static inline bool is_at_label(const PrismOperand *operand)
{
    return operand->kind == PRISM_OPERAND_MEMORY && operand->flags == PRISM_VALUE_IS_LABEL &&
           operand->reg == PRISM_RIP && !operand->index && !operand->segment && !operand->broadcast;
}

/* The operand at that position is the memory at a label, and any other a register: so the distance comes last. */
SHORTCUT_STEP bool emit_at_label(PrismContext *context, PrismMnemonic mnemonic, unsigned count, unsigned position,
                                 const PrismOperand *named, const PrismOperand *other)
{
    if (!has_room(context) || !is_at_label(named) || (other && other->kind != PRISM_OPERAND_REGISTER))
        return false;
    PrismOperand memory = {.kind = PRISM_OPERAND_MEMORY, .size = named->size, .reg = PRISM_RIP, .scale = named->scale};
    unsigned length = shortcut_encode(mnemonic, count, position ? other : &memory, position ? &memory : other, NULL,
                                      (uint8_t *)context->bytes.items + context->bytes.count);
    return length && prism_end_with_distance(context, named->value, length);
}

/* The operands go by pointer, or GCC takes each apart into all its members at once. */
SHORTCUT_STEP bool emit_by_shortcut(PrismContext *context, PrismMnemonic mnemonic, unsigned count,
                                    const PrismOperand *a, const PrismOperand *b, const PrismOperand *c)
{
    if (!has_room(context))
        return false;
    size_t start = context->bytes.count;
    unsigned length = shortcut_encode(mnemonic, count, a, b, c, (uint8_t *)context->bytes.items + start);
    context->bytes.count = start + length;
    return length;
}

PrismStatus prism_emit0(PrismContext *context, PrismMnemonic mnemonic)
{
    return emit_by_shortcut(context, mnemonic, 0, NULL, NULL, NULL) ? PRISM_OK
                                                                    : emit_by_codec(context, mnemonic, NULL, 0);
}

static __attribute__((noinline)) PrismStatus emit_one(PrismContext *context, PrismMnemonic mnemonic, PrismOperand a)
{
    if (emit_by_shortcut(context, mnemonic, 1, &a, NULL, NULL) || emit_at_label(context, mnemonic, 1, 0, &a, NULL))
        return PRISM_OK;
    return emit_by_codec(context, mnemonic, (const PrismOperand *[]){&a}, 1);
}

static __attribute__((noinline)) PrismStatus emit_register(PrismContext *context, PrismMnemonic mnemonic,
                                                           PrismOperand a)
{
    PrismOperand x = a;
    x.kind = PRISM_OPERAND_REGISTER;
    return emit_by_shortcut(context, mnemonic, 1, &x, NULL, NULL) ? PRISM_OK : emit_one(context, mnemonic, a);
}

PrismStatus prism_emit1(PrismContext *context, PrismMnemonic mnemonic, PrismOperand a)
{
    bool is_branch = a.kind == PRISM_OPERAND_TARGET && a.flags == PRISM_VALUE_IS_LABEL && !a.size;
    if (is_branch && has_room(context) && prism_branch_by_shortcut(context, mnemonic, a.value))
        return PRISM_OK;
    return a.kind == PRISM_OPERAND_REGISTER ? emit_register(context, mnemonic, a) : emit_one(context, mnemonic, a);
}

static __attribute__((noinline)) PrismStatus emit_rare_pair(PrismContext *context, PrismMnemonic mnemonic,
                                                            PrismOperand a, PrismOperand b)
{
    if (emit_at_label(context, mnemonic, 2, 1, &b, &a) || emit_at_label(context, mnemonic, 2, 0, &a, &b))
        return PRISM_OK;
    return emit_by_codec(context, mnemonic, (const PrismOperand *[]){&a, &b}, 2);
}

/* Most instructions have two operands, of a few kinds. Compiled for each pair of kinds, the shortcut is half as long.
 */
#define DEFINE_PAIR(name, first, second)                                                                               \
    static __attribute__((noinline)) PrismStatus name(PrismContext *context, PrismMnemonic mnemonic, PrismOperand a,   \
                                                      PrismOperand b)                                                  \
    {                                                                                                                  \
        PrismOperand x = a, y = b;                                                                                     \
        x.kind = first;                                                                                                \
        y.kind = second;                                                                                               \
        if (emit_by_shortcut(context, mnemonic, 2, &x, &y, NULL))                                                      \
            return PRISM_OK;                                                                                           \
        return emit_rare_pair(context, mnemonic, a, b);                                                                \
    }

DEFINE_PAIR(emit_registers, PRISM_OPERAND_REGISTER, PRISM_OPERAND_REGISTER)
DEFINE_PAIR(emit_from_memory, PRISM_OPERAND_REGISTER, PRISM_OPERAND_MEMORY)
DEFINE_PAIR(emit_from_number, PRISM_OPERAND_REGISTER, PRISM_OPERAND_IMMEDIATE)
DEFINE_PAIR(emit_to_memory, PRISM_OPERAND_MEMORY, PRISM_OPERAND_REGISTER)
DEFINE_PAIR(emit_number_to_memory, PRISM_OPERAND_MEMORY, PRISM_OPERAND_IMMEDIATE)

PrismStatus prism_emit2(PrismContext *context, PrismMnemonic mnemonic, PrismOperand a, PrismOperand b)
{
    if (a.kind == PRISM_OPERAND_REGISTER && b.kind == PRISM_OPERAND_REGISTER)
        return emit_registers(context, mnemonic, a, b);
    if (a.kind == PRISM_OPERAND_REGISTER && b.kind == PRISM_OPERAND_MEMORY)
        return emit_from_memory(context, mnemonic, a, b);
    if (a.kind == PRISM_OPERAND_REGISTER && b.kind == PRISM_OPERAND_IMMEDIATE)
        return emit_from_number(context, mnemonic, a, b);
    if (a.kind == PRISM_OPERAND_MEMORY && b.kind == PRISM_OPERAND_REGISTER)
        return emit_to_memory(context, mnemonic, a, b);
    if (a.kind == PRISM_OPERAND_MEMORY && b.kind == PRISM_OPERAND_IMMEDIATE)
        return emit_number_to_memory(context, mnemonic, a, b);
    return emit_rare_pair(context, mnemonic, a, b);
}

PrismStatus prism_emit3(PrismContext *context, PrismMnemonic mnemonic, PrismOperand a, PrismOperand b, PrismOperand c)
{
    if (emit_by_shortcut(context, mnemonic, 3, &a, &b, &c))
        return PRISM_OK;
    return emit_by_codec(context, mnemonic, (const PrismOperand *[]){&a, &b, &c}, 3);
}

PrismStatus prism_emit4(PrismContext *context, PrismMnemonic mnemonic, PrismOperand a, PrismOperand b, PrismOperand c,
                        PrismOperand d)
{
    return emit_by_codec(context, mnemonic, (const PrismOperand *[]){&a, &b, &c, &d}, 4);
}

PrismStatus prism_emit5(PrismContext *context, PrismMnemonic mnemonic, PrismOperand a, PrismOperand b, PrismOperand c,
                        PrismOperand d, PrismOperand e)
{
    return emit_by_codec(context, mnemonic, (const PrismOperand *[]){&a, &b, &c, &d, &e}, 5);
}
