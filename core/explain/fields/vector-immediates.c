/* The control bytes of vector instructions: what this value picks, compares or rounds. */
#include "explain/specimen.h"

/* Spaces separate the `names`, which are written without the v of their VEX and EVEX versions. */
static bool is(const Specimen *specimen, const char *names)
{
    return name_is_one_of(specimen->mnemonic + (specimen->mnemonic[0] == 'v'), names);
}

static unsigned operand_bytes(const Specimen *specimen, unsigned index)
{
    const PrismOperand *operand = &specimen->instruction.operands[index];
    return operand->kind == PRISM_OPERAND_REGISTER ? prism_registers[operand->reg].size
                                                   : specimen->form->slots[index].size;
}

/* The last operand before the immediate. */
static unsigned last_source(const Specimen *specimen)
{
    return specimen->form->operand_count - 2;
}

static const char *append(const Specimen *specimen, const char *list, const char *item)
{
    return list ? SAY("%s, %s", list, item) : item;
}

/* "0, 2, 3", or NULL. */
static const char *list_set_bits(const Specimen *specimen, unsigned value, unsigned count)
{
    const char *list = NULL;
    for (unsigned bit = 0; bit < count; bit++) {
        if (value >> bit & 1)
            list = append(specimen, list, SAY("%u", bit));
    }
    return list;
}

static const char *for_each_lane(const Specimen *specimen, const char *why, unsigned lane_bytes)
{
    if (operand_bytes(specimen, 0) <= lane_bytes)
        return why;
    return specimen_join(specimen, why, SAY(_("The same is done in each %u-bit lane."), lane_bytes * 8));
}

bool explain_shuffle(const Specimen *specimen, unsigned operand)
{
    static const char *const names[] = {"e0", "e1", "e2", "e3"};
    bool moves_lanes = is(specimen, "shuff32x4 shuff64x2 shufi32x4 shufi64x2") && operand_bytes(specimen, 0) == 64;
    bool has_two_sources = moves_lanes || is(specimen, "shufps");
    if (!has_two_sources && !is(specimen, "pshufd pshufw pshuflw pshufhw permilps permq permpd"))
        return false;
    unsigned first = is(specimen, "pshufhw") ? 4 : 0;
    unsigned picks[4];
    for (unsigned element = 4; element-- > 0;) {
        unsigned pick = picks[element] = first + specimen_peek(specimen, 2);
        const char *source = specimen->operands[last_source(specimen) - (has_two_sources && element < 2)];
        specimen_add(specimen, names[element], 2, PART(OPERAND, operand), SAY("%u", pick),
                     SAY(_("Element %u of the result is element %u of %s."), first + element, pick, source));
    }
    const char *why =
        has_two_sources
            ? SAY(_("The byte is four two-bit numbers. Read from the right, they pick elements %u and %u of %s, "
                    "then %u and %u of %s."),
                  picks[0], picks[1], specimen->operands[last_source(specimen) - 1], picks[2], picks[3],
                  specimen->operands[last_source(specimen)])
            : SAY(_("The byte is four two-bit numbers. Read from the right, they pick source elements %u, %u, %u "
                    "and %u."),
                  picks[0], picks[1], picks[2], picks[3]);
    if (is(specimen, "pshufhw"))
        why = specimen_join(specimen, why, _("Here 00 stands for word 4, and words 0 to 3 are copied as they are."));
    else if (is(specimen, "pshuflw"))
        why = specimen_join(specimen, why, _("Words 4 to 7 are copied as they are."));
    specimen->field->why = moves_lanes ? specimen_join(specimen, why, _("Each element is a whole 128-bit lane."))
                                       : for_each_lane(specimen, why, is(specimen, "permq permpd") ? 32 : 16);
    return true;
}

static const char *explain_pairs(const Specimen *specimen, unsigned value)
{
    const char *picks = NULL;
    for (unsigned element = 0; element < operand_bytes(specimen, 0) / 8; element++)
        picks = append(specimen, picks, SAY("%u", (element & ~1U) + (value >> element & 1)));
    const char *why = SAY(_("Read from the right, each bit picks the low (0) or high (1) element of a pair. That gives "
                            "source elements %s."),
                          picks);
    if (is(specimen, "permilpd"))
        return why;
    return specimen_join(specimen, why,
                         SAY(_("They come from %s and %s by turns."), specimen->operands[last_source(specimen) - 1],
                             specimen->operands[last_source(specimen)]));
}

