#include "builder/fitting.h"

#include "codec/decode.h"
#include "codec/encode.h"
#include "codec/sample.h"
#include "effects/needs.h"

const PrismForm *prism_recipe_form(const PrismRecipe *recipe)
{
    PrismEncoding written, read;
    PrismInstruction meaning;
    if (prism_encode_like(recipe->assembler, &recipe->instruction, recipe->mode, recipe->address, &written) != PRISM_OK)
        return NULL;
    /* The bytes tell which form an alias or a hint led to. An alias of another mnemonic stays itself. */
    prism_decode(written.bytes, written.length, recipe->mode, recipe->address, &meaning, &read);
    bool is_own = read.form && read.form->mnemonic == written.form->mnemonic && read.length == written.length;
    return is_own ? read.form : written.form;
}

bool prism_recipe_shows_apx(const PrismRecipe *recipe)
{
    const PrismForm *form = prism_recipe_form(recipe);
    if (!form)
        form = &prism_forms[prism_mnemonics[recipe->instruction.mnemonic].first_form];
    return recipe->instruction.mnemonic &&
           (form->flags & PRISM_FORM_PROMOTED || prism_instruction_names_apx(&recipe->instruction));
}

enum {
    SCORE_KEPT = 16,
    SCORE_RESIZED = 8
};

/* The recipe's operands in one form, with samples for those that would not go in. */
typedef struct {
    PrismInstruction instruction;
    unsigned kept; /* a bit for each operand that is the recipe's, perhaps resized */
    int score;
} Fit;

bool prism_slot_takes(const PrismSlot *slot, PrismOperandKind kind)
{
    switch (kind) {
    case PRISM_OPERAND_REGISTER: return slot->reg;
    case PRISM_OPERAND_MEMORY: return slot->flags & PRISM_SLOT_MEMORY;
    case PRISM_OPERAND_IMMEDIATE:
        return slot->role == PRISM_ROLE_IMMEDIATE || slot->role == PRISM_ROLE_CONSTANT || slot->role == PRISM_ROLE_IMM4;
    case PRISM_OPERAND_TARGET: return slot->role == PRISM_ROLE_RELATIVE;
    case PRISM_OPERAND_SELECTOR: return slot->role == PRISM_ROLE_SELECTOR;
    default: return slot->role == PRISM_ROLE_NONE;
    }
}

static bool encodes(const PrismInstruction *instruction, PrismMode mode, uint64_t address)
{
    PrismEncoding encoding;
    return prism_encode(instruction, mode, address, &encoding) == PRISM_OK;
}

/* A label out of reach is still the label meant. */
static bool holds(const PrismRecipe *recipe, const PrismInstruction *instruction, const PrismForm *form)
{
    PrismEncoding encoding;
    PrismStatus status = prism_encode_as(instruction, form, recipe->mode, recipe->address, &encoding);
    return status == PRISM_OK || status == PRISM_ERROR_BRANCH_RANGE;
}

/* What a person would start from: rax before rcx, and the number 1. */
static PrismOperand starting_operand(const PrismRecipe *recipe, const PrismForm *form, unsigned at, bool is_memory)
{
    const PrismSlot *slot = &form->slots[at];
    PrismOperand operand =
        prism_sample_operand(form, at, recipe->mode, is_memory ? PRISM_SAMPLE_MEMORY : PRISM_SAMPLE_REGISTERS);
    unsigned group = prism_registers[slot->reg].group;
    bool starts_at_zero = (group == PRISM_CLASS_GENERAL && form->opcode != 0x90) || group == PRISM_CLASS_VECTOR ||
                          group == PRISM_CLASS_MMX;
    if (operand.kind == PRISM_OPERAND_REGISTER && slot->role != PRISM_ROLE_FIXED && starts_at_zero)
        operand.reg--;
    if (slot->role == PRISM_ROLE_IMMEDIATE)
        operand.value = 1;
    if (slot->role == PRISM_ROLE_RELATIVE)
        operand.value = (int64_t)recipe->address;
    return operand;
}

