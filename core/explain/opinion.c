#include "explain/opinion.h"

#include "codec/decode.h"
#include "codec/encode.h"
#include "codec/spell.h"
#include "explain/specimen.h"
#include "text/parser.h"

#include <capstone/capstone.h>

typedef struct {
    const PrismExplanation *explanation;
    PrismInstruction ours;
    PrismEncoding encoding;
    csh handle;
    const cs_insn *theirs;
} OpinionCheck;

/* Whether Capstone's text, put through our parser and encoder, comes back as our instruction. */
static bool text_means_the_same(const OpinionCheck *comparison, const char *text)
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

static unsigned register_of(const OpinionCheck *comparison, unsigned theirs)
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

static bool operands_match(const OpinionCheck *comparison, unsigned index, const cs_x86_op *theirs)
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

static bool names_match(const OpinionCheck *comparison)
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
    /* vpcmpb with the predicate 0. To an assembler, vpcmpeqb is another opcode. */
    if (g_str_has_prefix(name, "vpcmpeq") && g_str_has_prefix(ours, "vpcmp"))
        return g_str_equal(name + strlen("vpcmpeq"), ours + strlen("vpcmp"));
    size_t length = strlen(ours);
    bool has_size_letter = g_str_has_prefix(name, ours) && strlen(name) == length + 1 && strchr("bwdq", name[length]) &&
                           comparison->encoding.form->operand_size;
    return has_size_letter ||
           prism_mnemonics[prism_mnemonic_find(name, strlen(name))].canonical == comparison->ours.mnemonic;
}

/* For texts that we cannot assemble. Size words, and operands that the opcode implies, are a matter of spelling. */
static bool parts_match(const OpinionCheck *comparison)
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
        if (role == PRISM_ROLE_IMMEDIATE && ours[i].value == 0 && strstr(comparison->theirs->mnemonic, "vpcmpeq"))
            continue;
        while (next < x86->op_count && !operands_match(comparison, i, &x86->operands[next]))
            next++;
        if (next++ >= x86->op_count)
            return false;
    }
    return names_match(comparison);
}

static bool has_false_vector_index(const OpinionCheck *comparison)
{
    const cs_x86 *x86 = &comparison->theirs->detail->x86;
    for (const cs_x86_op *operand = x86->operands; operand < x86->operands + x86->op_count; operand++) {
        if (operand->type == X86_OP_MEM && !comparison->encoding.form->vector_index &&
            prism_registers[register_of(comparison, operand->mem.index)].group == PRISM_CLASS_VECTOR)
            return true;
    }
    return false;
}

/* Whether Capstone's reading is what the bytes would mean without their mandatory prefix. */
static bool overlooks_prefix(const OpinionCheck *comparison)
{
    const PrismForm *form = comparison->encoding.form;
    if (!form->prefix || form->space != PRISM_SPACE_LEGACY)
        return false;
    Specimen specimen = {.out = (PrismExplanation *)comparison->explanation,
                         .instruction = comparison->ours,
                         .encoding = &comparison->encoding,
                         .mode = comparison->explanation->mode};
    Trial trial = specimen_try_without(&specimen, form->prefix);
    OpinionCheck without = *comparison;
    without.ours = trial.instruction;
    without.encoding = trial.encoding;
    return trial.outcome == TRIAL_OTHER && names_match(&without);
}

/* A bare “differs” would cast doubt on right bytes. */
static char *describe_difference(const OpinionCheck *comparison, const char *text)
{
    const PrismForm *form = comparison->encoding.form;
    if (comparison->explanation->problem)
        return g_strdup_printf(_("Capstone reads it as %s, but it does not check every rule"), text);
    if (has_false_vector_index(comparison))
        return g_strdup_printf(_("Capstone misreads it as %s: only gathers and scatters have a vector index"), text);
    if (comparison->theirs->id == X86_INS_XCHG && comparison->ours.mnemonic == PRISM_PAUSE)
        return g_strdup_printf(_("Capstone reads it as %s, as do AMD’s processors"), text);
    if (overlooks_prefix(comparison))
        return g_strdup_printf(_("Capstone misreads it as %s: it overlooks that %02X is part of the opcode"), text,
                               form->prefix);
    if (comparison->theirs->id == X86_INS_NOP && form->map == PRISM_MAP_0F)
        return g_strdup_printf(_("Capstone reads it as %s, as do processors that lack %s"), text,
                               prism_mnemonics[comparison->ours.mnemonic].name);
    if (form->w == 1 && form->operand_in[PRISM_ROLE_IS4] != PRISM_ANY)
        return g_strdup_printf(_("Capstone misreads it as %s: it overlooks that W swaps two sources"), text);
    return g_strdup_printf(
        _("Capstone reads it as %s. It errs on some rare encodings; our reading is tested against GNU as and Zydis"),
        text);
}

static void judge(OpinionCheck *comparison, PrismOpinion *opinion)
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
    bool agrees = !explanation->problem &&
                  prism_decode(explanation->bytes, explanation->length, explanation->mode, explanation->address,
                               &comparison->ours, &comparison->encoding) == PRISM_OK &&
                  theirs->size == explanation->length &&
                  (text_means_the_same(comparison, opinion->text) || parts_match(comparison));
    opinion->agreement = agrees ? PRISM_OPINION_AGREES : PRISM_OPINION_DIFFERS;
    opinion->sentence =
        agrees ? g_strdup(_("Capstone reads the same")) : describe_difference(comparison, opinion->text);
}

PrismOpinion *prism_opinion_new(const PrismExplanation *explanation)
{
    if (!explanation->is_x86)
        return NULL;
    OpinionCheck comparison = {explanation};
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
    cs_free(theirs, count);
    cs_close(&comparison.handle);
    return opinion;
}

void prism_opinion_free(PrismOpinion *opinion)
{
    g_free(opinion->sentence);
    g_free(opinion->text);
    g_free(opinion);
}
