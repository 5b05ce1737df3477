/* The terms come from the instruction table's operation, wherever that is plain arithmetic. */
#include "state/telling/results.h"

#include "run/steps/registers.h"
#include "state/telling/sums.h"

#include <glib/gi18n-lib.h>

#define FLAGS_OF "{'the flags of} "
#define MOST_RESULTS 4

typedef struct {
    const PrismMoment *moment;
    Sum sum;
    PrismRadix radix;
} Working;

static PrismRadix choose_radix(const PrismMoment *moment, const Sum *sum)
{
    const PrismAct *act = moment->act;
    switch (act->instruction.mnemonic) {
    case PRISM_IMUL:
    case PRISM_IDIV:
    case PRISM_SAR:
    case PRISM_MOVSX:
    case PRISM_MOVSXD:
    case PRISM_CBW:
    case PRISM_CWD: return PRISM_RADIX_SIGNED;
    case PRISM_MUL:
    case PRISM_DIV:
    case PRISM_SHR:
    case PRISM_MOVZX: return PRISM_RADIX_UNSIGNED;
    case PRISM_NOT:
    case PRISM_ROL:
    case PRISM_ROR:
    case PRISM_BSWAP: return PRISM_RADIX_HEX;
    default: break;
    }
    if (prism_registers[act->instruction.operands[0].reg].group == PRISM_CLASS_SEGMENT)
        return PRISM_RADIX_HEX;
    if (sum->kind != SUM_UNKNOWN)
        return sum_radix(sum);
    unsigned size = act->encoding.form->operand_size ? act->encoding.form->operand_size : moment->history->word;
    return size <= 2 ? PRISM_RADIX_UNSIGNED : PRISM_RADIX_SIGNED;
}

static unsigned field_of(const PrismAct *act, unsigned operand)
{
    switch (act->encoding.form->slots[operand].role) {
    case PRISM_ROLE_IMMEDIATE: return PRISM_FIELD_IMM;
    case PRISM_ROLE_REG:
    case PRISM_ROLE_RM: return PRISM_FIELD_MODRM;
    /* Y86 has no register in its opcode. */
    case PRISM_ROLE_OPCODE: return prism_act_field(act, PRISM_FIELD_MODRM) ? PRISM_FIELD_MODRM : PRISM_FIELD_OPCODE;
    default: return PRISM_ANY;
    }
}

/* An offset into the stack is an address, however small. */
static char *number_for(const Working *working, PrismRegister reg, uint64_t value, unsigned size)
{
    bool is_address = prism_register_set(reg) == 1 << PRISM_CPU_SP || prism_registers[reg].group == PRISM_CLASS_SEGMENT;
    return prism_words_number(value, size, is_address ? PRISM_RADIX_HEX : working->radix);
}

/* "eax" or "edx:eax". A pair is shown only if it fits one number. */
static char *named_value(const Working *working, const char *word)
{
    const PrismCpu *cpu = &working->moment->before;
    size_t length = strcspn(word, ":");
    PrismRegister high = prism_register_find(word, length);
    PrismRegister low = word[length] ? prism_register_find(word + length + 1, strlen(word + length + 1)) : high;
    if (g_str_equal(word, "CF"))
        return g_strdup(cpu->flags & PRISM_FLAG_CF ? "1" : "0");
    if (prism_registers[high].group != PRISM_CLASS_GENERAL || prism_registers[low].group != PRISM_CLASS_GENERAL)
        return NULL;
    unsigned size = prism_registers[low].size;
    uint64_t value = prism_cpu_register(cpu, low);
    if (high == low)
        return number_for(working, low, value, size);
    uint64_t upper = prism_cpu_register(cpu, high);
    if (size < 8)
        return number_for(working, low, upper << 8 * size | value, 2 * size);
    bool is_negative = working->radix == PRISM_RADIX_SIGNED && (int64_t)value < 0;
    return upper == (is_negative ? UINT64_MAX : 0) ? number_for(working, low, value, size) : NULL;
}

static bool add_term(PrismFormula *formula, const Working *working, const char *word, bool is_first)
{
    static const char *const signs[] = {"+", "−", "×", "÷", "<<", ">>", "AND", "OR", "XOR", "NOT", "1", NULL};
    const PrismMoment *moment = working->moment;
    const PrismAct *act = moment->act;
    g_autofree char *text = NULL;
    unsigned field = PRISM_ANY;
    uint64_t value = 0;
    if (word[0] == '{' && g_ascii_isdigit(word[1]) && g_str_equal(word + 2, "}")) {
        unsigned at = word[1] - '0';
        const PrismOperand *operand = &act->instruction.operands[at];
        if (!prism_moment_value(moment, at, &value))
            return false;
        if (act->meaning->traits & PRISM_DOES_SHIFT && at + 1 == act->instruction.operand_count)
            value %= prism_shift_modulus(act->encoding.form);
        text = number_for(working, operand->kind == PRISM_OPERAND_REGISTER ? operand->reg : 0, value,
                          prism_moment_size(moment, at));
        field = operand->kind == PRISM_OPERAND_MEMORY ? PRISM_ANY : field_of(act, at);
    } else {
        text = g_strv_contains(signs, word) ? g_strdup(word) : named_value(working, word);
    }
    if (!text)
        return false;
    prism_formula_add(formula, PRISM_ANY, "%s", is_first ? "" : " ");
    prism_formula_add(formula, field, !is_first && g_str_has_prefix(text, "−") && text[strlen("−")] ? "(%s)" : "%s",
                      text);
    return true;
}

