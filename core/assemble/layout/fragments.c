/* GNU as keeps a section in fragments, each ended by something whose size it settles last: a jump or an alignment.
 * While it reads, it knows the distance between two labels only if they are in one fragment. */
#include "assemble/assembly.h"

#include "isa/form.h"

void fragments_end(Section *section)
{
    g_array_append_val(section->fragment_ends, section->pieces->len);
}

bool fragments_end_at(const PrismInstruction *instruction)
{
    const PrismMnemonicInfo *info = &prism_mnemonics[instruction->mnemonic];
    if (instruction->operands[0].kind != PRISM_OPERAND_TARGET)
        return false;
    bool has_short = false, has_near = false;
    for (unsigned i = 0; i < info->form_count; i++) {
        const PrismForm *form = &prism_forms[info->first_form + i];
        has_short |= form->slots[0].role == PRISM_ROLE_RELATIVE && form->immediate_size == 1;
        has_near |= form->slots[0].role == PRISM_ROLE_RELATIVE && form->immediate_size > 1;
    }
    return has_short && has_near;
}

uint64_t fragments_tag(const Section *section, Mark mark)
{
    unsigned low = 0, high = section->fragment_ends->len;
    while (low < high) {
        unsigned middle = (low + high) / 2;
        if (g_array_index(section->fragment_ends, unsigned, middle) <= mark.piece)
            low = middle + 1;
        else
            high = middle;
    }
    return ((uintptr_t)section ^ (uint64_t)low << 32) * UINT64_C(0x9e3779b97f4a7c15) | 1;
}
