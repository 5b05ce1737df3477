#include "codec/encode.h"
#include "text/printing/choice.h"

static bool is_string_instruction(PrismMnemonic mnemonic)
{
    return prism_first_form(mnemonic)->flags & (PRISM_FORM_REP | PRISM_FORM_REPE) ||
           prism_canonical(mnemonic) == PRISM_XLAT;
}

/* The memory of these has one size only, and NASM refuses the word for it or has none. */
static bool nasm_omits_size(PrismMnemonic mnemonic)
{
    static const bool omits[PRISM_MNEMONIC_COUNT] = {
        [PRISM_LDS] = true,       [PRISM_LES] = true,        [PRISM_LFS] = true,      [PRISM_LGS] = true,
        [PRISM_LSS] = true,       [PRISM_BOUND] = true,      [PRISM_PREFETCH] = true, [PRISM_PREFETCHW] = true,
        [PRISM_CLFLUSH] = true,   [PRISM_CLFLUSHOPT] = true, [PRISM_CLWB] = true,     [PRISM_CLDEMOTE] = true,
        [PRISM_INVLPG] = true,    [PRISM_VMXON] = true,      [PRISM_VMCLEAR] = true,  [PRISM_VMPTRLD] = true,
        [PRISM_VMPTRST] = true,   [PRISM_PSUBQ] = true,      [PRISM_PMULUDQ] = true,  [PRISM_PUNPCKLBW] = true,
        [PRISM_PUNPCKLWD] = true, [PRISM_PUNPCKLDQ] = true,  [PRISM_PSHUFW] = true,   [PRISM_PSHUFD] = true,
        [PRISM_PSHUFLW] = true,   [PRISM_PSHUFHW] = true,    [PRISM_PALIGNR] = true,  [PRISM_PBLENDVB] = true,
        [PRISM_CMPSD] = true,
    };
    return omits[mnemonic];
}

/* NASM has only movsb and its kin, with prefixes for what operands would say. */
static void drop_string_operands(Choice *choice)
{
    const PrismInstruction *instruction = choice->instruction;
    PrismEncoding encoding;
    if (prism_encode(instruction, choice->options->mode, 0, &encoding) != PRISM_OK)
        return;
    PrismMnemonic sized =
        prism_sized_string_mnemonic(prism_canonical(choice->mnemonic), MAX(encoding.form->operand_size, 1));
    if (!sized)
        return;

    PrismWording *wording = choice->wording;
    use_name(choice, sized);
    wording->operand_count = wording->operand_size = 0;
    if (8 * encoding.address_size != choice->options->mode)
        wording->address_size = encoding.address_size;
    for (unsigned i = 0; i < instruction->operand_count; i++) {
        const PrismOperand *operand = &instruction->operands[i];
        bool can_override = encoding.form->slots[i].role != PRISM_ROLE_DESTINATION;
        if (operand->kind == PRISM_OPERAND_MEMORY && can_override && operand->segment && operand->segment != PRISM_DS)
            wording->segment = operand->segment;
    }
}

static void word_nasm_operand_size(Choice *choice)
{
    PrismWording *wording = choice->wording;
    const PrismOperand *first = &choice->instruction->operands[0];
    switch (prism_canonical(choice->mnemonic)) {
    case PRISM_PUSHF:
    case PRISM_POPF:
    case PRISM_PUSHA:
    case PRISM_POPA:
    case PRISM_IRET:
    case PRISM_RETF: use_size_letter(choice); break;
    case PRISM_PUSH:
    case PRISM_LJMP:
    case PRISM_LCALL:
        if ((first->kind == PRISM_OPERAND_IMMEDIATE || first->kind == PRISM_OPERAND_SELECTOR) &&
            !wording->immediate_size) {
            wording->value_size = wording->operand_size;
            wording->operand_size = 0;
        }
        break;
    default: break;
    }
}

