/* From a line to a recipe and back to text, and the effect of each choice. */
#include "builder/forms.h"

#include "builder/choices.h"
#include "builder/controls.h"
#include "builder/fitting.h"
#include "text/parser.h"
#include "text/printer.h"

/* Whether the statement is one instruction and nothing else, so that printing it again loses nothing. */
static bool is_lone_instruction(const PrismLine *line, const char *statement, size_t length)
{
    PrismParser parser = {.mode = line->mode};
    prism_lexer_init(&parser.lexer, statement, length, line->syntax);
    return !(line->flags & PRISM_LINE_EXPANDED) && prism_parser_at_instruction(&parser);
}

static bool read_line(PrismRecipe *recipe, unsigned line, const char *statement, bool is_open)
{
    const PrismProgram *program = recipe->program;
    g_autoptr(GArray) found = prism_program_line_instructions(program, line, 2);
    if (found->len != 1)
        return !*statement || (is_open && !found->len);
    const PrismLineInstruction *one = &g_array_index(found, PrismLineInstruction, 0);
    recipe->instruction = one->instruction;
    if (one->from_data)
        return true;
    if (!is_lone_instruction(&program->lines[line], statement, strlen(statement)))
        return false;
    prism_value_texts(statement, strlen(statement), recipe->syntax, recipe->syntax, recipe->mode,
                      prism_assembly_line_taken_names(program->assembled.assembly, line), recipe->values);
    return true;
}

static char *write_text(const PrismRecipe *recipe)
{
    GString *text = g_string_new(NULL);
    PrismPrintOptions options = {recipe->syntax,          recipe->mode,
                                 recipe->address,         .default_rel = recipe->default_rel,
                                 .string_operands = true, .assembler = recipe->assembler};
    memcpy(options.values, recipe->values, sizeof options.values);
    if (recipe->instruction.mnemonic)
        prism_print(text, &recipe->instruction, &options, NULL);
    return g_string_free(text, FALSE);
}

static int find_chosen(const PrismRecipe *recipe, PrismControl control)
{
    const PrismInstruction *instruction = &recipe->instruction;
    const PrismOperand *operand = &instruction->operands[control.operand];
    const PrismForm *form = control.type == PRISM_CONTROL_FORM ? prism_recipe_form(recipe) : NULL;
    switch (control.type) {
    case PRISM_CONTROL_MNEMONIC: return instruction->mnemonic;
    case PRISM_CONTROL_FORM: return form ? (int)(form - prism_forms) : -1;
    case PRISM_CONTROL_PREFIX: return instruction->prefixes;
    case PRISM_CONTROL_MASK: return instruction->mask;
    case PRISM_CONTROL_ZEROING: return instruction->zeroing;
    case PRISM_CONTROL_NO_FLAGS: return instruction->no_flags;
    case PRISM_CONTROL_DEFAULT_FLAGS: return instruction->default_flags;
    case PRISM_CONTROL_ROUNDING: return instruction->rounding;
    case PRISM_CONTROL_KIND: return control.operand < instruction->operand_count ? operand->kind : PRISM_OPERAND_NONE;
    case PRISM_CONTROL_TARGET: return prism_recipe_chosen_label(recipe, control.operand);
    case PRISM_CONTROL_SIZE: return operand->size;
    case PRISM_CONTROL_INDEX: return operand->index;
    case PRISM_CONTROL_SCALE: return MAX(operand->scale, 1);
    case PRISM_CONTROL_SEGMENT: return operand->segment;
    case PRISM_CONTROL_BROADCAST: return operand->broadcast;
    default: return operand->reg;
    }
}

/* With rip as base, a label means the place itself, and a number the distance. */
static void settle_address(PrismOperand *memory, bool is_label)
{
    bool is_relative = prism_registers[memory->reg].group == PRISM_CLASS_POINTER;
    memory->flags = is_label ? (is_relative ? PRISM_VALUE_IS_ADDRESS : PRISM_VALUE_IS_SYMBOLIC) : 0;
}

