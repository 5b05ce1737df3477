/* What the recipes of every machine share. */
#include "builder/recipe.h"

#include "text/number.h"

void prism_recipe_free(PrismRecipe *recipe)
{
    for (unsigned i = 0; i < PRISM_MAX_OPERANDS; i++)
        g_free(recipe->values[i]);
    prism_program_unref(recipe->program);
    g_clear_pointer(&recipe->labels, g_ptr_array_unref);
    g_free(recipe);
}

int prism_recipe_chosen_label(const PrismRecipe *recipe, unsigned operand)
{
    guint at;
    const char *name = recipe->values[operand];
    return name && g_ptr_array_find_with_equal_func(recipe->labels, name, g_str_equal, &at) ? (int)at : -1;
}

char *prism_recipe_typed(const PrismRecipe *recipe, PrismControl control)
{
    char number[PRISM_NUMBER_ROOM];
    if (recipe->values[control.operand])
        return g_strdup(recipe->values[control.operand]);
    return g_strndup(number, prism_number_write(number, recipe->instruction.operands[control.operand].value) - number);
}

static void clear_offer(void *offer)
{
    g_free(((PrismOffer *)offer)->text);
}

GArray *prism_offers_new(void)
{
    GArray *offers = g_array_new(FALSE, FALSE, sizeof(PrismOffer));
    g_array_set_clear_func(offers, clear_offer);
    return offers;
}
