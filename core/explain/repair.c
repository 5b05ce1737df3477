#include "explain/repair.h"

#include "codec/encode.h"
#include "explain/scene.h"

typedef struct {
    const PrismInstruction *refused;
    const PrismExplainOptions *options;
    PrismInstruction best;
    unsigned cost; /* of `best`; COST_NEVER while there is none */
} Repair;

/* How far a change takes an instruction from what was meant. */
enum {
    COST_SAME_MEANING = 1,
    COST_DETAIL = 8,
    COST_SIZE = 16,
    COST_REGISTER = 32,
    COST_KIND = 64,
    COST_OPERAND = 96,
    COST_NEVER = 1 << 16,
};

PrismOperand *find_operand(PrismInstruction *instruction, PrismOperandKind kind)
{
    for (unsigned i = 0; i < instruction->operand_count; i++) {
        if (instruction->operands[i].kind == kind)
            return &instruction->operands[i];
    }
    return NULL;
}

static void offer(Repair *repair, const PrismInstruction *candidate, unsigned cost)
{
    PrismEncoding encoding;
    if (cost < repair->cost &&
        prism_encode(candidate, repair->options->mode, repair->options->address, &encoding) == PRISM_OK) {
        repair->best = *candidate;
        repair->cost = cost;
    }
}

/* Offers the refused instruction after the assignments to `it` that follow the cost. */
#define OFFER(cost, ...)                                                                                               \
    do {                                                                                                               \
        PrismInstruction it = *repair->refused;                                                                        \
        __VA_ARGS__;                                                                                                   \
        offer(repair, &it, cost);                                                                                      \
    } while (0)

static void repair_decorations(Repair *repair)
{
    OFFER(COST_SAME_MEANING, it.hints = (PrismHints){0});
    OFFER(COST_DETAIL, it.operand_size = it.address_size = 0);
    OFFER(COST_DETAIL, it.prefixes = 0);
    OFFER(COST_DETAIL, it.segment = 0);
    OFFER(COST_DETAIL, it.mask = PRISM_K1);
    OFFER(COST_DETAIL, it.zeroing = false);
    OFFER(COST_DETAIL, it.mask = 0, it.zeroing = false);
    OFFER(COST_DETAIL, it.rounding = it.rounding ? PRISM_ROUND_SAE : 0);
    OFFER(COST_DETAIL, it.rounding = it.rounding ? PRISM_ROUND_NEAREST : 0);
    OFFER(COST_DETAIL, it.rounding = 0);
}

static unsigned resized(unsigned reg, unsigned size)
{
    const PrismRegisterInfo *info = &prism_registers[reg];
    if (info->group != PRISM_CLASS_GENERAL)
        return reg;
    return prism_general_register(size, prism_register_is_high_byte(reg) ? info->number - 4U : info->number);
}

static void repair_address(Repair *repair, unsigned i)
{
    const PrismOperand was = repair->refused->operands[i];
    unsigned natural = repair->options->mode / 8;
#define ADDRESS it.operands[i]
    if (was.scale <= 1 && was.index)
        OFFER(COST_SAME_MEANING, ADDRESS.reg = was.index, ADDRESS.index = was.reg);
    if (!was.reg && was.scale > 2)
        OFFER(COST_SAME_MEANING, ADDRESS.reg = was.index, ADDRESS.scale--);
    for (unsigned count = 2; was.broadcast && count <= 32; count *= 2)
        OFFER(COST_DETAIL, ADDRESS.broadcast = count);
    OFFER(COST_DETAIL + 1, ADDRESS.broadcast = 0, ADDRESS.size = was.broadcast ? 0 : was.size);
    OFFER(COST_DETAIL, ADDRESS.segment = 0);
    for (unsigned size = natural; size <= 8; size *= 2)
        OFFER(COST_SIZE, ADDRESS.reg = resized(was.reg, size), ADDRESS.index = resized(was.index, size));
    if (was.scale > 1)
        OFFER(COST_REGISTER, ADDRESS.scale = MIN(8, 1U << g_bit_nth_msf(was.scale, -1)));
    unsigned number = prism_registers[was.index].number;
    for (unsigned first = PRISM_XMM0; first <= PRISM_ZMM0; first += PRISM_YMM0 - PRISM_XMM0) {
        for (unsigned step = 0; step < 4; step++)
            OFFER(COST_REGISTER + step, ADDRESS.index = first + ((number + step) & 7));
    }
    if (was.index)
        OFFER(COST_KIND, ADDRESS.reg = was.reg ? was.reg : was.index, ADDRESS.index = ADDRESS.scale = 0);
    OFFER(COST_KIND, ADDRESS.value = ADDRESS.flags = 0);
    OFFER(COST_KIND + 2, ADDRESS.reg = PRISM_RIP, ADDRESS.index = ADDRESS.scale = 0);
    OFFER(COST_KIND + 1, ADDRESS.reg = prism_general_register(natural, 3), ADDRESS.index = ADDRESS.scale = 0,
          ADDRESS.value = ADDRESS.flags = 0);
#undef ADDRESS
}

