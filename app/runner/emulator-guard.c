#include "emulator.h"
#include "runner.h"

#include <stdlib.h>
#include <string.h>

#define LOCK_PREFIX 0xf0
#define MAX_EXITS 65536

/* Two registers as they were before an instruction after which Unicorn wrongly clears their upper halves. */
static struct {
    PrismRegister if_zero, if_not_zero; /* by the zero flag after it */
    uint64_t zero_value, not_zero_value;
} keep;

static bool is_prefix(uint8_t byte)
{
    return (byte && strchr("\x26\x2e\x36\x3e\x64\x65\x66\x67\xf0\xf2\xf3", byte)) ||
           (request.mode == PRISM_MODE_64 && byte >> 4 == 4);
}

/* A far call or jump through a register, or a lock on something that cannot take one. */
static bool aborts_translation(uint64_t address, const uint8_t *bytes, size_t length)
{
    size_t at = 0;
    bool locked = false;
    for (; at < length && at < PRISM_MAX_LENGTH && is_prefix(bytes[at]); at++)
        locked |= bytes[at] == LOCK_PREFIX;
    if (at + 1 < length && bytes[at] == 0xff && (bytes[at + 1] >> 3 == 0xd8 >> 3 || bytes[at + 1] >> 3 == 0xe8 >> 3))
        return true;
    Inspected found = {0};
    if (locked)
        inspect(address, &found);
    return found.status != PRISM_OK;
}

/* Unicorn translates a block before it runs any of it, and aborts on some invalid instructions. It stops short of
 * an address that is an exit, so every place where one could start becomes one. */
void guard_avoid_aborts(uc_engine *unicorn)
{
    static uint64_t exits[MAX_EXITS];
    size_t count = 0;
    const PrismWireLoad *loads = runner_shared(request.loads.at);
    for (size_t i = 0; i < request.loads.count; i++) {
        const PrismWireMap *map = runner_map_at(loads[i].address);
        const uint8_t *bytes = runner_shared(loads[i].bytes_at);
        for (size_t at = 0; map && map->executable && at < loads[i].length && count < MAX_EXITS; at++) {
            if (aborts_translation(loads[i].address + at, bytes + at, loads[i].length - at))
                exits[count++] = loads[i].address + at;
        }
    }
    uc_ctl_exits_enable(unicorn);
    uc_ctl_set_exits(unicorn, exits, count);
}

/* A processor answers a full or an empty x87 register with a NaN, where Unicorn goes on with whatever is there. */
static bool upsets_x87_stack(const Inspected *next)
{
    unsigned needed = next->trait != TRAIT_X87_LOADS;
    PrismMnemonic mnemonic = next->instruction.mnemonic;
    if (mnemonic == PRISM_FCOMPP || mnemonic == PRISM_FUCOMPP || mnemonic == PRISM_FSCALE)
        needed |= 2;
    for (unsigned i = 0; i < next->instruction.operand_count && mnemonic != PRISM_FST && mnemonic != PRISM_FSTP; i++) {
        const PrismOperand *operand = &next->instruction.operands[i];
        if (operand->kind == PRISM_OPERAND_REGISTER)
            needed |= 1U << prism_registers[operand->reg].number;
    }
    unsigned in_use = machine_x87_in_use();
    bool pushes = next->trait == TRAIT_X87_LOADS || next->trait == TRAIT_X87_SPLITS;
    return (needed & ~in_use) || (pushes && in_use >> 7);
}

static void check_operand(const Inspected *next, const PrismOperand *operand)
{
    PrismRegisterClass group = prism_registers[operand->reg].group;
    if (operand->kind == PRISM_OPERAND_REGISTER &&
        (group == PRISM_CLASS_CONTROL || group == PRISM_CLASS_DEBUG || group == PRISM_CLASS_BOUND))
        runner_finish(PRISM_END_NOT_EMULATED, 0, next->address);
    if (operand->kind == PRISM_OPERAND_MEMORY && operand->size == 16 && next->trait != TRAIT_ANY_ALIGNMENT &&
        inspect_operand_address(next, operand, machine_general()) % 16)
        runner_finish(PRISM_END_PROTECTION, 0, next->address);
}

static void keep_upper_halves(const Inspected *next)
{
    const PrismOperand *first = &next->instruction.operands[0];
    bool is_register = first->kind == PRISM_OPERAND_REGISTER;
    PrismRegister destination = is_register ? prism_general_register(8, prism_registers[first->reg].number) : 0;
    if (next->trait == TRAIT_BIT_SCAN) {
        keep.if_zero = destination;
    } else {
        keep.if_zero = destination == PRISM_RAX ? 0 : PRISM_RAX;
        keep.if_not_zero = destination;
    }
    keep.zero_value = machine_register(keep.if_zero);
    keep.not_zero_value = machine_register(keep.if_not_zero);
}

void guard_before(const Inspected *next)
{
    if (next->status != PRISM_OK)
        runner_finish(PRISM_END_INVALID, 0, next->address);
    const PrismOperand *operands = next->instruction.operands;
    bool with_itself = next->trait == TRAIT_HORIZONTAL && operands[1].kind == PRISM_OPERAND_REGISTER &&
                       operands[0].reg == operands[1].reg;
    if (next->encoding.form->space != PRISM_SPACE_LEGACY || next->trait == TRAIT_NOT_EMULATED || with_itself)
        runner_finish(PRISM_END_NOT_EMULATED, 0, next->address);
    if (prism_form_is_x87(next->encoding.form) && next->trait != TRAIT_X87_CONTROL &&
        next->trait != TRAIT_WRITES_ANYWHERE && upsets_x87_stack(next))
        runner_finish(PRISM_END_X87_STACK, 0, next->address);
    for (unsigned i = 0; i < next->instruction.operand_count; i++)
        check_operand(next, &operands[i]);
    if (request.mode == PRISM_MODE_64 && next->encoding.form->operand_size == 4 &&
        (next->trait == TRAIT_BIT_SCAN || next->trait == TRAIT_COMPARE_EXCHANGE))
        keep_upper_halves(next);
}

void guard_after(void)
{
    if (!keep.if_zero && !keep.if_not_zero)
        return;
    bool zero = machine_flags() & PRISM_FLAG_ZF;
    PrismRegister reg = zero ? keep.if_zero : keep.if_not_zero;
    if (reg)
        machine_set_register(reg, zero ? keep.zero_value : keep.not_zero_value);
    keep.if_zero = keep.if_not_zero = PRISM_NO_REGISTER;
}