static PrismOperand resized(PrismOperand operand, const PrismSlot *slot)
{
    const PrismRegisterInfo *old = &prism_registers[operand.reg];
    if (operand.kind == PRISM_OPERAND_REGISTER && old->group == prism_registers[slot->reg].group &&
        slot->role != PRISM_ROLE_FIXED)
        operand.reg = slot->reg + (prism_register_is_high_byte(operand.reg) ? old->number - 4 : old->number);
    if (operand.kind == PRISM_OPERAND_MEMORY) {
        operand.size = slot->size;
        operand.broadcast = 0;
    }
    return operand;
}

static bool try_operand(const PrismRecipe *recipe, const PrismForm *form, unsigned at, PrismOperand operand, Fit *fit)
{
    PrismInstruction tried = fit->instruction;
    tried.operands[at] = operand;
    if (!holds(recipe, &tried, form))
        return false;
    fit->instruction = tried;
    fit->kept |= 1U << at;
    return true;
}

static void carry_operands(const PrismRecipe *recipe, const PrismForm *form, unsigned skipped, Fit *fit)
{
    for (unsigned at = 0; at < MIN(form->operand_count, recipe->instruction.operand_count); at++) {
        PrismOperand old = recipe->instruction.operands[at];
        if (old.kind != PRISM_OPERAND_MEMORY)
            old.size = 0;
        if (skipped >> at & 1)
            continue;
        if (try_operand(recipe, form, at, old, fit))
            fit->score += SCORE_KEPT;
        else if (try_operand(recipe, form, at, resized(old, &form->slots[at]), fit))
            fit->score += SCORE_RESIZED;
    }
}

static void carry_options(const PrismRecipe *recipe, const PrismForm *form, Fit *fit)
{
    const PrismInstruction *old = &recipe->instruction;
    PrismInstruction tried = fit->instruction;
    tried.mask = old->mask ? old->mask : tried.mask;
    tried.zeroing = old->zeroing;
    tried.rounding = old->rounding;
    tried.no_flags = old->no_flags;
    tried.default_flags = form->condition == PRISM_ANY || form->flags & PRISM_FORM_ALIAS ? 0 : old->default_flags;
    bool repeats = form->flags & (PRISM_FORM_REP | PRISM_FORM_REPE);
    tried.prefixes = old->prefixes & ~(repeats ? 0 : PRISM_PREFIX_REP | PRISM_PREFIX_REPNE);
    if (holds(recipe, &tried, form)) {
        fit->instruction = tried;
        fit->score += tried.mask || tried.prefixes || tried.rounding || tried.no_flags ? SCORE_RESIZED : 0;
    }
}

/* Among forms that keep as much: the common spelling, in the mode's own size. */
static int familiarity(const PrismForm *form, PrismMode mode)
{
    bool is_odd_size = form->flags & PRISM_FORM_HIDDEN_SIZE && form->operand_size != prism_natural_size(form, mode);
    return 2 * (form->operand_size * 8 == mode) + 4 * (form->slots[0].role == PRISM_ROLE_RELATIVE) +
           (form->operand_count == 2) - 2 * !!(form->flags & PRISM_FORM_ALIAS) -
           4 * (form->slots[0].role == PRISM_ROLE_MOFFS || form->slots[1].role == PRISM_ROLE_MOFFS) -
           3 * !!(form->flags & PRISM_FORM_ON_REQUEST) - 4 * is_odd_size;
}

/* Operands in `skipped` are not carried over, and those in `in_memory` start as memory. */
static bool fit_into(const PrismRecipe *recipe, PrismMnemonic mnemonic, const PrismForm *form, unsigned skipped,
                     unsigned in_memory, Fit *fit)
{
    PrismEncoding encoding;
    *fit = (Fit){.score = familiarity(form, recipe->mode)};
    if (!prism_sample_form(form, recipe->mode, PRISM_SAMPLE_REGISTERS, &fit->instruction, &encoding))
        return false;
    fit->instruction.mnemonic = mnemonic;
    fit->instruction.hints =
        (PrismHints){fit->instruction.hints.flags & PRISM_HINT_DIGIT, .digit = fit->instruction.hints.digit};
    for (unsigned at = 0; at < form->operand_count; at++)
        fit->instruction.operands[at] = starting_operand(recipe, form, at, in_memory >> at & 1);
    carry_operands(recipe, form, skipped, fit);
    carry_options(recipe, form, fit);
    return true;
}

