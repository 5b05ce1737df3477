#include "explain/equivalents.h"

#include "explain/specimen.h"

/* By number and not by name, since a whole library's instructions come through here. A 0 ends the list. */
static bool is(const PrismInstruction *instruction, const uint16_t *mnemonics)
{
    while (*mnemonics && *mnemonics != prism_mnemonics[instruction->mnemonic].canonical)
        mnemonics++;
    return *mnemonics;
}

#define IS(instruction, ...) is(instruction, (const uint16_t[]){__VA_ARGS__, 0})

static unsigned general_size(const PrismOperand *operand)
{
    const PrismRegisterInfo *info = &prism_registers[operand->reg];
    return operand->kind == PRISM_OPERAND_REGISTER && info->group == PRISM_CLASS_GENERAL ? info->size : 0;
}

static bool is_number_up_to(const PrismOperand *operand, int64_t most)
{
    return operand->kind == PRISM_OPERAND_IMMEDIATE && !operand->flags && operand->value >= 0 && operand->value <= most;
}

static unsigned resized(unsigned reg, unsigned size)
{
    return prism_general_register(size, prism_registers[reg].number);
}

static char *use_32_bits(PrismInstruction *instruction, PrismMode mode)
{
    PrismOperand *to = &instruction->operands[0], *from = &instruction->operands[1];
    if (general_size(to) != 8)
        return NULL;
    bool loads = IS(instruction, PRISM_MOV) && is_number_up_to(from, UINT32_MAX);
    bool clears = IS(instruction, PRISM_XOR, PRISM_SUB) && general_size(from) == 8 && from->reg == to->reg;
    /* With bit 31 of the mask clear, the sign flag is 0 at either width. */
    bool masks = IS(instruction, PRISM_AND) && is_number_up_to(from, INT32_MAX);
    if (!loads && !clears && !masks && !IS(instruction, PRISM_MOVZX))
        return NULL;
    const char *whole = register_name(to->reg);
    to->reg = resized(to->reg, 4);
    if (clears)
        from->reg = to->reg;
    if (loads)
        return g_strdup_printf(_("Writing %s clears the upper half of %s. NASM makes this change unasked."),
                               register_name(to->reg), whole);
    return g_strdup_printf(_("Writing %s clears the upper half of %s."), register_name(to->reg), whole);
}

static char *narrow_test(PrismInstruction *instruction, PrismMode mode)
{
    PrismOperand *tested = &instruction->operands[0];
    if (!IS(instruction, PRISM_TEST) || general_size(tested) < 2 ||
        !is_number_up_to(&instruction->operands[1], INT32_MAX))
        return NULL;
    unsigned size = instruction->operands[1].value <= INT8_MAX ? 1 : 4;
    if (size >= general_size(tested))
        return NULL;
    tested->reg = resized(tested->reg, size);
    return g_strdup_printf(_("The mask has bits only in %s, and not its sign bit, so the flags are the same."),
                           register_name(tested->reg));
}

static char *extend_accumulator(PrismInstruction *instruction, PrismMode mode)
{
    const PrismOperand *to = &instruction->operands[0], *from = &instruction->operands[1];
    unsigned size = general_size(to);
    if (!IS(instruction, PRISM_MOVSX, PRISM_MOVSXD) || size != 2 * general_size(from) ||
        prism_registers[to->reg].number != 0 || prism_registers[from->reg].number != 0)
        return NULL;
    *instruction = (PrismInstruction){size == 8 ? PRISM_CDQE : size == 4 ? PRISM_CWDE : PRISM_CBW};
    return g_strdup(_("Sign-extending the accumulator has an opcode of its own."));
}