static void repair_register(Repair *repair, unsigned i)
{
    unsigned reg = repair->refused->operands[i].reg;
    const PrismRegisterInfo *info = &prism_registers[reg];
    if (prism_register_is_high_byte(reg)) {
        OFFER(COST_DETAIL, it.operands[i].reg = resized(reg, 1));
        return;
    }
    for (unsigned step = 0; step < 8; step++)
        OFFER(COST_REGISTER + step, it.operands[i].reg = reg - info->number + ((info->number + step) & 7));
}

static bool uses_number(const PrismInstruction *instruction, unsigned number)
{
    for (unsigned i = 0; i < instruction->operand_count; i++) {
        const PrismOperand *operand = &instruction->operands[i];
        if ((operand->reg && prism_registers[resized(operand->reg, 4)].number == number) ||
            (operand->index && prism_registers[operand->index].number == number))
            return true;
    }
    return false;
}

static unsigned fit_register(PrismInstruction *instruction, unsigned i, const PrismSlot *slot)
{
    PrismOperand *operand = &instruction->operands[i];
    const PrismRegisterInfo *wanted = &prism_registers[slot->reg];
    bool same_class = operand->kind == PRISM_OPERAND_REGISTER && prism_registers[operand->reg].group == wanted->group;
    unsigned was = operand->reg;
    unsigned reg = slot->reg;
    if (slot->role != PRISM_ROLE_FIXED && same_class) {
        reg = wanted->size == prism_registers[was].size ? was : slot->reg + prism_registers[resized(was, 4)].number;
    } else if (slot->role != PRISM_ROLE_FIXED) {
        /* Not the accumulator, which mul and div use already. */
        do
            reg++;
        while (uses_number(instruction, reg - slot->reg) && reg - slot->reg < 3);
    }
    *operand = (PrismOperand){.kind = PRISM_OPERAND_REGISTER, .reg = reg};
    if (!same_class)
        return COST_KIND + (slot->role == PRISM_ROLE_FIXED);
    if (reg == was)
        return 0;
    return prism_registers[reg].number == prism_registers[was].number ? COST_SIZE : COST_REGISTER;
}

