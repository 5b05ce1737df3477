/* AT&T's names and suffixes for an instruction that is to be printed. */
#include "text/printing/choice.h"

static unsigned operand_width(const PrismOperand *operand)
{
    return operand->kind == PRISM_OPERAND_REGISTER ? prism_registers[operand->reg].size : operand->size;
}

static bool slot_takes(const PrismSlot *slot, const PrismOperand *operand)
{
    if (operand->kind == PRISM_OPERAND_MEMORY)
        return slot->flags & PRISM_SLOT_MEMORY;
    if (operand->kind != PRISM_OPERAND_REGISTER)
        return !slot->reg && !(slot->flags & PRISM_SLOT_MEMORY);
    const PrismRegisterInfo *wanted = &prism_registers[slot->reg];
    const PrismRegisterInfo *given = &prism_registers[operand->reg];
    return wanted->group == given->group && wanted->size == given->size;
}

/* Whether the other operands would also fit a form with memory of another size. */
static bool memory_needs_suffix(const Choice *choice)
{
    const PrismInstruction *instruction = choice->instruction;
    PrismMode mode = choice->options->mode;
    if (!choice->memory->size || choice->memory->broadcast ||
        prism_is_usual_stack_size(choice->mnemonic, choice->memory->size, mode))
        return false;
    for (const PrismForm *form = prism_first_form(choice->mnemonic); form < prism_forms_end(choice->mnemonic); form++) {
        unsigned size = form->slots[choice->memory - instruction->operands].size;
        bool fits = form->operand_count == instruction->operand_count && size && size != choice->memory->size;
        for (unsigned i = 0; fits && i < form->operand_count; i++)
            fits = slot_takes(&form->slots[i], &instruction->operands[i]);
        if (fits)
            return true;
    }
    return false;
}

/* movzx eax, byte [rbx] is movzbl. */
static bool word_att_extension(Choice *choice)
{
    PrismWording *wording = choice->wording;
    const PrismOperand *operands = choice->instruction->operands;
    unsigned to = operand_width(&operands[0]);
    unsigned from = choice->mnemonic == PRISM_MOVSXD && !operand_width(&operands[1]) ? 4 : operand_width(&operands[1]);
    bool is_signed = choice->mnemonic != PRISM_MOVZX;
    bool has_name = choice->mnemonic == PRISM_MOVSXD ? from == 4 && to == 8 : from == 1 || from == 2;
    if (!has_name || to < 2 || to > 8) {
        use_name(choice, from == 4 && is_signed ? PRISM_MOVSXD : choice->mnemonic);
        return choice->mnemonic == PRISM_MOVSXD || from == 4;
    }
    wording->suffix[0] = prism_att_suffix(choice->mnemonic, from);
    if (from != to) {
        wording->name = is_signed ? "movs" : "movz";
        wording->suffix[1] = prism_att_suffix(choice->mnemonic, to);
    }
    wording->suffix_sizes_memory = true;
    return true;
}

static void word_att_name(Choice *choice)
{
    const PrismInstruction *instruction = choice->instruction;
    PrismWording *wording = choice->wording;
    unsigned size;
    PrismMnemonic plain =
        instruction->operand_count ? PRISM_NO_MNEMONIC : prism_plain_string_mnemonic(choice->mnemonic, &size);
    if (plain) {
        use_name(choice, plain);
        wording->suffix[0] = prism_att_suffix(plain, size);
        wording->operand_size = 0;
    } else if (prism_is_x87(choice->mnemonic)) {
        use_name(choice, prism_att_x87_name(choice->mnemonic, instruction->operand_count, instruction->operands));
    }
    for (size_t i = 0; i < G_N_ELEMENTS(prism_att_names); i++)
        if (prism_att_names[i].mnemonic == choice->mnemonic)
            wording->name = prism_att_names[i].name;
}

void prism_word_att(Choice *choice)
{
    PrismWording *wording = choice->wording;
    PrismMnemonic mnemonic = choice->mnemonic;
    word_att_name(choice);
    if ((mnemonic == PRISM_MOVZX || mnemonic == PRISM_MOVSX || mnemonic == PRISM_MOVSXD) && word_att_extension(choice))
        return;

    if (choice->memory && prism_is_far_branch(mnemonic)) {
        unsigned size = far_offset_size(choice);
        wording->operand_size = size == prism_default_operand_size(choice->options->mode) ? 0 : size;
    } else if (choice->memory && memory_needs_suffix(choice)) {
        wording->suffix[0] = prism_att_suffix(mnemonic, choice->memory->size);
        wording->suffix_sizes_memory = true;
        if (wording->operand_size == choice->memory->size)
            wording->operand_size = 0;
        if (wording->suffix[0] == 'q' && prism_is_x87(mnemonic))
            wording->suffix[0] = wording->suffix[1] = 'l';
        return;
    }
    if (wording->operand_size && prism_takes_size_letter(mnemonic))
        use_size_letter(choice);
}