static const char *explain_blend(const Specimen *specimen, unsigned value)
{
    unsigned count = is(specimen, "pblendw") ? 8 : operand_bytes(specimen, 0) / (is(specimen, "blendpd") ? 8 : 4);
    const char *first = specimen->operands[last_source(specimen) - 1],
               *second = specimen->operands[last_source(specimen)];
    const char *list = list_set_bits(specimen, value, count);
    const char *why = SAY(_("Read from the right, each bit of %s picks one element: 0 from %s, 1 from %s."),
                          BITS(value, count), first, second);
    why = specimen_join(specimen, why, list ? SAY(_("Taken from %s: %s."), second, list) : NULL);
    return is(specimen, "pblendw") ? for_each_lane(specimen, why, 16) : why;
}

static const char *name_half(const Specimen *specimen, unsigned control)
{
    const char *source = specimen->operands[1 + (control >> 1 & 1)];
    if (control & 8)
        return _("zero");
    return control & 1 ? SAY(_("the high half of %s"), source) : SAY(_("the low half of %s"), source);
}

static const char *explain_halves(const Specimen *specimen, unsigned value)
{
    return SAY(
        _("Each hex digit fills one half of the result. The low half, by %X, is %s; the high half, by %X, is %s."),
        value & 15, name_half(specimen, value), value >> 4, name_half(specimen, value >> 4));
}

/* The processor heeds only as many bits as it takes to count the places. */
static const char *explain_position(const Specimen *specimen, unsigned value, unsigned vector, unsigned element_bytes)
{
    unsigned count = operand_bytes(specimen, vector) / element_bytes;
    const char *why = SAY(_("%s has %u parts of %u bits, counted from the lowest as 0. This picks part %u."),
                          specimen->operands[vector], count, element_bytes * 8, value % count);
    return specimen_join(specimen, why, value >= count ? _("The higher bits of this byte are ignored.") : NULL);
}

static const char *explain_insertps(const Specimen *specimen, unsigned value)
{
    const char *source = specimen->operands[last_source(specimen)];
    const char *cleared = list_set_bits(specimen, value, 4);
    const char *why = specimen->memory
                          ? SAY(_("Bits 5 and 4 put %s into element %u."), source, value >> 4 & 3)
                          : SAY(_("Bits 7 and 6 pick element %u of %s, and bits 5 and 4 put it into element %u."),
                                value >> 6, source, value >> 4 & 3);
    return specimen_join(specimen, why, cleared ? SAY(_("The low four bits then clear elements: %s."), cleared) : NULL);
}

static const char *explain_rounding(const Specimen *specimen, unsigned value)
{
    static const char *const directions[] = {
        N_("The low two bits, 00, round to the nearest."),
        N_("The low two bits, 01, round down."),
        N_("The low two bits, 10, round up."),
        N_("The low two bits, 11, round toward zero."),
    };
    const char *why =
        value & 4 ? _("Bit 2 is set, so the MXCSR register says how to round.") : _(directions[value & 3]);
    if (value & 8 && !is(specimen, "cvtps2ph"))
        why = specimen_join(specimen, why, _("Bit 3 is set, so an inexact result raises no exception."));
    if (value >> 4 && g_str_has_prefix(specimen->mnemonic, "vrndscale"))
        why =
            specimen_join(specimen, why, SAY(_("The high four bits round to a multiple of 1/%u."), 1U << (value >> 4)));
    return why;
}