/* Adds the terms up to the next comma and returns their number, or adds nothing if one of them has no value. */
static unsigned add_terms(PrismFormula *formula, const Working *working, const char *template)
{
    g_autofree char *expression = g_strndup(template, strcspn(template, ",;"));
    g_auto(GStrv) words = g_strsplit(expression, " ", -1);
    unsigned before = formula->parts->len;
    for (unsigned i = 0; words[i]; i++) {
        if (!add_term(formula, working, words[i], i == 0)) {
            g_array_set_size(formula->parts, before);
            return 0;
        }
    }
    return g_strv_length(words);
}

/* What the operation gives to that name first of all, or NULL. */
static const char *expression_for(const PrismAct *act, const char *name)
{
    const char *template = prism_operation_templates + act->meaning->operation_at;
    g_autofree char *start = g_strdup_printf("%s ← ", name);
    return g_str_has_prefix(template, start) && !strstr(template, "if ") && !strstr(template, "filling from")
               ? template + strlen(start)
               : NULL;
}

static char *remark_on(const Working *working, uint64_t value, unsigned size)
{
    const PrismMoment *moment = working->moment;
    const Sum *sum = &working->sum;
    bool is_sum = sum->kind == SUM_ADD || sum->kind == SUM_SUBTRACT;
    bool is_cut = sum->kind == SUM_PRODUCT && sum->overflow && moment->act->instruction.operand_count > 1;
    is_cut |= moment->act->instruction.mnemonic == PRISM_SHL && sum->result >> sum->right != sum->left &&
              prism_signed_bytes(sum->result, size) >> sum->right != prism_signed_bytes(sum->left, size);
    if (is_cut || (is_sum && sum->carry && sum->overflow))
        return g_strdup_printf(_("cut to %u bits"), 8 * size);
    if (is_sum && sum->carry && size <= 2 && moment->act->effects.flags.written & PRISM_FLAG_CF) {
        g_autofree char *terms = sum_text(sum, PRISM_RADIX_UNSIGNED);
        return g_strdup_printf(_("unsigned: %s, cut to %u bits"), terms, 8 * size);
    }
    char *place = prism_words_pointee(moment->history, moment->step, value, size);
    if (place)
        return place;
    g_autofree char *shown = prism_words_number(value, size, working->radix);
    if (size == 1 && g_ascii_isgraph(value))
        return g_strdup_printf("‘%c’", (char)value);
    if (g_str_has_prefix(shown, "0x"))
        return prism_words_digits(value, size,
                                  working->radix == PRISM_RADIX_SIGNED ? PRISM_RADIX_SIGNED : PRISM_RADIX_UNSIGNED);
    return value > 9 ? prism_words_number(value, size, PRISM_RADIX_HEX) : NULL;
}

static void finish(PrismFormula *formula, const Working *working, const char *expression, PrismRegister reg,
                   uint64_t value, unsigned size)
{
    unsigned terms = expression ? add_terms(formula, working, expression) : 0;
    g_autofree char *text = number_for(working, reg, value, size);
    if (terms != 1)
        prism_formula_add(formula, PRISM_ANY, "%s%s", terms ? " = " : "", text);
    formula->remark = remark_on(working, value, size);
    const char *shown = g_array_index(formula->parts, PrismFormulaPart, formula->parts->len - 1).text;
    if (g_strcmp0(formula->remark, terms == 1 ? shown : text) == 0)
        g_clear_pointer(&formula->remark, g_free);
}

