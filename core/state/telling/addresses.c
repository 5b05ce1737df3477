#include "state/telling/addresses.h"

#include "run/steps/registers.h"
#include "state/words.h"

#include <glib/gi18n-lib.h>

typedef struct {
    const char *name;
    uint64_t value;
    unsigned factor;
    unsigned field;
} Term;

static void add_side(PrismFormula *formula, const Term *terms, unsigned count, bool has_values, int64_t displacement)
{
    for (unsigned i = 0; i < count; i++) {
        g_autofree char *value = prism_words_number(terms[i].value, 8, PRISM_RADIX_HEX);
        g_autofree char *factor = terms[i].factor > 1 ? g_strdup_printf("×%u", terms[i].factor) : g_strdup("");
        prism_formula_add(formula, PRISM_ANY, "%s", i ? " + " : "");
        prism_formula_add(formula, terms[i].field, "%s%s", has_values ? value : terms[i].name, factor);
    }
    unsigned long long size = displacement < 0 ? -(uint64_t)displacement : (uint64_t)displacement;
    if (displacement) {
        prism_formula_add(formula, PRISM_ANY, displacement < 0 ? " − " : " + ");
        prism_formula_add(formula, PRISM_FIELD_DISP, size < 256 ? "%llu" : "0x%llx", size);
    }
    prism_formula_add(formula, PRISM_ANY, " = ");
}

static void add_operand(GPtrArray *formulas, const PrismMoment *moment, unsigned operand)
{
    const PrismAct *act = moment->act;
    const PrismOperand *memory = &act->instruction.operands[operand];
    bool is_lea = act->instruction.mnemonic == PRISM_LEA;
    uint64_t offset = prism_moment_offset(moment, operand);
    uint64_t base = is_lea ? 0 : prism_moment_address(moment, operand) - offset;
    unsigned scale = moment->history->word == 2 ? 16 : 1;
    Term terms[4];
    unsigned count = 0;
    if (base)
        terms[count++] = (Term){prism_registers[prism_segment_in_force(&act->instruction, memory)].name, base / scale,
                                scale, PRISM_ANY};
    unsigned first_register = count;
    PrismRole role = act->encoding.form->slots[operand].role;
    unsigned field = role != PRISM_ROLE_RM                   ? PRISM_ANY
                     : prism_act_field(act, PRISM_FIELD_SIB) ? PRISM_FIELD_SIB
                                                             : PRISM_FIELD_MODRM;
    const unsigned parts[] = {memory->reg, role == PRISM_ROLE_TABLE ? PRISM_AL : memory->index};
    for (unsigned i = 0; i < G_N_ELEMENTS(parts); i++) {
        const PrismRegisterInfo *info = &prism_registers[parts[i]];
        if (info->group == PRISM_CLASS_POINTER)
            terms[count++] = (Term){info->name, prism_moment_next_pc(moment), 1, field};
        else if (info->group == PRISM_CLASS_GENERAL)
            terms[count++] =
                (Term){info->name, prism_cpu_register(&moment->before, parts[i]), i ? MAX(memory->scale, 1) : 1, field};
    }
    uint64_t rest = offset;
    for (unsigned i = first_register; i < count; i++)
        rest -= terms[i].value * terms[i].factor;
    int64_t displacement =
        count == first_register ? (int64_t)rest : prism_signed_bytes(rest, act->encoding.address_size);

    unsigned long long address = base + offset;
    PrismFormula *formula = prism_formula_begin(formulas);
    formula->is_address = true;
    if (count)
        add_side(formula, terms, count, false, displacement);
    if (count && (count > 1 || displacement || terms[0].factor > 1))
        add_side(formula, terms, count, true, displacement);
    prism_formula_add(formula, count ? PRISM_ANY : PRISM_FIELD_DISP, "0x%llx", address);
    g_autofree char *place = is_lea ? NULL : prism_words_place(moment->history, moment->step - 1, address);
    formula->remark = place ? g_strdup_printf(_("the address: %s"), place) : g_strdup(_("the address"));
}

void addresses_add_operands(GPtrArray *formulas, const PrismMoment *moment)
{
    const PrismAct *act = moment->act;
    if (act->encoding.form->vector_index || act->instruction.mnemonic == PRISM_NOP)
        return;
    for (unsigned i = 0; i < act->instruction.operand_count; i++) {
        if (act->instruction.operands[i].kind == PRISM_OPERAND_MEMORY)
            add_operand(formulas, moment, i);
    }
}

void addresses_add_target(GPtrArray *formulas, const PrismMoment *moment)
{
    const PrismHistory *history = moment->history;
    const PrismOperand *target = &moment->act->instruction.operands[0];
    unsigned long long pc = moment->after.pc;
    unsigned long long next = prism_moment_next_pc(moment);
    bool is_target = target->kind == PRISM_OPERAND_TARGET && prism_low_bytes(target->value, history->word) == pc;
    PrismFormula *formula = prism_formula_begin(formulas);
    prism_formula_add(formula, PRISM_ANY, "%s ← ", prism_run_pointer_name(history->result));
    if (is_target && !history->is_y86) {
        int64_t distance = prism_signed_bytes(pc - next, history->word);
        prism_formula_add(formula, PRISM_ANY, "0x%llx %s ", next, distance < 0 ? "−" : "+");
        prism_formula_add(formula, PRISM_FIELD_REL, "0x%02llx", (unsigned long long)ABS(distance));
        prism_formula_add(formula, PRISM_ANY, " = ");
    }
    prism_formula_add(formula, is_target && history->is_y86 ? PRISM_FIELD_REL : PRISM_ANY, "0x%llx", pc);

    g_autofree char *line = prism_words_line_at(history, prism_trace_next_address(history->trace, moment->step));
    const char *how = is_target && !history->is_y86 ? _("the end of this instruction plus its distance")
                      : pc == next && moment->act->meaning->flow == PRISM_FLOW_BRANCH ? _("the next instruction")
                                                                                      : NULL;
    formula->remark = how && line ? g_strdup_printf("%s: %s", how, line) : g_strdup(how ? how : line);
}
