/* Capstone's lists have faults. Those in common instructions are put right, and the rest are not passed on. */
#include "explain/effects.h"

#include "explain/scene.h"

#define STATUS_FLAGS "CF, PF, AF, ZF, SF, OF"

static bool is_string(const PrismForm *form)
{
    return form->flags & (PRISM_FORM_REP | PRISM_FORM_REPE);
}

static bool is_trusted(const PrismExplanation *explanation)
{
    const PrismForm *form = explanation->encoding.form;
    /* Capstone 5 reads more of these than 4 does, but gets wrong what they write. */
    if (CS_API_MAJOR >= 5 &&
        (form->space == PRISM_SPACE_EVEX ||
         mnemonic_is_one_of(
             explanation->instruction.mnemonic,
             "kortestd kortestq vcvtpd2ps vpermil2pd vpermil2ps pcmpestrm pcmpistrm test tpause umwait vbroadcasti128 "
             "vpcmpestrm vpcmpistrm wrssd wrssq wrussd wrussq")))
        return false;
    bool is_x87 = form->map == PRISM_MAP_ONE_BYTE && form->opcode >> 3 == 0xd8 >> 3;
    return !is_x87 && !explanation->instruction.mask && !form->vector_index && form->space != PRISM_SPACE_XOP &&
           !mnemonic_is_one_of(explanation->instruction.mnemonic,
                               "fwait getsec ins int1 invept invvpid iret lcall montmul nop outs prefetchw sysenter "
                               "sysexit sysret vmclear vmptrld vmptrst vmread vmwrite vmxon vzeroall vzeroupper "
                               "xcryptcbc xcryptcfb xcryptctr xcryptecb xcryptofb xsha1 xsha256 xstore");
}

static char *list_registers(csh handle, const uint16_t *registers, unsigned count)
{
    GString *list = g_string_new(NULL);
    for (unsigned i = 0; i < count; i++) {
        if (registers[i] != X86_REG_EFLAGS)
            g_string_append_printf(list, "%s%s", list->len ? ", " : "", cs_reg_name(handle, registers[i]));
    }
    return g_string_free(list, FALSE);
}

static char *list_flags(uint64_t flags, bool written)
{
#define FLAG(name, undefined)                                                                                          \
    {                                                                                                                  \
#name, X86_EFLAGS_TEST_##name,                                                                                 \
            X86_EFLAGS_MODIFY_##name | X86_EFLAGS_RESET_##name | X86_EFLAGS_SET_##name | (undefined)                   \
    }
    static const struct {
        const char *name;
        uint64_t read, written;
    } masks[] = {
        FLAG(CF, X86_EFLAGS_UNDEFINED_CF),
        FLAG(PF, X86_EFLAGS_UNDEFINED_PF),
        FLAG(AF, X86_EFLAGS_UNDEFINED_AF),
        FLAG(ZF, X86_EFLAGS_UNDEFINED_ZF),
        FLAG(SF, X86_EFLAGS_UNDEFINED_SF),
        FLAG(IF, 0),
        FLAG(DF, 0),
        FLAG(OF, X86_EFLAGS_UNDEFINED_OF),
    };
#undef FLAG
    GString *list = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(masks); i++) {
        if (flags & (written ? masks[i].written : masks[i].read))
            g_string_append_printf(list, "%s%s", list->len ? ", " : "", masks[i].name);
    }
    return g_string_free(list, FALSE);
}

static void replace(char **list, const char *right)
{
    if (right) {
        g_free(*list);
        *list = g_strdup(right);
    }
}

