#include "stencil/blanks.h"

#include <glib/gi18n-lib.h>

#define OPEN (-1)
#define INVERTED (-2)

typedef struct {
    const char *name;
    uint8_t width;
    int value; /* or OPEN or INVERTED */
    const char *meaning;
    const char *extends;
} BlankGroup;

static const char w_meaning[] = N_("1 makes the operands 64 bits wide.");
static const char vex_w_meaning[] = N_("Chooses 64-bit operands, the size of the elements, or another instruction.");
static const char r_meaning[] = N_("The fourth bit of the register in ModRM.reg.");
static const char x_meaning[] = N_("The fourth bit of the index register in SIB.");
static const char b_meaning[] = N_("The fourth bit of the register in ModRM.r/m, SIB.base or the opcode.");
static const char r4_meaning[] = N_("The fifth bit of the register in ModRM.reg.");
static const char x4_meaning[] = N_("With APX, the fifth bit of a general register that is the index.");
static const char b4_meaning[] =
    N_("With APX, the fifth bit of a general register in ModRM.r/m, SIB.base or the opcode.");
static const char vvvv_meaning[] = N_("One more register. With none, it is stored as 1111.");
static const char l_meaning[] = N_("The vector length: 0 for 128 bits, 1 for 256.");
static const char pp_meaning[] = N_("Stands for a prefix: 00 for none, 01 for 66, 10 for F3, 11 for F2.");
static const char map_meaning[] = N_("The opcode map: 1 stands for 0F, 2 for 0F 38, and 3 for 0F 3A.");
static const char marker_meaning[] = N_("Marks this prefix.");

static const BlankGroup rex[] = {
    {"fixed", 4, 4, marker_meaning},       {"W", 1, OPEN, w_meaning},
    {"R", 1, OPEN, r_meaning, "reg"},      {"X", 1, OPEN, x_meaning, "index"},
    {"B", 1, OPEN, b_meaning, "r/m base"}, {NULL},
};

static const BlankGroup rex2[] = {
    {"fixed", 8, 0xd5, marker_meaning}, {"M0", 1, OPEN, N_("The opcode map: 0 for the one-byte map, 1 for 0F.")},
    {"R4", 1, OPEN, r4_meaning},        {"X4", 1, OPEN, x4_meaning},
    {"B4", 1, OPEN, b4_meaning},        {"W", 1, OPEN, w_meaning},
    {"R3", 1, OPEN, r_meaning},         {"X3", 1, OPEN, x_meaning},
    {"B3", 1, OPEN, b_meaning},         {NULL},
};

static const BlankGroup vex2[] = {
    {"fixed", 8, 0xc5, marker_meaning}, {"R", 1, INVERTED, r_meaning}, {"vvvv", 4, INVERTED, vvvv_meaning},
    {"L", 1, OPEN, l_meaning},          {"pp", 2, OPEN, pp_meaning},   {NULL},
};

static const BlankGroup vex3[] = {
    {"fixed", 8, 0xc4, marker_meaning},  {"R", 1, INVERTED, r_meaning},
    {"X", 1, INVERTED, x_meaning},       {"B", 1, INVERTED, b_meaning},
    {"mmmmm", 5, OPEN, map_meaning},     {"W", 1, OPEN, vex_w_meaning},
    {"vvvv", 4, INVERTED, vvvv_meaning}, {"L", 1, OPEN, l_meaning},
    {"pp", 2, OPEN, pp_meaning},         {NULL},
};

static const BlankGroup evex[] = {
    {"fixed", 8, 0x62, marker_meaning},
    {"R", 1, INVERTED, r_meaning},
    {"X", 1, INVERTED, N_("The fourth bit of the index register, or the fifth of a vector register in ModRM.r/m.")},
    {"B", 1, INVERTED, b_meaning},
    {"R′", 1, INVERTED, r4_meaning},
    {"B4", 1, OPEN, b4_meaning},
    {"mmm", 3, OPEN, map_meaning},
    {"W", 1, OPEN, vex_w_meaning},
    {"vvvv", 4, INVERTED, vvvv_meaning},
    {"X4", 1, INVERTED, x4_meaning},
    {"pp", 2, OPEN, pp_meaning},
    {"z", 1, OPEN, N_("1 zeroes the elements that the mask leaves out; 0 keeps them.")},
    {"L′L", 2, OPEN,
     N_("The vector length: 00 for 128 bits, 01 for 256, 10 for 512. With b and only registers, the rounding.")},
    {"b", 1, OPEN, N_("With memory, 1 broadcasts one element. With only registers, it suppresses exceptions.")},
    {"V′", 1, INVERTED, N_("The fifth bit of the register in vvvv, or of a vector index.")},
    {"aaa", 3, OPEN, N_("The mask register, from k1 to k7. 000 means no mask.")},
    {NULL},
};

static const BlankGroup modrm[] = {
    {"mod", 2, OPEN,
     N_("11 makes r/m a register. 00, 01 and 10 make it memory, as a rule with no displacement, a short one and a long "
        "one.")},
    {"reg", 3, OPEN, N_("A register, or three more bits of the opcode.")},
    {"r/m", 3, OPEN,
     N_("A register, or the way to an address. In 32- and 64-bit addresses, 100 calls for a SIB byte, and 101 with mod "
        "00 for a long displacement and no base, which 64-bit mode counts from rip.")},
    {NULL},
};

