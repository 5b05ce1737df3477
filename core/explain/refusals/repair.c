/* A fix keeps what was meant: the operation, the numbers, and the number of each register. It may change only how
 * that is said. Each stage below offers the next one the instruction as it is, and then its own variations of it. */
#include "explain/refusals/repair.h"

#include "codec/encode.h"
#include "effects/needs.h"
#include "explain/specimen.h"

typedef struct {
    const PrismInstruction *refused;
    const PrismExplainOptions *options;
    PrismLevel level; /* a fix may need no newer processor */
    PrismInstruction best;
    unsigned cost; /* of `best`; COST_NEVER while there is none */
} Repair;

/* How far a change takes an instruction from what was written. */
enum {
    COST_UNUSUAL_SIZE = 1,
    COST_DESTINATION = 4,
    COST_SPELLING = 8,
    COST_NAME = 20,
    COST_SIZE = 32,
    COST_NEVER = 1 << 16,
};

/* Hands `stage` a copy of `instruction`, after the assignments to `it` that follow the cost. */
#define VARY(stage, extra, ...)                                                                                        \
    do {                                                                                                               \
        PrismInstruction it = *instruction;                                                                            \
        __VA_ARGS__;                                                                                                   \
        stage(repair, &it, cost + (extra));                                                                            \
    } while (0)

PrismOperand *find_operand(PrismInstruction *instruction, PrismOperandKind kind)
{
    for (unsigned i = 0; i < instruction->operand_count; i++) {
        if (instruction->operands[i].kind == kind)
            return &instruction->operands[i];
    }
    return NULL;
}

static bool has_operand(const PrismInstruction *instruction, PrismOperandKind kind)
{
    return find_operand((PrismInstruction *)instruction, kind);
}

static bool is_named(const PrismInstruction *instruction, const char *names)
{
    return mnemonic_is_one_of(prism_mnemonics[instruction->mnemonic].canonical, names);
}

static const PrismForm *first_form(const PrismInstruction *instruction)
{
    return &prism_forms[prism_mnemonics[instruction->mnemonic].first_form];
}

static unsigned widest_register(const PrismInstruction *instruction)
{
    unsigned widest = 0;
    for (unsigned i = 0; i < instruction->operand_count; i++) {
        const PrismOperand *operand = &instruction->operands[i];
        widest = MAX(widest, MAX(prism_registers[operand->reg].size, prism_registers[operand->index].size));
    }
    return widest;
}

static PrismLevel level_of_register(unsigned reg)
{
    const PrismRegisterInfo *info = &prism_registers[reg];
    if (info->group == PRISM_CLASS_VECTOR && (info->size == 64 || info->number >= 16))
        return PRISM_LEVEL_V4;
    if (info->group == PRISM_CLASS_VECTOR || info->group == PRISM_CLASS_MMX)
        return info->size == 32 ? PRISM_LEVEL_V3 : PRISM_LEVEL_PENTIUM_4;
    return info->size > 2 || reg == PRISM_FS || reg == PRISM_GS ? PRISM_LEVEL_386 : PRISM_LEVEL_8086;
}

/* The newest processor that the mode suggests, or that the instruction shows its writer to have. */
static PrismLevel suggested_level(const PrismInstruction *instruction, PrismMode mode)
{
    PrismLevel oldest = PRISM_LEVEL_NONE;
    for (unsigned i = 0; i < prism_mnemonics[instruction->mnemonic].form_count; i++)
        oldest = MIN(oldest, prism_form_needs(first_form(instruction) + i, mode).level);
    PrismLevel level = mode == PRISM_MODE_64 ? PRISM_LEVEL_V3 : mode == PRISM_MODE_32 ? PRISM_LEVEL_PENTIUM_4 : 0;
    bool is_decorated = instruction->mask || instruction->rounding;
    for (unsigned i = 0; i < instruction->operand_count; i++) {
        const PrismOperand *operand = &instruction->operands[i];
        level = MAX(level, MAX(level_of_register(operand->reg), level_of_register(operand->index)));
        is_decorated |= operand->broadcast;
    }
    return MAX(is_decorated ? PRISM_LEVEL_V4 : level, oldest);
}

