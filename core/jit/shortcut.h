/* The emitter's shortcut for ordinary 64-bit instructions. It knows no rule of encoding: the build asks the codec for
 * the pieces (make-shortcuts.c), and this only looks them up and joins them. */
#pragma once

#include "codec/bits.h"
#include "isa/lookup.h"

#define SHORTCUT_OPERANDS 3
#define SHORTCUT_ROOM 32 /* it stores whole words, and so writes past the instruction */

/* Everything before the opcode's last byte: prefixes, REX, VEX or EVEX, and escapes. */
typedef struct {
    uint8_t bytes[6];
    uint8_t length;  /* SHORTCUT_NO_HEAD if the codec would not use this form with such registers */
    uint8_t vvvv_at; /* the place of vvvv's lowest bit */
} ShortcutHead;

#define SHORTCUT_NO_HEAD 0xff

/* A head depends on the bits above the three in ModRM and SIB, and above the four in vvvv. */
#define SHORTCUT_HEADS 64
static inline unsigned shortcut_head_number(unsigned reg, unsigned rm, unsigned index, unsigned vvvv)
{
    return reg >> 3 | rm >> 3 << 2 | index >> 3 << 4 | vvvv >> 4 << 5;
}

/* A form, with a register or with memory in r/m. */
typedef struct {
    uint16_t heads; /* its row of shortcut_heads; row 0 has none */
    uint16_t body;  /* the opcode's last byte and ModRM, with every register number 0 */
    uint8_t body_size;
    uint8_t reg_from, rm_from, vvvv_from; /* 8 times the operand's position; past the last, the number is 0 */
    uint8_t rm_at;                        /* the place of its three bits in the body */
    uint8_t immediate_size;
    uint8_t step_bits; /* a one-byte displacement counts in steps of 1 << step_bits */
    bool needs_size;   /* memory without a size would be in doubt */
} __attribute__((aligned(16))) ShortcutPlan;

typedef enum {
    DISPLACEMENT_ZERO,
    DISPLACEMENT_BYTE,
    DISPLACEMENT_FULL,
    DISPLACEMENT_KINDS
} DisplacementKind;

/* What a base register makes of ModRM and SIB. */
typedef struct {
    uint16_t modrm_and_sib;
    uint8_t size; /* of those two; 0 if the register is no ordinary base */
    uint8_t displacement_size;
} ShortcutBase;

/* What an index register and its scale add to SIB. */
typedef struct {
    uint8_t sib;
    bool is_usable;
} ShortcutIndex;

/* A branch's bytes before its distance. */
typedef struct {
    uint16_t near_opcode;
    uint8_t near_size;    /* of that; 0 if the mnemonic is no ordinary branch */
    uint8_t short_opcode; /* 0 if it has no short form */
} ShortcutBranch;

/* A whole instruction without operands. */
typedef struct {
    uint8_t bytes[7];
    uint8_t length; /* 0 if the mnemonic cannot stand alone */
} ShortcutWhole;

#define SHORTCUT_SCALES 9
#define SHORTCUT_ODD_REGISTER 0x80 /* in place of a number: the register has a rule of its own */

#pragma GCC visibility push(hidden)
extern const uint8_t shortcut_numbers[PRISM_REGISTER_LIMIT];
extern const ShortcutPlan shortcut_plans[PRISM_FORM_COUNT][2]; /* by whether there is memory */
extern const ShortcutHead shortcut_heads[][SHORTCUT_HEADS];
extern const ShortcutBase shortcut_bases[PRISM_REGISTER_LIMIT][2][DISPLACEMENT_KINDS]; /* by whether it has an index */
extern const ShortcutIndex shortcut_indexes[PRISM_REGISTER_LIMIT][SHORTCUT_SCALES];
extern const ShortcutBranch shortcut_branches[PRISM_MNEMONIC_COUNT];
extern const ShortcutWhole shortcut_wholes[PRISM_MNEMONIC_COUNT];
#pragma GCC visibility pop

#define SHORTCUT_STEP static inline __attribute__((always_inline))

/* What one pass over the operands finds. */
typedef struct {
    PrismFormSet forms;
    uint32_t numbers; /* a byte for each operand: its register's number, or its base's */
    const PrismOperand *memory;
    int64_t immediate;
    bool is_odd;
} ShortcutOperands;

