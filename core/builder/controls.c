/* Which controls an instruction calls for, and what they are called. */
#include "builder/controls.h"

#include "builder/fitting.h"

#include <glib/gi18n-lib.h>

static const struct {
    const char *name;
    const char *caption;
    PrismAspect aspect;
} controls[PRISM_CONTROL_COUNT] = {
    [PRISM_CONTROL_MNEMONIC] = {"mnemonic", N_("Instruction"), PRISM_ASPECT_MNEMONIC},
    [PRISM_CONTROL_OPERATION] = {"operation"},
    [PRISM_CONTROL_FORM] = {"form", N_("Form"), PRISM_ASPECT_NONE},
    [PRISM_CONTROL_PREFIX] = {"prefix", N_("Prefix"), PRISM_ASPECT_PREFIX},
    [PRISM_CONTROL_MASK] = {"mask", N_("Mask"), PRISM_ASPECT_MASK},
    [PRISM_CONTROL_ZEROING] = {"zeroing", N_("Masked Out"), PRISM_ASPECT_ZEROING},
    [PRISM_CONTROL_ROUNDING] = {"rounding", N_("Rounding"), PRISM_ASPECT_ROUNDING},
    [PRISM_CONTROL_NO_FLAGS] = {"no-flags", N_("Flags"), PRISM_ASPECT_FLAGS},
    [PRISM_CONTROL_DEFAULT_FLAGS] = {"default-flags", N_("Flags Otherwise"), PRISM_ASPECT_FLAGS},
    [PRISM_CONTROL_KIND] = {"kind", NULL, PRISM_ASPECT_OPERAND},
    [PRISM_CONTROL_REGISTER] = {"register", N_("Register"), PRISM_ASPECT_OPERAND},
    [PRISM_CONTROL_VALUE] = {"value", N_("Value"), PRISM_ASPECT_OPERAND},
    [PRISM_CONTROL_TARGET] = {"target", N_("Label"), PRISM_ASPECT_OPERAND},
    [PRISM_CONTROL_SIZE] = {"size", N_("Size"), PRISM_ASPECT_SIZE},
    [PRISM_CONTROL_BASE] = {"base", N_("Base"), PRISM_ASPECT_BASE},
    [PRISM_CONTROL_INDEX] = {"index", N_("Index"), PRISM_ASPECT_INDEX},
    [PRISM_CONTROL_SCALE] = {"scale", N_("Scale"), PRISM_ASPECT_SCALE},
    [PRISM_CONTROL_DISPLACEMENT] = {"displacement", N_("Displacement"), PRISM_ASPECT_DISPLACEMENT},
    [PRISM_CONTROL_SEGMENT] = {"segment", N_("Segment"), PRISM_ASPECT_SEGMENT},
    [PRISM_CONTROL_BROADCAST] = {"broadcast", N_("Broadcast"), PRISM_ASPECT_BROADCAST},
};

/* What some form of the mnemonic allows. */
typedef struct {
    uint64_t flags;
    unsigned most_operands;
    bool is_legacy, has_default_flags, broadcasts, has_sized_memory, has_free_address;
} Abilities;

static Abilities abilities_of(const PrismRecipe *recipe, unsigned operand)
{
    bool shows_apx = prism_recipe_shows_apx(recipe);
    Abilities can = {0};
    FOR_EACH_FORM (form, recipe->instruction.mnemonic, recipe->mode) {
        if (form->flags & PRISM_FORM_PROMOTED && !shows_apx)
            continue;
        const PrismSlot *slot = &form->slots[operand];
        bool is_memory = slot->flags & PRISM_SLOT_MEMORY;
        can.flags |= form->flags;
        can.most_operands = MAX(can.most_operands, form->flags & PRISM_FORM_ALIAS ? 0 : form->operand_count);
        can.has_default_flags |= form->condition != PRISM_ANY && !(form->flags & PRISM_FORM_ALIAS);
        can.is_legacy |= form->space == PRISM_SPACE_LEGACY;
        can.broadcasts |= is_memory && form->broadcast;
        can.has_sized_memory |= is_memory && slot->size;
        can.has_free_address |= is_memory && slot->role != PRISM_ROLE_SOURCE && slot->role != PRISM_ROLE_DESTINATION &&
                                slot->role != PRISM_ROLE_TABLE;
    }
    return can;
}