static void offer(Repair *repair, const PrismInstruction *instruction, unsigned cost)
{
    PrismEncoding encoding;
    if (cost >= repair->cost ||
        prism_encode(instruction, repair->options->mode, repair->options->address, &encoding) != PRISM_OK)
        return;
    /* A shift by a number needs the 186, but then the number was the writer's own choice. */
    bool is_renamed = instruction->mnemonic != repair->refused->mnemonic;
    if (prism_needs(instruction, &encoding).level <= MAX(repair->level, is_renamed ? 0 : PRISM_LEVEL_186)) {
        repair->best = *instruction;
        repair->cost = cost;
    }
}

/* The same register at that size, or the register itself if it has no other. */
static unsigned resized(unsigned reg, unsigned size)
{
    const PrismRegisterInfo *info = &prism_registers[reg];
    if (info->group == PRISM_CLASS_GENERAL && !prism_register_is_high_byte(reg) && size >= 1 && size <= 8)
        return prism_general_register(size, info->number);
    if (info->group == PRISM_CLASS_VECTOR && size >= 16)
        return (size == 16 ? PRISM_XMM0 : size == 32 ? PRISM_YMM0 : PRISM_ZMM0) + info->number;
    return reg;
}

static bool may_resize(const Repair *repair, const PrismInstruction *instruction, unsigned i, unsigned size)
{
    const PrismRegisterInfo *info = &prism_registers[instruction->operands[i].reg];
    bool exists = !info->only_64 || repair->options->mode == PRISM_MODE_64;
    /* sil has no counterpart in the other modes, and the size of what is extended is part of the operation. */
    if ((!exists && info->size == 1) || (i == 1 && is_named(instruction, "movzx movsx movsxd")))
        return false;
    /* So is the length of a vector result. */
    if (info->group == PRISM_CLASS_VECTOR)
        return i > 0 || size == widest_register(instruction);
    /* A narrower destination would make the source fit, but lose the upper part of the result. */
    const PrismOperand *source = &instruction->operands[1];
    bool narrows = exists && size < info->size && i == 0 && instruction->operand_count > 1;
    return !narrows ||
           is_named(instruction, source->kind == PRISM_OPERAND_IMMEDIATE ? "and test in" : "mov movzx in out");
}

static unsigned fit_register(const Repair *repair, PrismInstruction *instruction, unsigned i, const PrismSlot *slot)
{
    PrismOperand *operand = &instruction->operands[i];
    unsigned size = prism_registers[slot->reg].size;
    if (operand->kind != PRISM_OPERAND_REGISTER || resized(operand->reg, size) == operand->reg)
        return 0;
    if (!may_resize(repair, instruction, i, size))
        return COST_NEVER;
    /* A move to a 32-bit register fills all 64 bits, so that is no change at all. */
    const PrismOperand *source = &instruction->operands[1];
    bool extends = i == 0 && size == 4 && prism_registers[operand->reg].size == 8 && is_named(instruction, "mov") &&
                   source->kind == PRISM_OPERAND_REGISTER && prism_registers[source->reg].size == 4;
    operand->reg = resized(operand->reg, size);
    return extends ? COST_SPELLING : COST_SIZE + (i == 0 ? COST_DESTINATION : 0);
}

/* Where any size would do: that of the characters if there are any, and otherwise the mode's. */
static unsigned likeliest_size(const Repair *repair, const PrismForm *form)
{
    const char *value = repair->options->symbols[1];
    uint64_t characters = repair->refused->operands[1].value;
    if (value && *value && strchr("'\"`", *value) && characters <= UINT16_MAX)
        return characters <= UINT8_MAX ? 1 : 2;
    return prism_natural_size(form, repair->options->mode);
}