static const BlankGroup sib[] = {
    {"ss", 2, OPEN, N_("The scale that multiplies the index: 00, 01, 10 and 11 are 1, 2, 4 and 8.")},
    {"index", 3, OPEN, N_("The index register. Where it would be esp or rsp, there is no index.")},
    {"base", 3, OPEN, N_("The base register. 101 with mod 00 means no base, and a displacement of 4 bytes.")},
    {NULL},
};

static const struct {
    const char *name;
    const BlankGroup *groups;
    const char *meaning;
} blank_fields[] = {
    [PRISM_FIELD_PREFIX] = {NULL, NULL,
                            N_("Legacy prefixes, usually at most one from each group: lock or repetition, a segment, "
                               "the operand size, and the address size. Some opcodes need 66, F2 or F3.")},
    [PRISM_FIELD_REX] = {"REX", rex,
                         N_("In 64-bit mode, asks for 64-bit operands and reaches registers 8 to 15. REX2, VEX and "
                            "EVEX take its place with 2 to 4 bytes.")},
    [PRISM_FIELD_REX2] =
        {"REX2", rex2,
         N_("APX’s prefix, which reaches the general registers 16 to 31. It replaces REX and the escape byte 0F.")},
    [PRISM_FIELD_VEX] = {"VEX", vex3,
                         N_("Replaces REX, the mandatory prefix and the escape bytes, and adds an operand. Its "
                            "two-byte form implies map 0F and has no X, B or W.")},
    [PRISM_FIELD_XOP] = {"XOP", NULL, N_("AMD’s variant of the three-byte VEX, for opcode maps 8 to 10.")},
    [PRISM_FIELD_EVEX] = {"EVEX", evex,
                          N_("Does all that VEX does, and adds registers 16 to 31, masks, broadcast and rounding.")},
    [PRISM_FIELD_OPCODE] =
        {NULL, NULL,
         N_("Says what to do: one byte, after the escape bytes 0F, 0F 38 or 0F 3A where its map needs them.")},
    [PRISM_FIELD_MODRM] = {"ModRM", modrm, N_("Names a register, and another register or an address.")},
    [PRISM_FIELD_SIB] = {"SIB", sib,
                         N_("Gives a 32- or 64-bit address as a base plus a scaled index, where ModRM asks for it.")},
    [PRISM_FIELD_DISP] = {NULL, NULL,
                          N_("A constant that is added to the address, low byte first. Only a mov to or from the "
                             "accumulator can have 8 bytes of it.")},
    [PRISM_FIELD_REL] = {NULL, NULL, N_("The distance from the instruction’s end to its target, low byte first.")},
    [PRISM_FIELD_IMM] = {NULL, NULL,
                         N_("A constant operand, low byte first. A branch has its distance here, and a few "
                            "instructions have two constants.")},
};

const char *blank_field_meaning(PrismFieldKind kind)
{
    return _(blank_fields[kind].meaning);
}

const char *blank_group_meaning(PrismFieldKind kind, const char *name)
{
    for (const BlankGroup *group = blank_fields[kind].groups; group && group->name; group++) {
        if (g_str_equal(group->name, name))
            return _(group->meaning);
    }
    return NULL;
}

PrismExplanation *blank_stencil_new(const char *text)
{
    PrismExplanation *stencil = prism_explanation_new((const uint8_t[]){0}, 1, 0);
    stencil->text = text;
    return stencil;
}

PrismExplainedField *blank_add_field(PrismExplanation *stencil, PrismFieldKind kind, unsigned size)
{
    PrismExplainedField *field = prism_explanation_add_field(stencil, kind, blank_fields[kind].name, size);
    field->why = blank_field_meaning(kind);
    const BlankGroup *blank = kind == PRISM_FIELD_VEX && size == 2 ? vex2 : blank_fields[kind].groups;
    if (blank->value >= 0)
        stencil->bytes[field->offset] = blank->value << (8 - blank->width);
    for (; blank->name; blank++) {
        PrismBitGroup *group =
            prism_explanation_add_group(stencil, blank->name, blank->width, (PrismSubject){0}, "", _(blank->meaning));
        group->is_open = blank->value < 0;
        group->is_inverted = blank->value == INVERTED;
        group->extends = blank->extends;
    }
    return field;
}

PrismExplainedField *blank_add_box(PrismExplanation *stencil, PrismFieldKind kind, const char *name, const char *words)
{
    PrismExplainedField *field = prism_explanation_add_field(stencil, kind, name, 1);
    field->why = blank_field_meaning(kind);
    stencil->stand_ins[field->offset] = words;
    return field;
}

void blank_finish(PrismExplanation *stencil)
{
    const PrismExplainedField *last = &stencil->fields[stencil->field_count - 1];
    stencil->length = last->offset + last->size;
    uint8_t open[PRISM_MAX_LENGTH + 1] = {0};
    for (const PrismBitGroup *group = stencil->groups; group < stencil->groups + stencil->group_count; group++)
        open[group->first_bit / 8] |=
            group->is_open ? ((1U << group->width) - 1) << (8 - group->first_bit % 8 - group->width) : 0;
    for (unsigned i = 0; i < stencil->length; i++) {
        g_autofree char *digits = prism_hex(stencil->bytes + i, 1, TRUE);
        if (open[i] && !stencil->stand_ins[i])
            stencil->stand_ins[i] = prism_explanation_printf(stencil, "%c%c", open[i] >> 4 ? '_' : digits[0],
                                                             open[i] & 15 ? '_' : digits[1]);
    }
}