SHORTCUT_STEP void shortcut_note(ShortcutOperands *seen, const PrismMatch *match, unsigned at,
                                 const PrismOperand *operand)
{
    unsigned shape = PRISM_SHAPE_IMPOSSIBLE;
    if (operand->kind == PRISM_OPERAND_REGISTER) {
        shape = prism_shape_of(operand);
        seen->numbers |= shortcut_numbers[operand->reg] << 8 * at;
    } else if (operand->kind == PRISM_OPERAND_MEMORY) {
        /* An address with no register has no base in the tables, so its own shape need not be found. */
        shape = prism_memory_shapes[operand->size];
        seen->is_odd |= operand->flags || operand->segment || operand->broadcast;
        seen->numbers |= shortcut_numbers[operand->reg] << 8 * at;
        seen->memory = operand;
    } else if (operand->kind == PRISM_OPERAND_IMMEDIATE) {
        shape = prism_shape_of_number(operand->value);
        seen->immediate = operand->value;
        seen->is_odd |= operand->flags || operand->size;
    }
    seen->forms &= prism_forms_with_shape(match, at, shape);
}

/* From the opcode's last byte to the displacement. */
typedef struct {
    uint64_t bytes;
    unsigned size;
} ShortcutBody;

SHORTCUT_STEP bool shortcut_add_address(ShortcutBody *body, const ShortcutPlan *plan, const PrismOperand *memory)
{
    int64_t full = memory->value, steps = full >> plan->step_bits;
    if (full != (int32_t)full || memory->scale >= SHORTCUT_SCALES || (plan->needs_size && !memory->size))
        return false;
    /* By arithmetic, since no branch predictor could guess these. */
    bool needs_full = (int64_t)((uint64_t)(int8_t)steps << plan->step_bits) != full;
    ShortcutBase base = shortcut_bases[memory->reg][memory->index != 0][(full != 0) + needs_full];
    ShortcutIndex index = shortcut_indexes[memory->index][memory->scale];
    uint64_t displacement = (uint32_t)(base.displacement_size == 1 ? steps : full);
    body->bytes |= (base.modrm_and_sib | index.sib << 8 | displacement << 8 * base.size) << 8;
    body->size = 1 + base.size + base.displacement_size;
    return base.size && index.is_usable;
}

/* Writes the instruction to `out`, which has SHORTCUT_ROOM, and returns its length. 0: ask the codec. */
SHORTCUT_STEP unsigned shortcut_encode(unsigned mnemonic, unsigned count, const PrismOperand *a, const PrismOperand *b,
                                       const PrismOperand *c, uint8_t *out)
{
    if (mnemonic >= PRISM_MNEMONIC_COUNT)
        return 0;
    if (count == 0) {
        memcpy(out, &shortcut_wholes[mnemonic], sizeof *shortcut_wholes);
        return shortcut_wholes[mnemonic].length;
    }
    const PrismMatch *match = &prism_matches[mnemonic];
    ShortcutOperands seen = {match->in_mode[PRISM_MODE_64 / 32] &
                             prism_forms_with_shape(match, count, PRISM_SHAPE_NONE)};
    shortcut_note(&seen, match, 0, a);
    if (count > 1)
        shortcut_note(&seen, match, 1, b);
    if (count > 2)
        shortcut_note(&seen, match, 2, c);
    if (seen.is_odd || !seen.forms || seen.numbers & SHORTCUT_ODD_REGISTER * 0x010101)
        return 0;

    const ShortcutPlan *plan = &shortcut_plans[match->first_form + __builtin_ctzll(seen.forms)][seen.memory != NULL];
    unsigned reg = (uint8_t)(seen.numbers >> plan->reg_from);
    unsigned rm = (uint8_t)(seen.numbers >> plan->rm_from);
    unsigned vvvv = (uint8_t)(seen.numbers >> plan->vvvv_from);
    unsigned index = 0;
    ShortcutBody body = {plan->body | reg % 8 << 11, plan->body_size};
    if (!seen.memory)
        body.bytes |= rm % 8 << plan->rm_at;
    else if (shortcut_add_address(&body, plan, seen.memory))
        index = shortcut_numbers[seen.memory->index];
    else
        return 0;

    const ShortcutHead *head = &shortcut_heads[plan->heads][shortcut_head_number(reg, rm, index, vvvv)];
    if (head->length == SHORTCUT_NO_HEAD || !fits_signed(seen.immediate, plan->immediate_size))
        return 0;
    size_t body_at = head->length, immediate_at = body_at + body.size;
    unsigned length = immediate_at + plan->immediate_size;
    store_little_endian(out, load_little_endian((const uint8_t *)head) ^ (uint64_t)(vvvv % 16) << head->vvvv_at);
    store_little_endian(out + body_at, body.bytes);
    store_little_endian(out + immediate_at, seen.immediate);
    return length;
}