/* Changes an operand into what the slot takes, and returns the cost. */
static unsigned fit_operand(PrismInstruction *instruction, unsigned i, const PrismSlot *slot,
                            const PrismExplainOptions *options)
{
    PrismOperand *operand = &instruction->operands[i];
    bool takes_memory = slot->flags & PRISM_SLOT_MEMORY || slot->role >= PRISM_ROLE_MOFFS;
    if (takes_memory && operand->kind == PRISM_OPERAND_MEMORY) {
        if (operand->broadcast || operand->size == slot->size)
            return 0;
        unsigned cost = operand->size ? COST_SIZE : 0;
        operand->size = slot->size;
        return cost;
    }
    if (slot->reg && slot->role < PRISM_ROLE_MOFFS)
        return fit_register(instruction, i, slot);
    if (takes_memory) {
        bool is_general =
            operand->kind == PRISM_OPERAND_REGISTER && prism_registers[operand->reg].group == PRISM_CLASS_GENERAL;
        if (operand->kind == PRISM_OPERAND_IMMEDIATE && instruction->mnemonic == PRISM_LEA) {
            operand->kind = PRISM_OPERAND_MEMORY;
            return COST_DETAIL;
        }
        *operand = (PrismOperand){.kind = PRISM_OPERAND_MEMORY,
                                  .size = slot->size,
                                  .reg = resized(is_general ? operand->reg : PRISM_BX, options->mode / 8)};
        return COST_KIND + (is_general ? 0 : COST_DETAIL);
    }
    PrismOperandKind kind = slot->role == PRISM_ROLE_RELATIVE   ? PRISM_OPERAND_TARGET
                            : slot->role == PRISM_ROLE_SELECTOR ? PRISM_OPERAND_SELECTOR
                                                                : PRISM_OPERAND_IMMEDIATE;
    if (operand->kind == kind)
        return 0;
    /* A made-up target or stack adjustment would assemble, and then do harm. */
    if (instruction->operand_count == 1)
        return COST_NEVER;
    *operand = (PrismOperand){.kind = kind, .value = kind == PRISM_OPERAND_TARGET ? (int64_t)options->address : 1};
    return COST_KIND + COST_DETAIL;
}

static void repair_by_form(Repair *repair, const PrismForm *form)
{
    PrismInstruction fitted = *repair->refused;
    unsigned cost = COST_OPERAND * ABS(form->operand_count - fitted.operand_count);
    for (unsigned i = fitted.operand_count; i < form->operand_count; i++)
        fitted.operands[i] = (PrismOperand){0};
    fitted.operand_count = form->operand_count;
    for (unsigned i = 0; i < form->operand_count; i++) {
        unsigned change = fit_operand(&fitted, i, &form->slots[i], repair->options);
        cost += change + (change && i == 0 ? 4 : 0); /* rather keep the destination */
    }
    /* A narrower destination would make the number fit, but lose the upper half of the result. */
    const PrismOperand *was = repair->refused->operands;
    if (was[1].kind == PRISM_OPERAND_IMMEDIATE && was[0].kind == PRISM_OPERAND_REGISTER &&
        form->slots[1].role == PRISM_ROLE_IMMEDIATE && form->operand_size < prism_registers[was[0].reg].size &&
        !mnemonic_is_one_of(fitted.mnemonic, "and test"))
        cost += COST_KIND;
    /* Where any size would do, the mode's default is the likeliest. */
    unsigned usual_size = prism_natural_size(form, repair->options->mode);
    cost += COST_DETAIL + (form->operand_size != usual_size) + (form->operand_size == 1);
    offer(repair, &fitted, cost);
}

static void repair_by_name(Repair *repair)
{
    static const struct {
        const char *names;
        const char *other;
    } relatives[] = {
        {"mov", "movzx"},  {"mov", "movaps"},        {"mov movsd", "movq"},    {"mov movss", "movd"},
        {"add", "paddd"},  {"sub", "psubd"},         {"and", "pand"},          {"or", "por"},
        {"xor", "pxor"},   {"inc", "add"},           {"dec", "sub"},           {"movzx movsx movsxd", "mov"},
        {"mul", "imul"},   {"vpxor", "vpxord"},      {"vpand", "vpandd"},      {"vpandn", "vpandnd"},
        {"vpor", "vpord"}, {"vmovdqa", "vmovdqa32"}, {"vmovdqu", "vmovdqu32"},
    };
    const PrismInstruction *refused = repair->refused;
    for (size_t i = 0; i < G_N_ELEMENTS(relatives); i++) {
        if (mnemonic_is_one_of(refused->mnemonic, relatives[i].names))
            OFFER(COST_DETAIL + 4, it.mnemonic = prism_mnemonic_find(relatives[i].other, strlen(relatives[i].other)));
    }
    /* A 32-bit move zero-extends by itself. */
    if (mnemonic_is_one_of(refused->mnemonic, "mov movzx") && refused->operands[0].kind == PRISM_OPERAND_REGISTER &&
        refused->operands[1].kind != PRISM_OPERAND_IMMEDIATE && prism_registers[refused->operands[0].reg].size == 8 &&
        repair->options->mode == PRISM_MODE_64)
        OFFER(COST_DETAIL + 5, it.mnemonic = prism_mnemonic_find("mov", 3),
              it.operands[0].reg = resized(it.operands[0].reg, 4));
    g_autofree char *with_vex = g_strconcat("v", prism_mnemonics[refused->mnemonic].name, NULL);
    PrismMnemonic vex = prism_mnemonic_find(with_vex, strlen(with_vex));
    if (vex)
        OFFER(COST_SAME_MEANING, it.mnemonic = vex);
    if (vex && refused->operand_count >= 2 && refused->operand_count < PRISM_MAX_OPERANDS)
        OFFER(COST_SAME_MEANING + 1, it.mnemonic = vex,
              memmove(it.operands + 1, it.operands, it.operand_count++ * sizeof *it.operands));
}