/* A formula in which no input appears twice, or NULL. An input's own truth table stands for it. */
static const char *find_formula(const Specimen *specimen, unsigned table)
{
    static const char *const names[] = {"A", "B", "C", "(not A)", "(not B)", "(not C)"};
    static const uint8_t inputs[] = {0xf0, 0xcc, 0xaa, 0x0f, 0x33, 0x55};
    static const char *const operators[] = {"and", "or", "xor"};
    const char *longer = NULL;
    for (unsigned i = 0; i < 6; i++) {
        if (inputs[i] == table)
            return i < 3 ? names[i] : SAY("not %s", names[i - 3]);
    }
    for (unsigned pair = 0; pair < 6 * 6 * 3; pair++) {
        unsigned x = pair / 18, y = pair / 3 % 6, inner = pair % 3;
        unsigned both = (unsigned[]){inputs[x] & inputs[y], inputs[x] | inputs[y], inputs[x] ^ inputs[y]}[inner];
        if (both == table)
            return SAY("%s %s %s", names[x], operators[inner], names[y]);
        for (unsigned third = 0; third < 6 * 3 && !longer; third++) {
            unsigned z = third / 3, outer = third % 3;
            if ((unsigned[]){both & inputs[z], both | inputs[z], both ^ inputs[z]}[outer] == table)
                longer = SAY("(%s %s %s) %s %s", names[x], operators[inner], names[y], operators[outer], names[z]);
        }
    }
    return longer;
}

static const char *explain_truth_table(const Specimen *specimen, unsigned value)
{
    if (value == 0 || value == 0xff)
        return SAY(_("%s is a truth table that gives %u whatever the inputs are."), BITS(value, 8), value & 1);
    const char *rows = NULL;
    for (unsigned row = 0; row < 8; row++) {
        if (value >> row & 1)
            rows = append(specimen, rows, SAY("%s", BITS(row, 3)));
    }
    const char *formula = find_formula(specimen, value);
    const char *why = SAY(_("%s is a truth table for a bit each of %s (A), %s (B) and %s (C). It gives 1 where ABC is "
                            "%s."),
                          BITS(value, 8), specimen->operands[0], specimen->operands[1], specimen->operands[2], rows);
    return specimen_join(specimen, why, formula ? SAY(_("As a formula: %s."), formula) : NULL);
}

static const char *explain_string_compare(const Specimen *specimen, unsigned value)
{
    static const char *const elements[] = {
        N_("Bits 1 and 0, 00: the characters are unsigned bytes."),
        N_("Bits 1 and 0, 01: the characters are unsigned words."),
        N_("Bits 1 and 0, 10: the characters are signed bytes."),
        N_("Bits 1 and 0, 11: the characters are signed words."),
    };
    static const char *const searches[] = {
        N_("Bits 3 and 2, 00: find the characters of %s that are any of those in %s."),
        N_("Bits 3 and 2, 01: find the characters of %s that lie in the ranges in %s."),
        N_("Bits 3 and 2, 10: find the places where %s and %s are equal."),
        N_("Bits 3 and 2, 11: find the places in %s where the string in %s starts."),
    };
    const char *why = specimen_join(specimen, _(elements[value & 3]),
                                    SAY(_(searches[value >> 2 & 3]), specimen->operands[1], specimen->operands[0]));
    if (value & 0x10)
        why = specimen_join(specimen, why,
                            value & 0x20 ? _("Bits 5 and 4, 11: invert the answers, but only before the string’s end.")
                                         : _("Bits 5 and 4, 01: invert the answers."));
    if (is(specimen, "pcmpestri pcmpestriq pcmpistri"))
        return specimen_join(specimen, why,
                             value & 0x40 ? _("Bit 6 is 1: ecx gets the last such place.")
                                          : _("Bit 6 is 0: ecx gets the first such place."));
    return specimen_join(specimen, why,
                         value & 0x40 ? _("Bit 6 is 1: xmm0 gets a whole element for each answer.")
                                      : _("Bit 6 is 0: xmm0 gets one bit for each answer."));
}