static void vary_sizes(Repair *repair, const PrismInstruction *instruction, unsigned cost)
{
    offer(repair, instruction, cost);
    const PrismMnemonicInfo *info = &prism_mnemonics[instruction->mnemonic];
    for (unsigned n = 0; n < info->form_count && cost < repair->cost; n++) {
        const PrismForm *form = &prism_forms[info->first_form + n];
        if (!(form->modes & repair->options->mode) || form->operand_count != instruction->operand_count)
            continue;
        PrismInstruction fitted = *instruction;
        unsigned extra = form->operand_size == likeliest_size(repair, form) ? 0 : COST_UNUSUAL_SIZE;
        for (unsigned i = 0; i < form->operand_count; i++)
            extra += fit_register(repair, &fitted, i, &form->slots[i]);
        offer(repair, &fitted, cost + extra);
        /* Memory gets a size only if it has none: any other than the written one would reach the wrong bytes. */
        PrismOperand *memory = find_operand(&fitted, PRISM_OPERAND_MEMORY);
        if (memory && !memory->size) {
            memory->size = form->slots[memory - fitted.operands].size;
            offer(repair, &fitted, cost + extra);
        }
    }
}

static void vary_address(Repair *repair, const PrismInstruction *instruction, unsigned cost)
{
    vary_sizes(repair, instruction, cost);
    const PrismOperand *was = find_operand((PrismInstruction *)instruction, PRISM_OPERAND_MEMORY);
    if (!was)
        return;
#define ADDRESS it.operands[was - instruction->operands]
    if (was->scale <= 1 && was->index)
        VARY(vary_sizes, COST_SPELLING, ADDRESS.reg = was->index, ADDRESS.index = was->reg);
    for (unsigned size = repair->options->mode / 8; size <= 8; size *= 2)
        VARY(vary_sizes, COST_SIZE, ADDRESS.reg = resized(was->reg, size), ADDRESS.index = resized(was->index, size));
#undef ADDRESS
}

static void vary_operands(Repair *repair, const PrismInstruction *instruction, unsigned cost)
{
    const PrismOperand *operands = instruction->operands;
    unsigned count = instruction->operand_count;
    vary_address(repair, instruction, cost);

    /* The brackets were left out. */
    for (unsigned i = 0; i < count && !has_operand(instruction, PRISM_OPERAND_MEMORY); i++) {
        if (is_label(&operands[i]) || (i == 1 && is_named(instruction, "lea")))
            VARY(vary_address, COST_SPELLING, it.operands[i].kind = PRISM_OPERAND_MEMORY);
    }
    /* The other syntax's order. For cmp it would turn the flags round. */
    bool starts_with_number = operands[0].kind == PRISM_OPERAND_IMMEDIATE && !is_label(&operands[0]);
    if (count == 2 && (is_named(instruction, "in out lea") || (starts_with_number && !is_named(instruction, "cmp"))))
        VARY(vary_address, COST_SPELLING, it.operands[0] = operands[1], it.operands[1] = operands[0]);

    /* VEX names the destination again as the first source, and the older encodings do not. */
    if (count < 2 || operands[0].kind != PRISM_OPERAND_REGISTER)
        return;
    bool is_legacy = first_form(instruction)->space == PRISM_SPACE_LEGACY;
    if (!is_legacy && first_form(repair->refused)->space == PRISM_SPACE_LEGACY && count < PRISM_MAX_OPERANDS &&
        prism_registers[operands[0].reg].group == PRISM_CLASS_VECTOR)
        VARY(vary_address, COST_SPELLING, memmove(it.operands + 1, it.operands, it.operand_count++ * sizeof *operands));
    if (is_legacy && count == 3 && operands[1].kind == PRISM_OPERAND_REGISTER && operands[1].reg == operands[0].reg)
        VARY(vary_address, COST_SPELLING, it.operand_count--, it.operands[1] = operands[2],
             it.operands[2] = (PrismOperand){0});
}

