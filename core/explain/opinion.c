#include "explain/opinion.h"

#include "codec/decode.h"
#include "codec/encode.h"
#include "codec/spell.h"
#include "explain/scene.h"
#include "text/parser.h"

#include <capstone/capstone.h>

typedef struct {
    const PrismExplanation *explanation;
    PrismInstruction ours;
    PrismEncoding encoding;
    csh handle;
    const cs_insn *theirs;
} Comparison;

/* Whether Capstone's text, put through our parser and encoder, comes back as our instruction. */
static bool text_means_the_same(const Comparison *comparison, const char *text)
{
    PrismMode mode = comparison->explanation->mode;
    uint64_t address = comparison->explanation->address;
    PrismInstruction parsed, decoded;
    PrismEncoding encoded, encoding;
    if (!prism_parse_text(text, PRISM_SYNTAX_MASM, mode, address, &parsed, NULL, NULL) ||
        prism_encode(&parsed, mode, address, &encoded) != PRISM_OK ||
        prism_decode(encoded.bytes, encoded.length, mode, address, &decoded, &encoding) != PRISM_OK)
        return false;
    encoding.length = comparison->encoding.length; /* its rip-relative displacement counts from the same end */
    return prism_same_meaning(&comparison->ours, &comparison->encoding, &decoded, &encoding);
}

static unsigned register_of(const Comparison *comparison, unsigned theirs)
{
    const char *name = theirs == X86_REG_INVALID ? "" : cs_reg_name(comparison->handle, theirs);
    if (g_str_has_prefix(name, "st("))
        return PRISM_ST0 + (name[3] - '0');
    unsigned reg = prism_register_find(name, strlen(name));
    return prism_registers[reg].group == PRISM_CLASS_NO_INDEX ? PRISM_NO_REGISTER : reg;
}

static bool equal_in(uint64_t a, uint64_t b, unsigned size)
{
    return ((a ^ b) & UINT64_MAX >> (64 - 8 * CLAMP(size, 1, 8))) == 0;
}

static bool operands_match(const Comparison *comparison, unsigned index, const cs_x86_op *theirs)
{
    const PrismOperand *ours = &comparison->ours.operands[index];
    const PrismForm *form = comparison->encoding.form;
    switch (ours->kind) {
    case PRISM_OPERAND_REGISTER: {
        if (theirs->type != X86_OP_REG)
            return false;
        const PrismRegisterInfo *a = &prism_registers[ours->reg],
                                *b = &prism_registers[register_of(comparison, theirs->reg)];
        /* Where only part of a register counts, disassemblers differ on the width that they name. */
        bool any_width = form->slots[index].flags & PRISM_SLOT_ALSO_64 || a->size != form->operand_size ||
                         form->slots[0].reg == PRISM_ES || form->slots[1].reg == PRISM_ES;
        return a == b ||
               (any_width && a->group == PRISM_CLASS_GENERAL && b->group == a->group && a->number == b->number);
    }
    case PRISM_OPERAND_MEMORY:
        return theirs->type == X86_OP_MEM && register_of(comparison, theirs->mem.base) == ours->reg &&
               register_of(comparison, theirs->mem.index) == ours->index &&
               (!ours->index || theirs->mem.scale == ours->scale) &&
               equal_in(theirs->mem.disp, ours->value, comparison->encoding.address_size);
    case PRISM_OPERAND_TARGET:
        return theirs->type == X86_OP_IMM && equal_in(theirs->imm, ours->value, MAX(form->slots[index].size, 2));
    default: return theirs->type == X86_OP_IMM && equal_in(theirs->imm, ours->value, form->slots[index].size);
    }
}

static bool names_match(const Comparison *comparison)
{
    static const struct {
        const char *theirs;
        const char *ours;
    } spellings[] = {
        {"pushal", "pusha"},       {"popal", "popa"},           {"fcompi", "fcomip"}, {"fucompi", "fucomip"},
        {"movabs", "mov"},         {"mov", "movabs"},           {"call", "lcall"},    {"jmp", "ljmp"},
        {"movd", "movq"},          {"retfq", "retf"},           {"wait", "fwait"},    {"fsetpm", "fnsetpm"},
        {"feni8087_nop", "fneni"}, {"fdisi8087_nop", "fndisi"}, {"fstpnce", "fstp"},  {"ud2b", "ud1"},
    };
    const char *name = strrchr(comparison->theirs->mnemonic, ' ');
    name = name ? name + 1 : comparison->theirs->mnemonic;
    const char *ours = prism_mnemonics[comparison->ours.mnemonic].name;
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        if (g_str_equal(name, spellings[i].theirs) && g_str_equal(ours, spellings[i].ours))
            return true;
    }
    size_t length = strlen(ours);
    bool has_size_letter = g_str_has_prefix(name, ours) && strlen(name) == length + 1 && strchr("bwdq", name[length]) &&
                           comparison->encoding.form->operand_size;
    return has_size_letter ||
           prism_mnemonics[prism_mnemonic_find(name, strlen(name))].canonical == comparison->ours.mnemonic;
}