static void correct_flags(const PrismExplanation *explanation, PrismOpinion *opinion)
{
    static const struct {
        const char *names;
        const char *read, *written; /* NULL where Capstone is right */
    } corrections[] = {
        {"adc sbb adcx cmc rcl rcr", "CF"},
        {"adox", "OF"},
        {"lahf", "CF, PF, AF, ZF, SF"},
        {"pushf", "CF, PF, AF, ZF, SF, IF, DF, OF"},
        {"movss movsd cmpps cmppd cmpss cmpsd", "", ""},
        {"bextr lzcnt kortestb kortestw ptest vptest vtestps vtestpd vcomiss vcomisd vucomiss vucomisd pcmpestri "
         "pcmpestrm pcmpistri pcmpistrm vpcmpestri vpcmpestrm vpcmpistri vpcmpistrm",
         NULL, STATUS_FLAGS},
    };
    const PrismInstruction *instruction = &explanation->instruction;
    if (is_string(explanation->encoding.form)) {
        bool tests_result = instruction->prefixes && explanation->encoding.form->flags & PRISM_FORM_REPE;
        replace(&opinion->flags_read, tests_result ? "ZF, DF" : "DF");
        return;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(corrections); i++) {
        if (mnemonic_is_one_of(instruction->mnemonic, corrections[i].names)) {
            replace(&opinion->flags_read, corrections[i].read);
            replace(&opinion->flags_written, corrections[i].written);
        }
    }
}

static void append_register(GString *list, unsigned reg)
{
    g_string_append_printf(list, "%s%s", list->len ? ", " : "", register_name(reg));
}

/* The pointers and the counter are both read and written; of the accumulator, only lods writes it. */
static void correct_string(const PrismExplanation *explanation, PrismOpinion *opinion)
{
    const PrismInstruction *instruction = &explanation->instruction;
    g_autoptr(GString) read = g_string_new(NULL);
    g_autoptr(GString) written = g_string_new(NULL);
    for (const PrismOperand *operand = instruction->operands; operand < instruction->operands + 2; operand++) {
        bool is_pointer = operand->kind == PRISM_OPERAND_MEMORY;
        if (is_pointer || instruction->mnemonic != PRISM_LODS)
            append_register(read, operand->reg);
        if (is_pointer || instruction->mnemonic == PRISM_LODS)
            append_register(written, operand->reg);
    }
    if (instruction->prefixes) {
        append_register(read, prism_general_register(explanation->encoding.address_size, 1));
        append_register(written, prism_general_register(explanation->encoding.address_size, 1));
    }
    replace(&opinion->registers_read, read->str);
    replace(&opinion->registers_written, written->str);
}

static void correct_registers(const PrismExplanation *explanation, PrismOpinion *opinion)
{
    const PrismOperand *destination = &explanation->instruction.operands[0];
    g_autoptr(GString) written = g_string_new(NULL);
    switch (explanation->instruction.mnemonic) {
    case PRISM_TEST: break;
    case PRISM_CWD: append_register(written, PRISM_DX); break;
    case PRISM_CDQ: append_register(written, PRISM_EDX); break;
    case PRISM_CQO: append_register(written, PRISM_RDX); break;
    case PRISM_SYSCALL:
        append_register(written, explanation->mode == PRISM_MODE_64 ? PRISM_RCX : PRISM_ECX);
        if (explanation->mode == PRISM_MODE_64)
            append_register(written, PRISM_R11);
        break;
    case PRISM_CMPXCHG: {
        PrismRegister accumulator = prism_general_register(explanation->encoding.form->operand_size, 0);
        if (destination->kind == PRISM_OPERAND_REGISTER && destination->reg != accumulator)
            append_register(written, destination->reg);
        append_register(written, accumulator);
        break;
    }
    default: return;
    }
    replace(&opinion->registers_written, written->str);
}

void list_effects(const PrismExplanation *explanation, csh handle, const cs_insn *theirs, PrismOpinion *opinion)
{
    cs_regs read, written;
    uint8_t read_count = 0, written_count = 0;
    bool is_known = theirs && is_trusted(explanation);
    uint64_t flags = is_known ? theirs->detail->x86.eflags : 0;
    if (is_known)
        cs_regs_access(handle, theirs, read, &read_count, written, &written_count);
    opinion->registers_read = list_registers(handle, read, read_count);
    opinion->registers_written = list_registers(handle, written, written_count);
    opinion->flags_read = list_flags(flags, false);
    opinion->flags_written = list_flags(flags, true);
    if (!is_known)
        return;
    correct_flags(explanation, opinion);
    if (is_string(explanation->encoding.form))
        correct_string(explanation, opinion);
    else
        correct_registers(explanation, opinion);
}
