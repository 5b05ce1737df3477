/* The builder's model: one instruction, the controls that it calls for, and what each of them offers. */
#pragma once

#include "explain/explanation.h"
#include "isa/meaning.h"
#include "program/program.h"

typedef struct PrismRecipeRules PrismRecipeRules;

typedef struct {
    const PrismRecipeRules *rules;
    PrismInstruction instruction;     /* no mnemonic on an empty line */
    char *values[PRISM_MAX_OPERANDS]; /* each value as the user spells it ("0x10", "again"), or NULL */
    PrismMode mode;
    PrismSyntax syntax;
    PrismAssembler assembler;
    uint64_t address;
    bool default_rel;
    PrismLevel limit; /* a new mnemonic gets a form that this processor has */
    PrismProgram *program;
    GPtrArray *labels; /* that a branch can go to, the likeliest first */
} PrismRecipe;

void prism_recipe_free(PrismRecipe *recipe);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PrismRecipe, prism_recipe_free)

typedef enum {
    PRISM_CONTROL_MNEMONIC,
    PRISM_CONTROL_OPERATION, /* the mnemonic, where there are few enough for one list */
    PRISM_CONTROL_FORM,
    PRISM_CONTROL_PREFIX,
    PRISM_CONTROL_MASK,
    PRISM_CONTROL_ZEROING,
    PRISM_CONTROL_ROUNDING,
    PRISM_CONTROL_NO_FLAGS,
    PRISM_CONTROL_DEFAULT_FLAGS,
    /* Of one operand. */
    PRISM_CONTROL_KIND,
    PRISM_CONTROL_REGISTER,
    PRISM_CONTROL_VALUE, /* typed */
    PRISM_CONTROL_TARGET,
    PRISM_CONTROL_SIZE,
    PRISM_CONTROL_BASE,
    PRISM_CONTROL_INDEX,
    PRISM_CONTROL_SCALE,
    PRISM_CONTROL_DISPLACEMENT, /* typed */
    PRISM_CONTROL_SEGMENT,
    PRISM_CONTROL_BROADCAST,
    PRISM_CONTROL_COUNT,
} PrismControlType;

typedef struct {
    PrismControlType type;
    unsigned operand; /* 0 for the controls of the whole instruction */
} PrismControl;

/* Its untranslated name, such as "operand1-base". */
char *prism_control_name(PrismControl control);

typedef struct {
    int value;
    char *text;
    const char *note; /* a form's encoding, or why this choice could not be encoded; may be NULL */
    bool is_refused;
} PrismOffer;

GArray *prism_offers_new(void);

/* What differs between machines. The functions below describe the members. */
struct PrismRecipeRules {
    /* False if printing the statement again would lose something. An open line is empty or faulty. */
    bool (*read)(PrismRecipe *recipe, unsigned line, const char *statement, bool is_open);
    char *(*text)(const PrismRecipe *recipe);
    bool (*has_control)(const PrismRecipe *recipe, PrismControl control);
    const char *(*caption)(const PrismRecipe *recipe, PrismControl control);
    PrismSubject (*subject)(const PrismRecipe *recipe, PrismControl control);
    GArray *(*choices)(const PrismRecipe *recipe, PrismControl control);
    int (*chosen)(const PrismRecipe *recipe, PrismControl control);
    char *(*chosen_text)(const PrismRecipe *recipe, PrismControl control);
    void (*choose)(PrismRecipe *recipe, PrismControl control, int value);
    bool (*type)(PrismRecipe *recipe, PrismControl control, const char *text);
};

static inline char *prism_recipe_text(const PrismRecipe *recipe)
{
    return recipe->rules->text(recipe);
}

static inline bool prism_recipe_has_control(const PrismRecipe *recipe, PrismControl control)
{
    return recipe->rules->has_control(recipe, control);
}

/* Translated. */
static inline const char *prism_recipe_caption(const PrismRecipe *recipe, PrismControl control)
{
    return recipe->rules->caption(recipe, control);
}

/* What the control stands for in an explanation. */
static inline PrismSubject prism_recipe_subject(const PrismRecipe *recipe, PrismControl control)
{
    return recipe->rules->subject(recipe, control);
}

/* An array of PrismOffer, which includes the present one. Not for typed controls or PRISM_CONTROL_MNEMONIC. */
static inline GArray *prism_recipe_choices(const PrismRecipe *recipe, PrismControl control)
{
    return recipe->rules->choices(recipe, control);
}

static inline int prism_recipe_chosen(const PrismRecipe *recipe, PrismControl control)
{
    return recipe->rules->chosen(recipe, control);
}

static inline char *prism_recipe_chosen_text(const PrismRecipe *recipe, PrismControl control)
{
    return recipe->rules->chosen_text(recipe, control);
}

/* A new mnemonic, form or kind keeps what operands it can, and fills in the rest. The first register's size carries
 * over to the other operands. Any other choice is taken as it is, even if it breaks a rule: the user then sees which.
 */
static inline void prism_recipe_choose(PrismRecipe *recipe, PrismControl control, int value)
{
    recipe->rules->choose(recipe, control, value);
}

/* For typed controls. It fails, and changes nothing, unless the text is one value. */
static inline bool prism_recipe_type(PrismRecipe *recipe, PrismControl control, const char *text)
{
    return recipe->rules->type(recipe, control, text);
}

char *prism_recipe_typed(const PrismRecipe *recipe, PrismControl control);

/* The operand's place among the recipe's labels, or -1. */
int prism_recipe_chosen_label(const PrismRecipe *recipe, unsigned operand);