static void word_nasm_width(Choice *choice)
{
    PrismWording *wording = choice->wording;
    unsigned size = choice->target_size;
    if (size) {
        wording->distance = size == 1 ? "short " : "near ";
        if (size > 1 && size != prism_default_operand_size(choice->options->mode))
            wording->value_size = size;
    } else if (wording->immediate_size && !prism_is_far_branch(choice->mnemonic)) {
        wording->value_size = wording->immediate_size;
        wording->is_strict = true;
        wording->immediate_size = 0;
    }
}

static void word_nasm(Choice *choice)
{
    PrismWording *wording = choice->wording;
    const PrismOperand *memory = choice->memory;
    word_nasm_width(choice);
    if (prism_is_far_branch(choice->mnemonic)) {
        use_name(choice, choice->mnemonic == PRISM_LJMP ? PRISM_JMP : PRISM_CALL);
        if (memory) {
            wording->distance = "far ";
            wording->memory_size = far_offset_size(choice);
            wording->operand_size = 0;
        }
    }
    if (wording->operand_size)
        word_nasm_operand_size(choice);
    if (choice->mnemonic == PRISM_MOVABS && choice->options->syntax == PRISM_SYNTAX_NASM) {
        use_name(choice, PRISM_MOV);
        wording->bracket_size = wording->value_size = 8;
        wording->is_strict = true;
    }
    if (!memory)
        return;

    if (wording->displacement_size && prism_registers[memory->reg].group == PRISM_CLASS_GENERAL) {
        wording->bracket_size = wording->displacement_size;
        wording->displacement_size = 0;
    }
    if (nasm_omits_size(choice->mnemonic))
        wording->memory_size = 0;
    if (is_string_instruction(choice->mnemonic) && !choice->options->string_operands)
        drop_string_operands(choice);
}

/* GNU as chooses a near branch by {disp16} or {disp32}, whichever is the mode's, and the other width by a prefix. */
static void word_gnu_target(Choice *choice)
{
    PrismWording *wording = choice->wording;
    unsigned size = choice->target_size;
    if (size == 1 && choice->options->syntax != PRISM_SYNTAX_ATT) {
        wording->distance = "short ";
        return;
    }
    wording->displacement_size = size == 1 ? 1 : prism_default_operand_size(choice->options->mode);
    if (size == 1 || size == prism_default_operand_size(choice->options->mode))
        return;
    if (choice->mnemonic == PRISM_XBEGIN || choice->mnemonic == PRISM_CALL)
        wording->displacement_size = 0;
    if (choice->mnemonic == PRISM_CALL)
        wording->operand_size = size;
    else
        wording->data_words++;
}

/* GNU as will not guess whether these return to 32- or 64-bit code. */
static bool gnu_wants_return_size(PrismMnemonic mnemonic)
{
    return mnemonic == PRISM_SYSRET || mnemonic == PRISM_SYSEXIT || mnemonic == PRISM_IRET || mnemonic == PRISM_RETF;
}

static void word_masm(Choice *choice)
{
    PrismWording *wording = choice->wording;
    PrismMode mode = choice->options->mode;
    if (prism_is_far_branch(choice->mnemonic)) {
        if (choice->memory) {
            wording->memory_size = far_offset_size(choice) + 2;
            wording->operand_size = 0;
        }
        /* In 32-bit mode, `jmp dword ptr` is near. */
        if (wording->memory_size == 4 && mode == PRISM_MODE_32) {
            wording->operand_size = 2;
            wording->memory_size = 0;
        } else {
            use_name(choice, choice->mnemonic == PRISM_LJMP ? PRISM_JMP : PRISM_CALL);
        }
    } else if (wording->memory_size == 4 && mode != PRISM_MODE_32 &&
               prism_far_branch(choice->mnemonic) != choice->mnemonic) {
        wording->operand_size = 4; /* elsewhere `dword ptr` would be far */
        wording->memory_size = 0;
    }
    if (wording->operand_size && prism_takes_size_letter(choice->mnemonic))
        use_size_letter(choice);
}

/* Only MASM's `bcst` can leave the number of elements unsaid. */
static void count_broadcast(Choice *choice)
{
    PrismEncoding encoding;
    if (prism_syntax_is_masm(choice->options->syntax) && choice->memory->size)
        return;
    if (prism_encode(choice->instruction, choice->options->mode, choice->options->address, &encoding) == PRISM_OK)
        choice->wording->broadcast =
            encoding.form->slots[choice->memory - choice->instruction->operands].size / encoding.form->broadcast;
}

