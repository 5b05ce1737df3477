/* Carries an instruction's operands over to another mnemonic, form or kind of operand. */
#pragma once

#include "builder/recipe.h"

/* The form of its bytes, or NULL if it has none. */
const PrismForm *prism_recipe_form(const PrismRecipe *recipe);

/* An ordinary add is not crowded with APX's choices. A form or a register of APX brings them out. */
bool prism_recipe_shows_apx(const PrismRecipe *recipe);

void prism_fit_mnemonic(PrismRecipe *recipe, PrismMnemonic mnemonic);
void prism_fit_form(PrismRecipe *recipe, const PrismForm *form);
void prism_fit_kind(PrismRecipe *recipe, unsigned operand, PrismOperandKind kind);

/* Sets one member, and then only what must follow from it, such as a memory operand's size word. */
void prism_fit_choice(PrismInstruction *instruction, PrismControl control, int value, PrismMode mode, uint64_t address);

/* Forgets a chosen encoding if that alone keeps the instruction from encoding. */
void prism_drop_stale_hints(PrismInstruction *instruction, PrismMode mode, uint64_t address);

bool prism_slot_takes(const PrismSlot *slot, PrismOperandKind kind);

/* Runs over the mnemonic's forms that the mode has. */
#define FOR_EACH_FORM(form, mnemonic, mode)                                                                            \
    for (const PrismForm *(form) = &prism_forms[prism_mnemonics[mnemonic].first_form],                                 \
                         *end_of_forms = (form) + prism_mnemonics[mnemonic].form_count;                                \
         (form) < end_of_forms; (form)++)                                                                              \
        if ((form)->modes & (mode))