static void choose(PrismRecipe *recipe, PrismControl control, int value)
{
    PrismInstruction *instruction = &recipe->instruction;
    PrismOperand *operand = &instruction->operands[control.operand];
    if (value == find_chosen(recipe, control))
        return;
    switch (control.type) {
    case PRISM_CONTROL_MNEMONIC: prism_fit_mnemonic(recipe, value); return;
    case PRISM_CONTROL_FORM: prism_fit_form(recipe, &prism_forms[value]); return;
    case PRISM_CONTROL_KIND: prism_fit_kind(recipe, control.operand, value); return;
    case PRISM_CONTROL_TARGET:
        g_free(recipe->values[control.operand]);
        recipe->values[control.operand] = g_strdup(recipe->labels->pdata[value]);
        return;
    default: prism_fit_choice(instruction, control, value, recipe->mode, recipe->address);
    }
    if (control.type == PRISM_CONTROL_BASE)
        settle_address(operand, operand->flags != 0);
}

typedef struct {
    const PrismProgram *program;
    PrismValue values[PRISM_MAX_NESTING];
    uint32_t count;
    bool names_register;
} TypedSymbols;

/* A name that the program lacks counts as a constant: the assembler knows SYS_write, and reports the rest. */
static uint32_t intern_symbol(void *data, const PrismReference *reference)
{
    TypedSymbols *symbols = data;
    g_autofree char *text = g_strndup(reference->name, reference->length);
    PrismName name = {.kind = PRISM_NAME_CONSTANT, .value = 1};
    if (!prism_program_find_name(symbols->program, text, &name) && reference->may_be_number)
        return PRISM_NO_SYMBOL;
    symbols->names_register |= prism_register_find(reference->name, reference->length) != PRISM_NO_REGISTER;
    uint32_t at = symbols->count++ % G_N_ELEMENTS(symbols->values);
    symbols->values[at] = (PrismValue){name.value, name.kind != PRISM_NAME_CONSTANT};
    return at;
}

static bool look_up_symbol(void *data, uint32_t symbol, PrismValue *value)
{
    *value = ((TypedSymbols *)data)->values[symbol];
    return true;
}

static bool evaluate(const PrismRecipe *recipe, const char *text, PrismValue *value)
{
    TypedSymbols symbols = {recipe->program};
    g_autoptr(PrismExpressionPool) pool =
        prism_expression_pool_new(&(PrismSymbols){intern_symbol, look_up_symbol, .data = &symbols});
    PrismParser parser = {.pool = pool, .mode = recipe->mode};
    PrismExpression expression;
    size_t length = strlen(text);
    prism_lexer_init(&parser.lexer, text, length, recipe->syntax);
    bool is_whole = prism_parse_expression(&parser, &expression) && parser.lexer.previous_end == length;
    prism_diagnostic_clear(&parser.error);
    return is_whole && !symbols.names_register &&
           prism_expression_evaluate(pool, &expression, (PrismPlace){recipe->address}, value, NULL);
}

static bool type_value(PrismRecipe *recipe, PrismControl control, const char *text)
{
    g_autofree char *spelling = g_strstrip(g_strdup(text));
    bool is_displacement = control.type == PRISM_CONTROL_DISPLACEMENT;
    bool is_absent = is_displacement && (!*spelling || g_str_equal(spelling, "0"));
    PrismValue value = {0};
    if (!is_absent && (strpbrk(spelling, "\r\n") || !evaluate(recipe, spelling, &value)))
        return false;

    PrismOperand *operand = &recipe->instruction.operands[control.operand];
    g_free(recipe->values[control.operand]);
    recipe->values[control.operand] = is_absent ? NULL : g_steal_pointer(&spelling);
    operand->value = value.number;
    operand->flags = value.addresses ? PRISM_VALUE_IS_SYMBOLIC : 0;
    if (is_displacement)
        settle_address(operand, value.addresses);
    prism_drop_stale_hints(&recipe->instruction, recipe->mode, recipe->address);
    return true;
}

const PrismRecipeRules prism_form_rules = {
    .read = read_line,
    .text = write_text,
    .has_control = prism_forms_have_control,
    .caption = prism_forms_caption,
    .subject = prism_forms_subject,
    .choices = prism_forms_choices,
    .chosen = find_chosen,
    .chosen_text = prism_forms_chosen_text,
    .choose = choose,
    .type = type_value,
};