static void name_predicate(Choice *choice)
{
    PrismWording *wording = choice->wording;
    unsigned last = wording->operand_count - 1;
    const PrismOperand *predicate = &choice->instruction->operands[last];
    bool is_unknown_to_nasm =
        choice->options->syntax == PRISM_SYNTAX_NASM && prism_first_form(choice->mnemonic)->space == PRISM_SPACE_XOP;
    /* GNU as has no such names for vcmpbf16, though LLVM writes them. */
    if (predicate->kind == PRISM_OPERAND_IMMEDIATE && !is_unknown_to_nasm && choice->mnemonic != PRISM_VCMPBF16 &&
        !predicate->size && !choice->options->values[last] &&
        prism_predicate_name(choice->mnemonic, predicate->value, wording->room)) {
        wording->name = wording->room;
        wording->name_has_predicate = true;
        wording->operand_count--;
    }
}

/* A near branch's operand size is the width of its distance. */
static void survey_target(Choice *choice, const PrismOperand *target)
{
    unsigned size = choice->wording->operand_size;
    choice->target_size = target->size;
    if ((size == 2 || size == 4) && target->size != 1) {
        choice->target_size = size;
        choice->wording->operand_size = 0;
    }
}

static void survey_operands(Choice *choice)
{
    const PrismInstruction *instruction = choice->instruction;
    PrismWording *wording = choice->wording;
    for (unsigned i = instruction->operand_count; i-- > 0;) {
        const PrismOperand *operand = &instruction->operands[i];
        if (operand->kind == PRISM_OPERAND_MEMORY)
            choice->memory = operand;
        else if (operand->kind == PRISM_OPERAND_IMMEDIATE)
            wording->immediate_size = operand->size;
        else if (operand->kind == PRISM_OPERAND_TARGET)
            survey_target(choice, operand);
    }
    if (choice->memory) {
        /* With no base to show it, GNU as and NASM must be told that a vector index makes the address 32-bit. */
        if (choice->options->mode == PRISM_MODE_16 && !choice->memory->reg && choice->memory->index >= PRISM_XMM0 &&
            choice->memory->index <= PRISM_ZMM31)
            wording->address_size = 4;
        wording->memory_size = choice->memory->size;
        wording->broadcast = choice->memory->broadcast;
        if (wording->broadcast == PRISM_BROADCAST_ANY)
            count_broadcast(choice);
    }
}

void prism_choose_wording(const PrismInstruction *instruction, const PrismPrintOptions *options, PrismWording *wording)
{
    Choice choice = {instruction, options, wording, instruction->mnemonic};
    *wording = (PrismWording){
        .name = prism_mnemonics[instruction->mnemonic].name,
        .operand_count = instruction->operand_count,
        .operand_size = instruction->operand_size,
        .address_size = instruction->address_size,
        .segment = instruction->segment,
        .data_words = MIN(instruction->hints.idle_66, PRISM_MAX_LENGTH),
        .displacement_size = instruction->hints.displacement_size,
    };
    survey_operands(&choice);
    if (instruction->operand_count >= 3)
        name_predicate(&choice);

    PrismMnemonic sized = PRISM_NO_MNEMONIC;
    if (instruction->operand_count == 0 && instruction->operand_size)
        sized = prism_sized_string_mnemonic(choice.mnemonic, instruction->operand_size);
    if (sized) {
        choice.mnemonic = sized;
        use_name(&choice, sized);
        wording->operand_size = 0;
    }

    if (prism_prints_as_nasm(options->syntax)) {
        word_nasm(&choice);
        return;
    }
    if (choice.target_size)
        word_gnu_target(&choice);
    if (options->mode == PRISM_MODE_64 && !wording->operand_size && gnu_wants_return_size(choice.mnemonic))
        wording->operand_size = 4;
    if (options->syntax == PRISM_SYNTAX_ATT)
        prism_word_att(&choice);
    else
        word_masm(&choice);
}