static void adopt(PrismRecipe *recipe, const Fit *fit)
{
    recipe->instruction = fit->instruction;
    for (unsigned at = 0; at < PRISM_MAX_OPERANDS; at++) {
        if (fit->kept >> at & 1)
            continue;
        g_clear_pointer(&recipe->values[at], g_free);
        if (at < fit->instruction.operand_count && fit->instruction.operands[at].kind == PRISM_OPERAND_TARGET &&
            recipe->labels->len)
            recipe->values[at] = g_strdup(recipe->labels->pdata[0]);
    }
}

static void drop_hints(PrismInstruction *instruction)
{
    instruction->hints = (PrismHints){0};
    for (unsigned at = 0; at < instruction->operand_count; at++)
        if (instruction->operands[at].kind != PRISM_OPERAND_MEMORY)
            instruction->operands[at].size = 0;
}

/* Whoever turns "imul rax, rcx, 3" into add does not mean APX's add with three operands. */
static bool is_unasked_apx(const PrismRecipe *recipe, PrismMnemonic mnemonic, const PrismForm *form)
{
    return form->flags & PRISM_FORM_PROMOTED && !prism_recipe_shows_apx(recipe) &&
           !(prism_forms[prism_mnemonics[mnemonic].first_form].flags & PRISM_FORM_PROMOTED);
}

void prism_fit_mnemonic(PrismRecipe *recipe, PrismMnemonic mnemonic)
{
    /* Whoever turns "push 5" into ret does not mean "ret 5", nor "jmp rax" after "inc rax". */
    const PrismMnemonicInfo *info = &prism_mnemonics[mnemonic];
    bool becomes_branch = info->flags & ~prism_mnemonics[recipe->instruction.mnemonic].flags & PRISM_MNEMONIC_BRANCH;
    bool stands_alone = prism_forms[info->first_form].operand_count == 0 && info->flags & PRISM_MNEMONIC_EVERYDAY;

    Fit best = {{mnemonic}, .score = G_MININT};
    Fit fit;
    FOR_EACH_FORM (form, mnemonic, recipe->mode)
        if (!(stands_alone && form->operand_count) && !is_unasked_apx(recipe, mnemonic, form) &&
            prism_form_needs(form, recipe->mode).level <= recipe->limit &&
            fit_into(recipe, mnemonic, form, becomes_branch ? ~0U : 0, 0, &fit) && fit.score > best.score)
            best = fit;
    drop_hints(&best.instruction);
    adopt(recipe, &best);
}

void prism_fit_form(PrismRecipe *recipe, const PrismForm *form)
{
    /* If the operands at hand lead to another form whatever the hints, start afresh. */
    for (unsigned skipped = 0; skipped <= 1; skipped++) {
        Fit fit;
        PrismEncoding encoding;
        if (!fit_into(recipe, recipe->instruction.mnemonic, form, -skipped, 0, &fit))
            return;
        if (prism_encode_as(&fit.instruction, form, recipe->mode, recipe->address, &encoding) == PRISM_OK &&
            prism_spell_like(recipe->assembler, &fit.instruction, &encoding, recipe->address)) {
            adopt(recipe, &fit);
            return;
        }
    }
}

void prism_fit_kind(PrismRecipe *recipe, unsigned operand, PrismOperandKind kind)
{
    const PrismInstruction *old = &recipe->instruction;
    unsigned count = kind == PRISM_OPERAND_NONE ? operand : MAX(old->operand_count, operand + 1);
    Fit best = {*old, .score = G_MININT};
    Fit fit;
    FOR_EACH_FORM (form, old->mnemonic, recipe->mode) {
        if (!prism_slot_takes(&form->slots[operand], kind) || is_unasked_apx(recipe, old->mnemonic, form) ||
            !fit_into(recipe, old->mnemonic, form, 1U << operand, (kind == PRISM_OPERAND_MEMORY) << operand, &fit))
            continue;
        fit.score += form->operand_count == count ? SCORE_KEPT : 0;
        best = fit.score > best.score ? fit : best;
    }
    if (best.score == G_MININT)
        return;

    /* The other operands are the user's. If no form takes them as they are, the refusal says why. */
    for (unsigned at = 0; at < old->operand_count && best.instruction.operand_count == old->operand_count; at++) {
        if (at != operand && !(best.kept >> at & 1)) {
            best.instruction.operands[at] = old->operands[at];
            best.kept |= 1U << at;
        }
    }
    drop_hints(&best.instruction);
    adopt(recipe, &best);
}