static void try_name(Repair *repair, const PrismInstruction *instruction, unsigned cost, const char *name)
{
    /* With VEX, and with EVEX, whose logic and moves name the size of an element. */
    static const char *const spellings[][2] = {{"", ""}, {"v", ""}, {"v", "d"}, {"v", "32"}, {"", "d"}, {"", "32"}};
    bool has_elements = mnemonic_is_one_of(prism_mnemonic_find(name, strlen(name)),
                                           "pand pandn por pxor movdqa movdqu vpand vpandn vpor vpxor vmovdqa vmovdqu");
    for (size_t i = 0; i < (has_elements ? G_N_ELEMENTS(spellings) : 2); i++) {
        g_autofree char *spelled = g_strconcat(spellings[i][0], name, spellings[i][1], NULL);
        PrismMnemonic mnemonic = prism_mnemonic_find(spelled, strlen(spelled));
        if (mnemonic && (i == 0 || widest_register(instruction) >= 16))
            VARY(vary_operands, i == 0 ? 0 : COST_SPELLING, it.mnemonic = mnemonic);
    }
}

static void vary_name(Repair *repair, const PrismInstruction *instruction, unsigned cost)
{
    /* Each does the same to operands that the first does not take. */
    static const struct {
        const char *names;
        const char *other;
    } relatives[] = {
        {"mov", "movzx"},
        {"mov", "movups"},
        {"mov movsd", "movq"},
        {"mov movss movq", "movd"},
        {"and", "pand"},
        {"or", "por"},
        {"xor", "pxor"},
        {"inc", "add"},
        {"dec", "sub"},
        {"mul", "imul"},
        {"movzx movsx movsxd", "mov"},
    };
    try_name(repair, instruction, cost, prism_mnemonics[instruction->mnemonic].name);
    for (size_t i = 0; i < G_N_ELEMENTS(relatives); i++) {
        if (is_named(instruction, relatives[i].names))
            try_name(repair, instruction, cost + COST_NAME, relatives[i].other);
    }

    const PrismOperand *to = &instruction->operands[0], *from = &instruction->operands[1];
    if (!is_named(instruction, "mov") || instruction->operand_count != 2)
        return;
    if (to->kind == PRISM_OPERAND_REGISTER && prism_registers[to->reg].group == PRISM_CLASS_POINTER)
        VARY(offer, COST_NAME, it.mnemonic = PRISM_JMP, it.operand_count = 1, it.operands[0] = *from,
             it.operands[1] = (PrismOperand){0});
    if (from->kind == PRISM_OPERAND_REGISTER && prism_registers[from->reg].group == PRISM_CLASS_POINTER)
        VARY(offer, COST_NAME, it.mnemonic = PRISM_LEA, it.operands[1].kind = PRISM_OPERAND_MEMORY);
}

/* Drops whatever makes no difference to what the instruction does. */
static void drop_idle_words(PrismInstruction *instruction)
{
    instruction->hints = (PrismHints){0};
    instruction->mask = instruction->mask == PRISM_K0 ? 0 : instruction->mask;
    instruction->zeroing &= instruction->mask != 0;
    bool has_memory = has_operand(instruction, PRISM_OPERAND_MEMORY);
    if (!has_memory)
        instruction->prefixes &= ~PRISM_PREFIX_LOCK;
    if (has_memory && !has_operand(instruction, PRISM_OPERAND_REGISTER))
        return;
    /* The registers tell the size. */
    if (has_operand(instruction, PRISM_OPERAND_REGISTER))
        instruction->operand_size = 0;
    for (unsigned i = 0; i < instruction->operand_count; i++) {
        if (instruction->operands[i].kind != PRISM_OPERAND_MEMORY)
            instruction->operands[i].size = 0;
    }
}

bool repair_instruction(PrismInstruction *instruction, const PrismExplainOptions *options)
{
    Repair *repair = &(Repair){instruction, options, suggested_level(instruction, options->mode), .cost = COST_NEVER};
    const unsigned cost = 0;
    vary_name(repair, instruction, cost);
    VARY(vary_name, COST_SPELLING, drop_idle_words(&it));
    if (repair->cost == COST_NEVER)
        return false;
    *instruction = repair->best;
    return true;
}