bool prism_forms_have_control(const PrismRecipe *recipe, PrismControl control)
{
    const PrismInstruction *instruction = &recipe->instruction;
    const PrismOperand *operand = &instruction->operands[control.operand];
    if (control.type < PRISM_CONTROL_KIND && control.operand)
        return false;
    if (!instruction->mnemonic)
        return control.type == PRISM_CONTROL_MNEMONIC;

    Abilities can = abilities_of(recipe, control.operand);
    unsigned kind = control.operand < instruction->operand_count ? operand->kind : PRISM_OPERAND_NONE;
    bool is_memory = kind == PRISM_OPERAND_MEMORY;
    switch (control.type) {
    case PRISM_CONTROL_OPERATION: return false;
    case PRISM_CONTROL_PREFIX: return can.is_legacy || instruction->prefixes;
    case PRISM_CONTROL_MASK: return can.flags & PRISM_FORM_MASK || instruction->mask;
    case PRISM_CONTROL_ZEROING: return (can.flags & PRISM_FORM_ZEROING && instruction->mask) || instruction->zeroing;
    case PRISM_CONTROL_ROUNDING: return can.flags & (PRISM_FORM_ROUNDING | PRISM_FORM_SAE) || instruction->rounding;
    case PRISM_CONTROL_NO_FLAGS: return can.flags & PRISM_FORM_TAKES_NF || instruction->no_flags;
    case PRISM_CONTROL_DEFAULT_FLAGS: return can.has_default_flags;
    /* The one after the last is how an operand is added. */
    case PRISM_CONTROL_KIND:
        return kind || (control.operand == instruction->operand_count && control.operand < can.most_operands);
    case PRISM_CONTROL_REGISTER: return kind == PRISM_OPERAND_REGISTER;
    case PRISM_CONTROL_VALUE: return kind == PRISM_OPERAND_IMMEDIATE || kind == PRISM_OPERAND_SELECTOR;
    case PRISM_CONTROL_TARGET: return kind == PRISM_OPERAND_TARGET;
    case PRISM_CONTROL_SIZE: return is_memory && (can.has_sized_memory || operand->size);
    case PRISM_CONTROL_INDEX:
    case PRISM_CONTROL_DISPLACEMENT:
    case PRISM_CONTROL_SCALE: return is_memory && can.has_free_address;
    case PRISM_CONTROL_BASE:
    case PRISM_CONTROL_SEGMENT: return is_memory;
    case PRISM_CONTROL_BROADCAST: return is_memory && (can.broadcasts || operand->broadcast);
    default: return true;
    }
}

static const char *operand_caption(const PrismInstruction *instruction, unsigned at)
{
    static const char *const numbered[] = {N_("Operand 1"), N_("Operand 2"), N_("Operand 3"), N_("Operand 4"),
                                           N_("Operand 5")};
    unsigned first = instruction->operands[0].kind;
    bool has_destination = first == PRISM_OPERAND_REGISTER || first == PRISM_OPERAND_MEMORY;
    /* cmp and test write to neither operand. */
    bool only_reads = instruction->mnemonic == PRISM_CMP || instruction->mnemonic == PRISM_TEST;
    if (instruction->operand_count <= 1 && at == 0)
        return _("Operand");
    if (instruction->operand_count == 2 && at < 2 && has_destination && !only_reads)
        return at == 0 ? _("Destination") : _("Source");
    return _(numbered[at]);
}

const char *prism_forms_caption(const PrismRecipe *recipe, PrismControl control)
{
    return control.type == PRISM_CONTROL_KIND ? operand_caption(&recipe->instruction, control.operand)
                                              : _(controls[control.type].caption);
}

char *prism_control_name(PrismControl control)
{
    const char *name = controls[control.type].name;
    return control.type < PRISM_CONTROL_KIND ? g_strdup(name)
                                             : g_strdup_printf("operand%u-%s", control.operand + 1, name);
}

PrismSubject prism_forms_subject(const PrismRecipe *recipe, PrismControl control)
{
    return (PrismSubject){controls[control.type].aspect,
                          control.type < PRISM_CONTROL_KIND ? PRISM_ANY : control.operand};
}
