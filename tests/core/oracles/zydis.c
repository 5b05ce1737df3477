#include "zydis.h"

#include <glib.h>

bool zydis_read(const uint8_t *bytes, size_t length, PrismMode mode, ZydisReading *reading)
{
    ZydisDecoder decoder;
    if (mode == PRISM_MODE_64)
        ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
    else if (mode == PRISM_MODE_32)
        ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LEGACY_32, ZYDIS_STACK_WIDTH_32);
    else
        ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LEGACY_16, ZYDIS_STACK_WIDTH_16);
    ZydisDecoderEnableMode(&decoder, ZYDIS_DECODER_MODE_WBNOINVD, ZYAN_TRUE);
    return ZYAN_SUCCESS(ZydisDecoderDecodeFull(&decoder, bytes, length, &reading->instruction, reading->operands)) &&
           !g_str_has_prefix(ZydisISAExtGetString(reading->instruction.meta.isa_ext), "KNC");
}

char *zydis_text(const ZydisReading *reading)
{
    char text[256] = "";
    ZydisFormatter formatter;
    ZydisFormatterInit(&formatter, ZYDIS_FORMATTER_STYLE_INTEL);
    ZydisFormatterSetProperty(&formatter, ZYDIS_FORMATTER_PROP_FORCE_SIZE, ZYAN_TRUE);
    ZydisFormatterFormatInstruction(&formatter, &reading->instruction, reading->operands,
                                    reading->instruction.operand_count_visible, text, sizeof text,
                                    ZYDIS_RUNTIME_ADDRESS_NONE, NULL);
    return g_strdup(text);
}

/* Where Zydis has a name that is neither our mnemonic nor a synonym of it. */
static const struct {
    const char *theirs;
    PrismMnemonic ours;
} other_names[] = {
    {"mov", PRISM_MOVABS},
    {"jmp", PRISM_LJMP},
    {"call", PRISM_LCALL},
    {"ret", PRISM_RETF},
    {"fstpnce", PRISM_FSTP},
    {"feni8087_nop", PRISM_FNENI},
    {"fdisi8087_nop", PRISM_FNDISI},
    {"fsetpm287_nop", PRISM_FNSETPM},
    {"pfcpit1", PRISM_PFRCPIT1},
    {"pfsqrt", PRISM_PFRSQRT},
    {"pcmpestri", PRISM_PCMPESTRIQ},
    {"pcmpestrm", PRISM_PCMPESTRMQ},
    {"vpcmpestri", PRISM_VPCMPESTRIQ},
    {"vpcmpestrm", PRISM_VPCMPESTRMQ},
    {"xcrypt_ecb", PRISM_XCRYPTECB},
    {"xcrypt_cbc", PRISM_XCRYPTCBC},
    {"xcrypt_ctr", PRISM_XCRYPTCTR},
    {"xcrypt_cfb", PRISM_XCRYPTCFB},
    {"xcrypt_ofb", PRISM_XCRYPTOFB},
};

static bool same_mnemonic(const ZydisDecodedInstruction *theirs, const PrismForm *form)
{
    const char *name = ZydisMnemonicGetString(theirs->mnemonic);
    size_t length = strlen(name);
    if (prism_mnemonics[prism_mnemonic_find(name, length)].canonical == form->mnemonic)
        return true;
    /* Zydis adds the size to some names: movsb, pushfq, iretd. */
    if (form->operand_size && name[length - 1] == "?bw?d???q"[form->operand_size] &&
        prism_mnemonic_find(name, length - 1) == form->mnemonic)
        return true;
    for (size_t i = 0; i < G_N_ELEMENTS(other_names); i++)
        if (other_names[i].ours == form->mnemonic && g_str_equal(other_names[i].theirs, name))
            return true;
    return false;
}

static bool same_fields(const ZydisDecodedInstruction *theirs, const PrismEncoding *encoding)
{
    const ZydisDecodedInstructionRaw *raw = &theirs->raw;
    bool has_rex = encoding->extension_size == 1;
    bool has_modrm = theirs->attributes & ZYDIS_ATTRIB_HAS_MODRM;
    unsigned last_opcode = encoding->form->map == PRISM_MAP_3DNOW;
    return raw->prefix_count == encoding->prefix_count + has_rex &&
           has_rex == !!(theirs->attributes & ZYDIS_ATTRIB_HAS_REX) && has_modrm == encoding->modrm_size &&
           (!has_modrm || raw->modrm.offset == prism_modrm_offset(encoding)) &&
           !!(theirs->attributes & ZYDIS_ATTRIB_HAS_SIB) == encoding->sib_size &&
           raw->disp.size == 8 * encoding->displacement_size &&
           raw->imm[0].size + raw->imm[1].size == 8 * (encoding->immediate_size - last_opcode);
}