/* Returns false if it writes cs, or uses rip as an operand: another register would be no answer to that. */
static bool repair_special_register(Repair *repair)
{
    const PrismInstruction *refused = repair->refused;
    const PrismOperand *to = &refused->operands[0], *from = &refused->operands[1];
    bool moves = refused->mnemonic == PRISM_MOV && refused->operand_count == 2;
    bool to_pointer = to->kind == PRISM_OPERAND_REGISTER && prism_registers[to->reg].group == PRISM_CLASS_POINTER;
    bool from_pointer = from->kind == PRISM_OPERAND_REGISTER && prism_registers[from->reg].group == PRISM_CLASS_POINTER;
    if (moves && to_pointer)
        OFFER(COST_SAME_MEANING, it.mnemonic = PRISM_JMP, it.operand_count = 1, it.operands[0] = *from,
              it.operands[1] = (PrismOperand){0});
    if (moves && from_pointer)
        OFFER(COST_SAME_MEANING, it.mnemonic = PRISM_LEA, it.operands[1].kind = PRISM_OPERAND_MEMORY);
    return !to_pointer && !from_pointer && !(to->reg == PRISM_CS && mnemonic_is_one_of(refused->mnemonic, "mov pop"));
}

static void repair_operands(Repair *repair)
{
    const PrismInstruction *refused = repair->refused;
    const PrismOperand *operands = refused->operands;
    for (unsigned i = refused->operand_count; i-- > 0;) {
        if (operands[i].kind == PRISM_OPERAND_MEMORY)
            repair_address(repair, i);
        else if (operands[i].kind == PRISM_OPERAND_REGISTER)
            repair_register(repair, i);
        else
            OFFER(COST_SAME_MEANING, it.operands[i].size = 0);
    }
    /* The other syntax's order. */
    if (refused->operand_count == 2)
        OFFER(operands[0].kind == PRISM_OPERAND_IMMEDIATE ? COST_DETAIL : COST_KIND, it.operands[0] = operands[1],
              it.operands[1] = operands[0]);
    if (prism_registers[operands[0].reg].group == PRISM_CLASS_VECTOR)
        OFFER(COST_SIZE, it.operands[0].reg = PRISM_K1);

    const PrismMnemonicInfo *info = &prism_mnemonics[refused->mnemonic];
    for (unsigned i = 0; i < info->form_count; i++) {
        const PrismForm *form = &prism_forms[info->first_form + i];
        if (form->modes & repair->options->mode)
            repair_by_form(repair, form);
    }
}

bool repair_instruction(PrismInstruction *instruction, const PrismExplainOptions *options)
{
    Repair *repair = &(Repair){.refused = instruction, .options = options, .cost = COST_NEVER};
    if (repair_special_register(repair)) {
        repair_decorations(repair);
        repair_by_name(repair);
        repair_operands(repair);
    }
    if (repair->cost == COST_NEVER)
        return false;
    *instruction = repair->best;
    return true;
}