static char *use_older_vector_name(PrismInstruction *instruction, PrismMode mode)
{
    static const struct {
        uint16_t names[5];
        uint16_t shorter;
    } twins[] = {
        {{PRISM_MOVAPD, PRISM_MOVDQA}, PRISM_MOVAPS},
        {{PRISM_MOVUPD, PRISM_MOVDQU}, PRISM_MOVUPS},
        {{PRISM_XORPD, PRISM_PXOR}, PRISM_XORPS},
        {{PRISM_ANDPD, PRISM_PAND}, PRISM_ANDPS},
        {{PRISM_ORPD, PRISM_POR}, PRISM_ORPS},
        {{PRISM_ANDNPD, PRISM_PANDN}, PRISM_ANDNPS},
        {{PRISM_VPXORD, PRISM_VPXORQ}, PRISM_VPXOR},
        {{PRISM_VPANDD, PRISM_VPANDQ}, PRISM_VPAND},
        {{PRISM_VPORD, PRISM_VPORQ}, PRISM_VPOR},
        {{PRISM_VPANDND, PRISM_VPANDNQ}, PRISM_VPANDN},
        {{PRISM_VMOVDQA32, PRISM_VMOVDQA64}, PRISM_VMOVDQA},
        {{PRISM_VMOVDQU8, PRISM_VMOVDQU16, PRISM_VMOVDQU32, PRISM_VMOVDQU64}, PRISM_VMOVDQU},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(twins); i++) {
        if (!is(instruction, twins[i].names))
            continue;
        instruction->mnemonic = twins[i].shorter;
        return g_strdup(prism_mnemonics[twins[i].shorter].name[0] == 'v'
                            ? _("Without a mask the element size does not matter, so VEX will do.")
                            : _("It gives the same bits, and needs no prefix."));
    }
    return NULL;
}

static PrismOperand *find_general_address(PrismInstruction *instruction)
{
    for (unsigned i = 0; i < instruction->operand_count; i++) {
        PrismOperand *operand = &instruction->operands[i];
        if (operand->kind == PRISM_OPERAND_MEMORY && prism_registers[operand->index].group == PRISM_CLASS_GENERAL &&
            prism_registers[operand->index].size > 2)
            return operand;
    }
    return NULL;
}

static char *rearrange_address(PrismInstruction *instruction, PrismMode mode)
{
    PrismOperand *memory = find_general_address(instruction);
    /* These do not add the index to the base. */
    if (!memory ||
        IS(instruction, PRISM_BNDLDX, PRISM_BNDSTX, PRISM_BNDMK, PRISM_TILELOADD, PRISM_TILELOADDT1, PRISM_TILESTORED))
        return NULL;
    PrismRegister segment = prism_default_segment(memory);
    unsigned base = memory->reg;
    const char *why;
    if (!base && memory->scale <= 2) {
        memory->reg = memory->index;
        memory->index = memory->scale == 2 ? memory->index : PRISM_NO_REGISTER;
        why = _("The sum is the same, and with a base the displacement need not take 32 bits.");
    } else if (base && memory->scale <= 1 && (prism_registers[base].number & 7) == 5) {
        memory->reg = memory->index;
        memory->index = base;
        why = _("The sum is the same, and this base needs no displacement of 0.");
    } else {
        return NULL;
    }
    memory->scale = 1;
    bool same_segment = mode == PRISM_MODE_64 || IS(instruction, PRISM_LEA) || segment == prism_default_segment(memory);
    return same_segment ? g_strdup(why) : NULL;
}

static char *simplify_lea(PrismInstruction *instruction, PrismMode mode)
{
    PrismOperand *from = &instruction->operands[1];
    unsigned size = general_size(&instruction->operands[0]);
    const PrismRegisterInfo *base = &prism_registers[from->reg];
    if (!IS(instruction, PRISM_LEA) || base->group != PRISM_CLASS_GENERAL || base->size < size || from->flags)
        return NULL;
    if (!from->index && from->value == 0) {
        *from = (PrismOperand){.kind = PRISM_OPERAND_REGISTER, .reg = prism_general_register(size, base->number)};
        instruction->mnemonic = PRISM_MOV;
        return g_strdup(_("The address is only that register."));
    }
    if (mode != PRISM_MODE_64 || base->size != 4 || prism_registers[from->index].group == PRISM_CLASS_NO_INDEX)
        return NULL;
    from->reg = resized(from->reg, 8);
    if (from->index)
        from->index = resized(from->index, 8);
    return g_strdup(_("The low half of a sum does not depend on the upper halves, so 67 is not needed."));
}

char *prism_find_equivalent(unsigned rule, PrismInstruction *instruction, PrismMode mode)
{
    static char *(*const rules[PRISM_EQUIVALENT_RULES])(PrismInstruction *, PrismMode) = {
        use_32_bits, narrow_test, extend_accumulator, use_older_vector_name, rearrange_address, simplify_lea,
    };
    return rules[rule](instruction, mode);
}