/* For texts that we cannot assemble. Size words, and operands that the opcode implies, are a matter of spelling. */
static bool parts_match(const Comparison *comparison)
{
    const cs_x86 *x86 = &comparison->theirs->detail->x86;
    const PrismOperand *ours = comparison->ours.operands;
    if (comparison->theirs->id == X86_INS_NOP && comparison->ours.mnemonic == PRISM_XCHG)
        return ours[0].kind == ours[1].kind && ours[0].reg == ours[1].reg;
    unsigned next = 0;
    for (unsigned i = 0; i < comparison->ours.operand_count; i++) {
        PrismRole role = comparison->encoding.form->slots[i].role;
        if (role == PRISM_ROLE_FIXED || role == PRISM_ROLE_CONSTANT || role >= PRISM_ROLE_SOURCE)
            continue;
        while (next < x86->op_count && !operands_match(comparison, i, &x86->operands[next]))
            next++;
        if (next++ >= x86->op_count)
            return false;
    }
    return names_match(comparison);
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

static void list_effects(const Comparison *comparison, PrismOpinion *opinion)
{
    cs_regs read, written;
    uint8_t read_count = 0, written_count = 0;
    uint64_t flags = 0;
    if (opinion->agreement == PRISM_OPINION_AGREES && comparison->theirs) {
        cs_regs_access(comparison->handle, comparison->theirs, read, &read_count, written, &written_count);
        /* For x87 instructions the same member holds the x87's own flags. */
        const PrismForm *form = comparison->encoding.form;
        bool is_x87 = form->map == PRISM_MAP_ONE_BYTE && (form->opcode >> 3 == 0xd8 >> 3 || form->opcode == 0x9b);
        flags = is_x87 ? 0 : comparison->theirs->detail->x86.eflags;
    }
    opinion->registers_read = list_registers(comparison->handle, read, read_count);
    opinion->registers_written = list_registers(comparison->handle, written, written_count);
    opinion->flags_read = list_flags(flags, false);
    opinion->flags_written = list_flags(flags, true);
}

static void judge(Comparison *comparison, PrismOpinion *opinion)
{
    const PrismExplanation *explanation = comparison->explanation;
    const cs_insn *theirs = comparison->theirs;
    opinion->text = theirs ? g_strchomp(g_strdup_printf("%s %s", theirs->mnemonic, theirs->op_str)) : g_strdup("");
    if (!theirs) {
        opinion->agreement = explanation->problem ? PRISM_OPINION_AGREES : PRISM_OPINION_UNKNOWN;
        opinion->sentence = g_strdup(explanation->problem ? _("Capstone finds no instruction either")
                                                          : _("Capstone does not know this one"));
        return;
    }
    bool agrees = !explanation->problem && theirs->size == explanation->length &&
                  prism_decode(explanation->bytes, explanation->length, explanation->mode, explanation->address,
                               &comparison->ours, &comparison->encoding) == PRISM_OK &&
                  (text_means_the_same(comparison, opinion->text) || parts_match(comparison));
    opinion->agreement = agrees ? PRISM_OPINION_AGREES : PRISM_OPINION_DIFFERS;
    opinion->sentence =
        agrees ? g_strdup(_("Capstone reads the same")) : g_strdup_printf(_("Capstone reads it as %s"), opinion->text);
}

PrismOpinion *prism_opinion_new(const PrismExplanation *explanation)
{
    if (!explanation->is_x86)
        return NULL;
    Comparison comparison = {explanation};
    cs_mode mode = explanation->mode == PRISM_MODE_64   ? CS_MODE_64
                   : explanation->mode == PRISM_MODE_32 ? CS_MODE_32
                                                        : CS_MODE_16;
    cs_insn *theirs = NULL;
    size_t count = 0;
    if (cs_open(CS_ARCH_X86, mode, &comparison.handle) == CS_ERR_OK) {
        cs_option(comparison.handle, CS_OPT_DETAIL, CS_OPT_ON);
        count = cs_disasm(comparison.handle, explanation->bytes, explanation->length, explanation->address, 1, &theirs);
    }
    comparison.theirs = count ? theirs : NULL;

    PrismOpinion *opinion = g_new0(PrismOpinion, 1);
    judge(&comparison, opinion);
    list_effects(&comparison, opinion);
    cs_free(theirs, count);
    cs_close(&comparison.handle);
    return opinion;
}

void prism_opinion_free(PrismOpinion *opinion)
{
    g_free(opinion->sentence);
    g_free(opinion->text);
    g_free(opinion->registers_read);
    g_free(opinion->registers_written);
    g_free(opinion->flags_read);
    g_free(opinion->flags_written);
    g_free(opinion);
}