static PrismRegister our_register(ZydisRegister reg)
{
    const char *name = ZydisRegisterGetString(reg);
    return prism_register_find(name, strlen(name));
}

static bool same_low_bytes(uint64_t a, uint64_t b, unsigned size)
{
    return (a ^ b) << (64 - 8 * size) == 0;
}

typedef struct {
    const ZydisDecodedInstruction *theirs;
    const PrismInstruction *ours;
    const PrismEncoding *encoding;
    uint64_t address;
} Comparison;

static bool same_segment(const Comparison *both, const ZydisDecodedOperand *theirs, const PrismOperand *ours)
{
    PrismRegister segment = our_register(theirs->mem.segment);
    PrismRegister our_segment = ours->segment ? ours->segment : prism_default_segment(ours);
    if (theirs->mem.type == ZYDIS_MEMOP_TYPE_AGEN || theirs->mem.type == ZYDIS_MEMOP_TYPE_MIB)
        return true;
    /* To Zydis, a 3E that means notrack is no longer an override as well. */
    if (both->ours->prefixes & PRISM_PREFIX_NOTRACK && our_segment == PRISM_DS)
        return true;
    /* In 64-bit mode only fs and gs have a base. */
    return segment == our_segment || (both->encoding->mode == PRISM_MODE_64 && MAX(segment, our_segment) < PRISM_FS);
}

static bool same_memory(const Comparison *both, const ZydisDecodedOperand *theirs, const PrismOperand *ours)
{
    PrismRegister index = prism_registers[ours->index].group == PRISM_CLASS_NO_INDEX ? PRISM_NO_REGISTER : ours->index;
    /* Where the manual has one byte of a cache line, Zydis has the line. */
    if (ours->size && 8 * ours->size != theirs->size && !(ours->size == 1 && theirs->size == 512))
        return false;
    /* With 67 and REX.B, Zydis 4.0 misreads a SIB byte's "no base" as r13d, and loses the displacement. */
    if (theirs->mem.base == ZYDIS_REGISTER_R13D && both->theirs->raw.modrm.mod == 0)
        return !ours->reg && same_low_bytes(ours->value, both->theirs->raw.disp.value, 4);
    return ours->reg == our_register(theirs->mem.base) && index == our_register(theirs->mem.index) &&
           (!index || MAX(ours->scale, 1) == MAX(theirs->mem.scale, 1)) && same_segment(both, theirs, ours) &&
           both->theirs->address_width == 8 * both->encoding->address_size &&
           same_low_bytes(ours->value, theirs->mem.disp.value, both->encoding->address_size);
}

static bool same_operand(const Comparison *both, const ZydisDecodedOperand *theirs, unsigned at)
{
    const PrismOperand *ours = &both->ours->operands[at];
    const PrismSlot *slot = &both->encoding->form->slots[at];
    ZyanU64 target = 0;
    switch (ours->kind) {
    case PRISM_OPERAND_REGISTER:
        return theirs->type == ZYDIS_OPERAND_TYPE_REGISTER &&
               (our_register(theirs->reg.value) == ours->reg ||
                (slot->flags & PRISM_SLOT_ALSO_64 &&
                 our_register(theirs->reg.value) == prism_general_register(8, prism_registers[ours->reg].number)));
    case PRISM_OPERAND_MEMORY: return theirs->type == ZYDIS_OPERAND_TYPE_MEMORY && same_memory(both, theirs, ours);
    case PRISM_OPERAND_SELECTOR:
        return theirs->type == ZYDIS_OPERAND_TYPE_POINTER && theirs->ptr.segment == ours[0].value &&
               theirs->ptr.offset == ours[1].value;
    case PRISM_OPERAND_TARGET:
        return ZYAN_SUCCESS(ZydisCalcAbsoluteAddress(both->theirs, theirs, both->address, &target)) &&
               same_low_bytes(target, ours->value, both->theirs->operand_width / 8);
    default:
        return theirs->type == ZYDIS_OPERAND_TYPE_IMMEDIATE &&
               same_low_bytes(theirs->imm.value.u, ours->value,
                              slot->flags & PRISM_SLOT_SIGNED ? 8 : MAX(slot->size, 1));
    }
}

static bool is_implied(const PrismSlot *slot)
{
    return slot->role == PRISM_ROLE_FIXED || slot->role == PRISM_ROLE_CONSTANT || slot->role >= PRISM_ROLE_SOURCE;
}

static bool is_encoded(const ZydisDecodedOperand *operand)
{
    return operand->visibility == ZYDIS_OPERAND_VISIBILITY_EXPLICIT && operand->encoding != ZYDIS_OPERAND_ENCODING_MASK;
}