static void add_register(GPtrArray *formulas, const Working *working, PrismRegister reg)
{
    const PrismMoment *moment = working->moment;
    const PrismAct *act = moment->act;
    const PrismRegisterInfo *info = &prism_registers[reg];
    bool is_first =
        act->instruction.operands[0].kind == PRISM_OPERAND_REGISTER && act->instruction.operands[0].reg == reg;
    PrismFormula *formula = prism_formula_begin(formulas);
    prism_formula_add(formula, is_first ? field_of(act, 0) : PRISM_ANY, "%s", info->name);
    prism_formula_add(formula, PRISM_ANY, " ← ");
    if (info->group != PRISM_CLASS_GENERAL && info->group != PRISM_CLASS_SEGMENT) {
        g_autofree char *lanes = prism_register_meaning(moment->history->result, &moment->after, reg);
        prism_formula_add(formula, PRISM_ANY, "%s", lanes);
        return;
    }
    const char *expression = is_first ? expression_for(act, "{0}") : NULL;
    finish(formula, working, expression ? expression : expression_for(act, info->name), reg,
           prism_cpu_register(&moment->after, reg), info->size);
    g_autofree char *remainder = g_strdup_printf(" %s ← {'the remainder}", info->name);
    if (strstr(prism_operation_templates + act->meaning->operation_at, remainder)) {
        g_free(formula->remark);
        formula->remark = g_strdup(C_("operation", "the remainder"));
    } else if (info->size == 4 && moment->history->word == 8 && moment->before.general[info->number] >> 32) {
        g_free(formula->remark);
        formula->remark = g_strdup_printf(_("this clears the upper half of %s"),
                                          prism_registers[prism_general_register(8, info->number)].name);
    }
}

static void add_store(GPtrArray *formulas, const Working *working, const PrismWrite *write)
{
    const PrismMoment *moment = working->moment;
    const uint8_t *bytes = prism_trace_written(moment->history->trace, write);
    PrismElementType element = moment->act->meaning->element;
    bool is_float = (element == PRISM_ELEMENT_F32 && write->length == 4) ||
                    (element == PRISM_ELEMENT_F64 && write->length == 8) || write->length == 10;
    PrismFormula *formula = prism_formula_begin(formulas);
    prism_formula_add(formula, PRISM_ANY, "[0x%llx] ← ", (unsigned long long)write->address);
    if (is_float) {
        g_autofree char *text = prism_words_float(bytes, write->length);
        prism_formula_add(formula, PRISM_ANY, "%s", text);
    } else if (write->length <= 8) {
        uint64_t value = 0;
        memcpy(&value, bytes, write->length);
        finish(formula, working, expression_for(moment->act, "{0}"), PRISM_NO_REGISTER, value, write->length);
    } else {
        prism_formula_add(formula, PRISM_ANY, g_dngettext(GETTEXT_PACKAGE, "%'u byte", "%'u bytes", write->length),
                          write->length);
    }
}

/* mul's two halves, as one number where the upper one adds nothing. */
static bool add_product(GPtrArray *formulas, const Working *working)
{
    const Sum *sum = &working->sum;
    if (sum->kind != SUM_PRODUCT || working->moment->act->instruction.operand_count > 1 || sum->size == 1 ||
        (sum->size == 8 && sum->overflow))
        return false;
    PrismRegister high = prism_general_register(sum->size, PRISM_CPU_DX);
    PrismRegister low = prism_general_register(sum->size, PRISM_CPU_AX);
    uint64_t upper = sum->size < 8 ? prism_cpu_register(&working->moment->after, high) << 8 * sum->size : 0;
    g_autofree char *terms = sum_text(sum, working->radix);
    PrismFormula *formula = prism_formula_begin(formulas);
    prism_formula_add(formula, PRISM_ANY, "%s:%s ← %s = ", prism_registers[high].name, prism_registers[low].name,
                      terms);
    finish(formula, working, NULL, PRISM_NO_REGISTER, upper | sum->result, MIN(2 * sum->size, 8));
    return true;
}

static void add_comparison(GPtrArray *formulas, const Working *working, const char *expression)
{
    PrismFormula *formula = prism_formula_begin(formulas);
    g_autofree char *text = prism_words_number(working->sum.result, working->sum.size, working->radix);
    add_terms(formula, working, expression);
    prism_formula_add(formula, PRISM_ANY, " = %s", text);
    formula->remark = g_strdup(_("only the flags keep the result"));
}

void results_add(GPtrArray *formulas, const PrismMoment *moment)
{
    const PrismAct *act = moment->act;
    Working working = {moment, sum_of(moment)};
    working.radix = choose_radix(moment, &working.sum);
    if (prism_moment_is_idle(moment) || add_product(formulas, &working))
        return;
    const char *template = prism_operation_templates + act->meaning->operation_at;
    if (g_str_has_prefix(template, FLAGS_OF) && working.sum.kind != SUM_UNKNOWN && working.sum.kind != SUM_FLOATS)
        add_comparison(formulas, &working, template + strlen(FLAGS_OF));

    unsigned count = 0;
    const PrismWrite *writes = prism_trace_writes(moment->history->trace, moment->step, &count);
    for (unsigned i = 0; i < MIN(count, MOST_RESULTS); i++)
        add_store(formulas, &working, &writes[i]);
    for (unsigned i = 0; i < act->effects.register_count && formulas->len < MOST_RESULTS; i++) {
        PrismRegisterUse use = act->effects.registers[i];
        bool is_sure = act->writes & prism_register_set(use.reg);
        if (use.access & PRISM_ACCESS_WRITE && prism_register_set(use.reg) &&
            (is_sure || prism_register_differs(&moment->before, &moment->after, use.reg)))
            add_register(formulas, &working, use.reg);
    }
}
