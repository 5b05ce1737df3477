/* Private to this folder: the facts about one decoded instruction, and the files that put them into words. */
#pragma once

#include "explain/explain.h"

#include <glib/gi18n-lib.h>

typedef struct {
    PrismExplanation *out;
    const PrismExplainOptions *options;
    PrismInstruction instruction; /* as decoded, without hints */
    const PrismEncoding *encoding;
    const PrismForm *form;
    PrismMode mode;
    const char *mnemonic;                     /* as a sentence has it; see specimen_name() */
    const char *operands[PRISM_MAX_OPERANDS]; /* as printed */
    const char *values[PRISM_MAX_OPERANDS];   /* their numbers, in the base that the text uses */
    const PrismOperand *memory;               /* the one that ModRM addresses, or NULL */
    unsigned mod, reg, rm;
    PrismExplainedField *field; /* the one being explained */
} Specimen;

#define SAY(...) prism_explanation_printf(specimen->out, __VA_ARGS__)

#define NO_SUBJECT ((PrismSubject){PRISM_ASPECT_NONE, PRISM_ANY})
#define WHOLE(aspect) ((PrismSubject){PRISM_ASPECT_##aspect, PRISM_ANY})
#define PART(aspect, operand) ((PrismSubject){PRISM_ASPECT_##aspect, operand})

/* "0101", valid to the end of the block. */
#define BITS(value, width) specimen_write_bits((char[9]){0}, value, width)
const char *specimen_write_bits(char *room, unsigned value, unsigned width);

/* Two sentences as one text; either may be NULL. */
const char *specimen_join(const Specimen *specimen, const char *first, const char *second);
/* A register or mnemonic for use in a sentence: in quotation marks if it would read as a word there. */
const char *specimen_name(const Specimen *specimen, const char *name);
const char *specimen_hex(const Specimen *specimen, unsigned offset, unsigned size);
const char *specimen_number(const Specimen *specimen, int64_t value); /* with a real minus sign */
const char *specimen_byte_count(const Specimen *specimen, uint64_t count);
int64_t specimen_stored_number(const Specimen *specimen, unsigned offset, unsigned size); /* sign-extended */

PrismBitGroup *specimen_add(const Specimen *specimen, const char *name, unsigned width, PrismSubject subject,
                            const char *label, const char *meaning);
unsigned specimen_next_bit(const Specimen *specimen);
unsigned specimen_peek(const Specimen *specimen, unsigned width); /* the bits that the next group will get */

/* The first operand with that role, or PRISM_ANY. */
unsigned specimen_operand_with(const Specimen *specimen, PrismRole role);
bool specimen_has_prefix(const Specimen *specimen, uint8_t byte);
static inline bool has_rex_w(const PrismEncoding *encoding)
{
    bool has_rex = encoding->extension_size && prism_extension_kind(encoding) <= PRISM_FIELD_REX2;
    return has_rex && encoding->bytes[prism_opcode_offset(encoding) - 1] & 8;
}
/* Whether a segment prefix adds its base to this address. */
bool specimen_moves_address(const Specimen *specimen, const PrismOperand *memory);
/* The operand whose size word stands for the operand size, or else the mnemonic. */
PrismSubject specimen_size_subject(const Specimen *specimen);

/* Spaces separate the `names`. */
bool name_is_one_of(const char *name, const char *names);

static inline bool mnemonic_is_one_of(unsigned mnemonic, const char *names)
{
    return name_is_one_of(prism_mnemonics[mnemonic].name, names);
}

static inline bool specimen_is(const Specimen *specimen, const char *names)
{
    return mnemonic_is_one_of(specimen->instruction.mnemonic, names);
}

static inline const char *specimen_mnemonic_label(const Specimen *specimen)
{
    return prism_mnemonics[specimen->instruction.mnemonic].name;
}

static inline const char *register_name(unsigned reg)
{
    return prism_registers[reg].name;
}