static const char *explain_predicate(const Specimen *specimen, unsigned value)
{
    static const char *const floating[] = {
        "eq",     "lt",     "le",    "unord",  "neq",    "nlt",      "nle",    "ord",   "eq_uq",   "nge",    "ngt",
        "false",  "neq_oq", "ge",    "gt",     "true",   "eq_os",    "lt_oq",  "le_oq", "unord_s", "neq_us", "nlt_uq",
        "nle_uq", "ord_s",  "eq_us", "nge_uq", "ngt_uq", "false_os", "neq_os", "ge_oq", "gt_oq",   "true_us"};
    static const char *const integer[] = {"eq", "lt", "le", "false", "neq", "nlt", "nle", "true"};
    static const char *const xop[] = {"lt", "le", "gt", "ge", "eq", "neq", "false", "true"};
    const char *const *names;
    if (is(specimen, "cmpps cmppd cmpss cmpsd cmpph cmpsh"))
        names = floating;
    else if (is(specimen, "pcmpb pcmpw pcmpd pcmpq pcmpub pcmpuw pcmpud pcmpuq"))
        names = integer;
    else if (is(specimen, "pcomb pcomw pcomd pcomq pcomub pcomuw pcomud pcomuq"))
        names = xop;
    else
        return NULL;
    unsigned used = value & (names == floating && specimen->form->space != PRISM_SPACE_LEGACY ? 31 : 7);
    const char *why =
        SAY(_("One opcode serves every comparison, and this byte picks which: %u is “%s”."), used, names[used]);
    return specimen_join(specimen, why, used != value ? _("The higher bits of this byte are ignored.") : NULL);
}

static const char *explain_insert_or_extract(const Specimen *specimen, unsigned value)
{
    static const struct {
        const char *inserts, *extracts;
        unsigned bytes;
    } parts[] = {
        {"pinsrb", "pextrb", 1},
        {"pinsrw", "pextrw", 2},
        {"pinsrd", "pextrd extractps", 4},
        {"pinsrq", "pextrq", 8},
        {"insertf128 inserti128 insertf32x4 inserti32x4 insertf64x2 inserti64x2",
         "extractf128 extracti128 extractf32x4 extracti32x4 extractf64x2 extracti64x2", 16},
        {"insertf32x8 inserti32x8 insertf64x4 inserti64x4", "extractf32x8 extracti32x8 extractf64x4 extracti64x4", 32},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        if (is(specimen, parts[i].inserts) || is(specimen, parts[i].extracts))
            return explain_position(specimen, value, is(specimen, parts[i].extracts), parts[i].bytes);
    }
    return NULL;
}

const char *explain_vector_control(const Specimen *specimen, unsigned value)
{
    static const struct {
        const char *names;
        const char *(*explain)(const Specimen *specimen, unsigned value);
    } controls[] = {
        {"shufpd permilpd", explain_pairs},
        {"blendps blendpd pblendw pblendd", explain_blend},
        {"perm2f128 perm2i128", explain_halves},
        {"insertps", explain_insertps},
        {"roundps roundpd roundss roundsd cvtps2ph rndscaleps rndscalepd rndscaleph rndscaless rndscalesd rndscalesh",
         explain_rounding},
        {"pternlogd pternlogq", explain_truth_table},
        {"pcmpestri pcmpestriq pcmpestrm pcmpestrmq pcmpistri pcmpistrm", explain_string_compare},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(controls); i++) {
        if (is(specimen, controls[i].names))
            return controls[i].explain(specimen, value);
    }
    if (is(specimen, "psllw pslld psllq psrlw psrld psrlq psraw psrad psraq"))
        return SAY(_("%u is the number of bits by which each element is shifted."), value);
    if (is(specimen, "pslldq psrldq"))
        return SAY(_("%u counts bytes, not bits: each 128-bit lane is shifted by that many."), value);
    if (is(specimen, "palignr"))
        return for_each_lane(
            specimen, SAY(_("%u is the number of bytes by which the joined sources are shifted right."), value), 16);
    if (is(specimen, "alignd alignq"))
        return SAY(_("The joined sources are shifted right by whole elements, here by %u."),
                   value % (operand_bytes(specimen, 0) / (is(specimen, "alignd") ? 4 : 8)));
    if (is(specimen, "pclmulqdq"))
        return SAY(_("Bit 0 picks quadword %u of the first factor, and bit 4 quadword %u of the second."), value & 1,
                   value >> 4 & 1);
    const char *position = explain_insert_or_extract(specimen, value);
    return position ? position : explain_predicate(specimen, value);
}