/* The operands that have bits must agree one by one. Zydis lists more implied ones than we do, in its own order. */
static bool same_operands(const Comparison *both, const ZydisDecodedOperand *operands)
{
    const PrismForm *form = both->encoding->form;
    unsigned count = both->theirs->operand_count;
    unsigned next = 0;
    for (unsigned at = 0; at < form->operand_count; at++) {
        bool implied = is_implied(&form->slots[at]);
        unsigned i = implied ? 0 : next;
        while (i < count && (implied ? is_encoded(&operands[i]) || !same_operand(both, &operands[i], at)
                                     : !is_encoded(&operands[i])))
            i++;
        if (i == count || !same_operand(both, &operands[i], at))
            return false;
        next = implied ? next : i + 1;
        at += form->slots[at].role == PRISM_ROLE_SELECTOR;
    }
    while (next < count && !is_encoded(&operands[next]))
        next++;
    /* Zydis makes an operand of the idle ModRM.reg of a nop. */
    return next == count || form->mnemonic == PRISM_NOP;
}

static bool same_decorations(const ZydisDecodedInstructionAvx *theirs, const PrismInstruction *ours)
{
    PrismRegister mask = theirs->mask.reg == ZYDIS_REGISTER_K0 ? PRISM_NO_REGISTER : our_register(theirs->mask.reg);
    bool zeroing = theirs->mask.mode == ZYDIS_MASK_MODE_ZEROING || theirs->mask.mode == ZYDIS_MASK_MODE_CONTROL_ZEROING;
    bool writes_mask = prism_registers[ours->operands[0].reg].group == PRISM_CLASS_MASK;
    unsigned rounding = theirs->rounding.mode ? PRISM_ROUND_NEAREST + theirs->rounding.mode - ZYDIS_ROUNDING_MODE_RN
                                              : theirs->has_sae * PRISM_ROUND_SAE;
    unsigned broadcast = theirs->broadcast.is_static || !theirs->broadcast.mode
                             ? 0
                             : 2U << (theirs->broadcast.mode - ZYDIS_BROADCAST_MODE_1_TO_2);
    unsigned our_broadcast = 0;
    for (unsigned i = 0; i < ours->operand_count; i++)
        our_broadcast |= ours->operands[i].broadcast;
    return mask == ours->mask && (zeroing == ours->zeroing || writes_mask) && rounding == ours->rounding &&
           broadcast == our_broadcast;
}

static bool same_prefixes(ZydisInstructionAttributes theirs, const PrismInstruction *ours, const PrismForm *form)
{
    static const struct {
        ZydisInstructionAttributes theirs;
        PrismPrefixes ours;
    } pairs[] = {
        {ZYDIS_ATTRIB_HAS_LOCK, PRISM_PREFIX_LOCK},
        {ZYDIS_ATTRIB_HAS_REP | ZYDIS_ATTRIB_HAS_REPE, PRISM_PREFIX_REP},
        {ZYDIS_ATTRIB_HAS_REPNE, PRISM_PREFIX_REPNE},
        {ZYDIS_ATTRIB_HAS_XACQUIRE, PRISM_PREFIX_XACQUIRE},
        {ZYDIS_ATTRIB_HAS_XRELEASE, PRISM_PREFIX_XRELEASE},
        {ZYDIS_ATTRIB_HAS_BND, PRISM_PREFIX_BND},
        {ZYDIS_ATTRIB_HAS_NOTRACK, PRISM_PREFIX_NOTRACK},
    };
    unsigned prefixes = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++)
        prefixes |= theirs & pairs[i].theirs ? pairs[i].ours : 0;
    /* We keep a rep that repeats nothing, as objdump does; Zydis drops it. */
    unsigned idle = form->flags & (PRISM_FORM_REP | PRISM_FORM_REPE) ? 0 : PRISM_PREFIX_REP | PRISM_PREFIX_REPNE;
    return (prefixes | idle) == (ours->prefixes | idle);
}

const char *zydis_difference(const ZydisReading *reading, const PrismInstruction *instruction,
                             const PrismEncoding *encoding, uint64_t address)
{
    const ZydisDecodedInstruction *theirs = &reading->instruction;
    const PrismForm *form = encoding->form;
    Comparison both = {theirs, instruction, encoding, address};
    if (theirs->length != encoding->length)
        return "length";
    if (!same_mnemonic(theirs, form))
        return "mnemonic";
    if (!same_fields(theirs, encoding))
        return "fields";
    /* Zydis calls x87 state 64-bit after a REX.W, though it keeps the 32-bit layout. */
    unsigned width = theirs->meta.isa_ext == ZYDIS_ISA_EXT_X87 ? MIN(theirs->operand_width, 32) : theirs->operand_width;
    if (form->flags & PRISM_FORM_HIDDEN_SIZE && width != 8U * form->operand_size)
        return "operand size";
    if (!same_operands(&both, reading->operands))
        return "operands";
    if (!same_decorations(&theirs->avx, instruction))
        return "mask, broadcast or rounding";
    return same_prefixes(theirs->attributes, instruction, form) ? NULL : "prefixes";
}