void prism_drop_stale_hints(PrismInstruction *instruction, PrismMode mode, uint64_t address)
{
    PrismInstruction plain = *instruction;
    drop_hints(&plain);
    if (!encodes(instruction, mode, address) && encodes(&plain, mode, address))
        *instruction = plain;
}

static void follow_with_memory_size(PrismInstruction *instruction, PrismMode mode, uint64_t address)
{
    for (unsigned at = 0; at < instruction->operand_count; at++) {
        if (instruction->operands[at].kind != PRISM_OPERAND_MEMORY)
            continue;
        FOR_EACH_FORM (form, instruction->mnemonic, mode) {
            PrismInstruction tried = *instruction;
            PrismOperand *memory = &tried.operands[at];
            memory->size = memory->broadcast ? form->broadcast : form->slots[at].size;
            if (!encodes(instruction, mode, address) && encodes(&tried, mode, address))
                *instruction = tried;
        }
    }
}

/* Whoever turns rax into eax in "add rax, rcx" means another operand size. A later operand that disagrees with the
 * first stays, and is refused. */
static void follow_first_register(PrismInstruction *instruction, unsigned replaced, PrismMode mode, uint64_t address)
{
    unsigned chosen = instruction->operands[0].reg;
    const PrismRegisterInfo *old = &prism_registers[replaced], *new = &prism_registers[chosen];
    if (old->group != new->group || old->size == new->size || encodes(instruction, mode, address))
        return;
    unsigned first_of_size = prism_register_is_high_byte(chosen) ? PRISM_AL : chosen - new->number;
    PrismInstruction tried = *instruction;
    for (unsigned at = 1; at < tried.operand_count; at++) {
        PrismOperand *operand = &tried.operands[at];
        const PrismRegisterInfo *other = &prism_registers[operand->reg];
        if (operand->kind == PRISM_OPERAND_REGISTER && other->group == old->group && other->size == old->size)
            *operand = resized(*operand, &(PrismSlot){.reg = first_of_size});
        if (operand->kind == PRISM_OPERAND_MEMORY && operand->broadcast != PRISM_BROADCAST_ANY)
            operand->broadcast = operand->broadcast * new->size / old->size;
    }
    follow_with_memory_size(&tried, mode, address);
    if (encodes(&tried, mode, address))
        *instruction = tried;
}

void prism_fit_choice(PrismInstruction *instruction, PrismControl control, int value, PrismMode mode, uint64_t address)
{
    PrismOperand *operand = &instruction->operands[control.operand];
    unsigned replaced = operand->reg;
    switch (control.type) {
    case PRISM_CONTROL_PREFIX: instruction->prefixes = value; break;
    case PRISM_CONTROL_ZEROING: instruction->zeroing = value; break;
    case PRISM_CONTROL_ROUNDING: instruction->rounding = value; break;
    case PRISM_CONTROL_NO_FLAGS: instruction->no_flags = value; break;
    case PRISM_CONTROL_DEFAULT_FLAGS: instruction->default_flags = value; break;
    case PRISM_CONTROL_SIZE: operand->size = value; break;
    case PRISM_CONTROL_SCALE: operand->scale = value; break;
    case PRISM_CONTROL_SEGMENT: operand->segment = value; break;
    case PRISM_CONTROL_BROADCAST: operand->broadcast = value; break;
    case PRISM_CONTROL_MASK:
        instruction->mask = value;
        instruction->zeroing &= value != PRISM_NO_REGISTER;
        break;
    case PRISM_CONTROL_INDEX:
        operand->index = value;
        operand->scale = value ? operand->scale : 0;
        break;
    default: operand->reg = value;
    }
    if (control.type == PRISM_CONTROL_REGISTER || control.type == PRISM_CONTROL_SIZE)
        instruction->operand_size = 0; /* an AT&T suffix follows the operands */
    if (control.type == PRISM_CONTROL_REGISTER || control.type == PRISM_CONTROL_BROADCAST)
        follow_with_memory_size(instruction, mode, address);
    if (control.type == PRISM_CONTROL_REGISTER && control.operand == 0)
        follow_first_register(instruction, replaced, mode, address);
    prism_drop_stale_hints(instruction, mode, address);
}