/* A claim that some bits matter, or do not, is put to the decoder: these read the bytes again with one change. */
typedef struct {
    enum {
        TRIAL_SAME,
        TRIAL_OTHER,
        TRIAL_INVALID,
    } outcome;
    PrismInstruction instruction;
    PrismEncoding encoding;
} Trial;

Trial specimen_try_xor(const Specimen *specimen, unsigned offset, unsigned mask);
Trial specimen_try_flip(const Specimen *specimen, unsigned bit);
Trial specimen_try_without(const Specimen *specimen, uint8_t prefix);
/* The other instruction's mnemonic, or its form where the mnemonic is ours too. */
const char *specimen_trial_name(const Specimen *specimen, const Trial *trial);

/* Each of these fills specimen->field. */
void explain_prefix(const Specimen *specimen);
void explain_rex(const Specimen *specimen);
void explain_rex2(const Specimen *specimen);
void explain_vex(const Specimen *specimen); /* also XOP and EVEX */
void explain_opcode(const Specimen *specimen);
void explain_modrm(const Specimen *specimen);
void explain_sib(const Specimen *specimen);
void explain_displacement(const Specimen *specimen, unsigned operand);
void explain_distance(const Specimen *specimen, unsigned operand);
void explain_immediate(const Specimen *specimen, unsigned operand);
/* Fills the field, and returns true, if the immediate is four numbers of two bits. */
bool explain_shuffle(const Specimen *specimen, unsigned operand);
/* What this value of a vector instruction's immediate does, or NULL. */
const char *explain_vector_control(const Specimen *specimen, unsigned value);
/* Why a symbol has a wide field whatever its value. */
const char *explain_full_width(const Specimen *specimen, const char *symbol);
void explain_placeholder(const Specimen *specimen, PrismSubject subject);
/* How the field holds `value`: in hex, two's complement or low byte first. NULL where that is plain to see. */
const char *explain_storage(const Specimen *specimen, int64_t value, const char *number);

/* Adds the three bits that name a register. */
PrismBitGroup *explain_register_bits(const Specimen *specimen, const char *name, PrismSubject subject, unsigned reg);

typedef enum {
    EXTENSION_R,
    EXTENSION_X,
    EXTENSION_B,
    EXTENSION_R4, /* AVX-512's R′ */
    EXTENSION_X4,
    EXTENSION_B4,
    EXTENSION_V4, /* AVX-512's V′ */
} ExtensionBit;

/* Adds a bit that lengthens a register's number. Returns its sentence if a register needs it set, otherwise NULL. */
const char *explain_extension_bit(const Specimen *specimen, ExtensionBit bit);

/* Each of these adds some bits of a prefix, and returns what the whole field should say of them, or NULL. */
const char *explain_vex_w(const Specimen *specimen); /* also REX2's */
const char *explain_default_flags(const Specimen *specimen);
const char *explain_integer_evex_tail(const Specimen *specimen);

/* Of a condition's four bits: "ne", and the translated "not equal or not zero (ZF = 0)". */
const char *condition_suffix(unsigned code);
const char *condition_test(unsigned code);

/* "0F 38", or NULL for a map that no escape bytes lead to. */
const char *opcode_map_name(unsigned map);

/* That, or else the number of the instruction's map. */
const char *specimen_map_name(const Specimen *specimen);

/* What C4, C5, 62 or 8F means where it starts no prefix. */
const char *older_use_of(uint8_t first_byte);

/* Why the opcode is this one and not a shorter or longer one, or NULL. */
const char *explain_form_choice(const Specimen *specimen);
void explain_notation(const Specimen *specimen);
void explain_notes(const Specimen *specimen);

/* Fills an explanation whose bytes the decoder refused. */
void explain_failure(PrismExplanation *out);

/* An instruction's text, with the explanation's syntax, address and symbols. */
char *explanation_print(const PrismExplanation *explanation, const PrismInstruction *instruction);
/* Gives a decoded instruction of the same meaning the values as the explanation shows them. */
void explanation_restore(const PrismExplanation *explanation, PrismInstruction *decoded);
/* A line of data, in the explanation's syntax, for its bytes. */
char *explanation_as_data(const PrismExplanation *explanation);
