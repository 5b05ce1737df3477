/* What the files that choose a wording share. Private to this folder. */
#pragma once

#include "text/printing/wording.h"

typedef struct {
    const PrismInstruction *instruction;
    const PrismPrintOptions *options;
    PrismWording *wording;
    PrismMnemonic mnemonic;
    const PrismOperand *memory; /* the first, or NULL */
    unsigned target_size;       /* the width asked of a branch distance, or 0 */
} Choice;

static inline void use_name(Choice *choice, PrismMnemonic mnemonic)
{
    choice->wording->name = prism_mnemonics[mnemonic].name;
}

static inline void use_size_letter(Choice *choice)
{
    PrismWording *wording = choice->wording;
    unsigned size = wording->operand_size;
    if (size != 2 && size != 4 && size != 8)
        return;
    if (choice->options->syntax == PRISM_SYNTAX_ATT)
        wording->suffix[0] = prism_att_suffix(choice->mnemonic, size);
    else
        wording->suffix[0] = "wdq"[size / 4];
    wording->operand_size = 0;
}

/* The size of a far pointer's offset. */
static inline unsigned far_offset_size(const Choice *choice)
{
    if (choice->memory->size)
        return choice->memory->size - 2;
    unsigned asked = choice->instruction->operand_size;
    return asked ? asked : prism_default_operand_size(choice->options->mode);
}

void prism_word_att(Choice *choice);
