/* One instruction, explained: the plain data that every view draws. x86 and Y86 both fill it. */
#pragma once

#include "codec/encoding.h"
#include "explain/services.h"
#include "explain/site.h"
#include "habits/habits.h"
#include "text/syntax.h"

#include <glib.h>

typedef enum {
    PRISM_ASPECT_NONE, /* fixed, unused or ignored bits */
    /* Of the instruction as a whole. */
    PRISM_ASPECT_MNEMONIC,
    PRISM_ASPECT_PREFIX, /* lock, rep and their kin */
    PRISM_ASPECT_MASK,
    PRISM_ASPECT_ZEROING,
    PRISM_ASPECT_ROUNDING,
    PRISM_ASPECT_FLAGS, /* {nf} and {dfv=…} */
    /* Of one operand. */
    PRISM_ASPECT_OPERAND, /* all of it: a register, an immediate, a target; mod for a memory operand */
    PRISM_ASPECT_SIZE,
    PRISM_ASPECT_SEGMENT,
    PRISM_ASPECT_BASE,
    PRISM_ASPECT_INDEX,
    PRISM_ASPECT_SCALE,
    PRISM_ASPECT_DISPLACEMENT,
    PRISM_ASPECT_BROADCAST,
} PrismAspect;

/* What some bits encode, or some text stands for. */
typedef struct {
    uint8_t aspect;  /* PrismAspect */
    uint8_t operand; /* counted in Intel's order, or PRISM_ANY for the instruction as a whole */
} PrismSubject;

/* Whether pointing at `pointed` lights `other`: they are the same, or `other` is a part of that whole operand. */
gboolean prism_subject_covers(PrismSubject pointed, PrismSubject other);

/* Bits that belong together. A field's groups spell its bytes as stored, high bit first; none crosses a byte. */
typedef struct {
    const char *name;    /* as in the manual: "W", "mod", "index"; or "fixed", "opcode", "byte 0" */
    const char *label;   /* a word or two to draw under the bits ("r9", "×2", "low"), or "" */
    const char *meaning; /* a sentence */
    uint8_t width;
    uint8_t value;
    uint8_t first_bit; /* counted from the high bit of the instruction's first byte */
    bool shows_name;   /* false where the name would only clutter a figure */
    PrismSubject subject;
    bool is_inverted; /* it is stored with each bit flipped */
    bool is_open;     /* in a stencil: it can have any value */
    const char
        *extends; /* for a further bit of a register's number, the name of the group with the low bits; or NULL */
} PrismBitGroup;

typedef enum {
    PRISM_FIELD_IN_USE,
    PRISM_FIELD_IGNORED,     /* a prefix that changes nothing */
    PRISM_FIELD_PLACEHOLDER, /* zeros that stand for a symbol whose value is not known; `label` names it */
    PRISM_FIELD_AT_FAULT,    /* where bytes stop being an instruction */
    PRISM_FIELD_UNREAD,      /* the bytes after that; `kind` means nothing */
} PrismFieldState;

typedef struct {
    /* Gives the colour. Y86's icode:ifun is an opcode, rA:rB a ModRM, and its constant an imm, disp or rel. */
    PrismFieldKind kind;
    PrismFieldState state;
    bool processors_differ; /* on a prefix that is shown as ignored */
    const char *name;       /* "Prefix", "REX", "ModRM", "rA:rB" */
    const char *label;      /* to draw under the whole field where its groups have no labels ("add group"), or "" */
    const char *why;        /* a sentence or a few */
    uint8_t offset;
    uint8_t size;
    uint8_t group_count;
    PrismBitGroup *groups;
} PrismExplainedField;

/* A stretch of the instruction's text. Spans are in order and do not overlap. */
typedef struct {
    unsigned start; /* in bytes */
    unsigned length;
    PrismSubject subject;
    int field; /* the field that holds most of it, or -1 */
} PrismTextLink;

/* A term of the manual's notation: "/0" and what that says here. */
typedef struct {
    const char *term;
    const char *meaning;
} PrismTerm;

#define PRISM_MAX_GROUPS (8 * PRISM_MAX_LENGTH)
#define PRISM_MAX_LINKS 32
#define PRISM_MAX_TERMS 20
#define PRISM_MAX_NOTES 10

/* Reference-counted, and unchanged once filled. No string is NULL unless its comment says so. */
typedef struct {
    const char *text;     /* assembles to exactly these bytes where `is_spelled` */
    const char *summary;  /* what the mnemonic does */
    const char *form;     /* "ADD r/m16, imm16" */
    const char *notation; /* "81 /0 iw" */
    const char *problem;  /* why the bytes are no instruction, or NULL. With one, `text` is a line of data. */
    bool is_spelled;

    uint64_t address;
    uint8_t length;
    uint8_t bytes[PRISM_MAX_LENGTH + 1];
    const char *stand_ins[PRISM_MAX_LENGTH + 1]; /* in a stencil, what stands in place of a byte's digits; or NULL */

    unsigned field_count, group_count, link_count, term_count, note_count;
    PrismExplainedField fields[PRISM_MAX_LENGTH + 1];
    PrismBitGroup groups[PRISM_MAX_GROUPS]; /* those of all fields, in order */
    PrismTextLink links[PRISM_MAX_LINKS];
    PrismTerm terms[PRISM_MAX_TERMS];
    const char *notes[PRISM_MAX_NOTES]; /* worth knowing, but about no one field */

    /* x86 only. `instruction` has the hints that select these bytes. */
    bool is_x86;
    PrismMode mode;
    PrismSyntax syntax;
    PrismAssembler assembler; /* whose habits those hints reckon with */
    PrismStatus status;
    PrismInstruction instruction;
    PrismInstruction written; /* what the bytes were encoded from; without a mnemonic if nothing */
    PrismEncoding encoding;
    const char *symbols[PRISM_MAX_OPERANDS]; /* the text shown for an operand's value, or NULL */
    bool is_unknown[PRISM_MAX_OPERANDS];     /* that symbol has no value yet */
    bool default_rel;
    PrismAccumulator accumulator;
    PrismSite *site; /* or NULL, if it stands in no program */

    GStringChunk *strings;
} PrismExplanation;

PrismExplanation *prism_explanation_ref(PrismExplanation *explanation);
void prism_explanation_unref(PrismExplanation *explanation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PrismExplanation, prism_explanation_unref)

/* The first field from `first` on that has this name or kind ("modrm"), in any case, or this number from 1; or -1. */
int prism_explanation_find_field(const PrismExplanation *explanation, const char *name, unsigned first);

/* Whether a keyboard's letters stand for that name: in any case, with ' for a prime and - for a minus. */
bool prism_name_is_typed_as(const char *name, const char *typed);

/* Whether its other encodings can only be found by assembling its program again. */
bool prism_explanation_needs_program(const PrismExplanation *explanation);

static inline bool prism_explanation_is_slow_to_vary(const PrismExplanation *explanation)
{
    return prism_explanation_needs_program(explanation) && explanation->site->is_slow;
}

void prism_site_unref(PrismSite *site);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PrismSite, prism_site_unref)

/* For those who fill one: add each field and then its groups, in stored order. Offsets and values come from `bytes`.
 * Strings are not copied: give static ones, or those made by prism_explanation_printf(). */
PrismExplanation *prism_explanation_new(const uint8_t *bytes, size_t length, uint64_t address);
const char *prism_explanation_printf(PrismExplanation *explanation, const char *format, ...) G_GNUC_PRINTF(2, 3);
PrismExplainedField *prism_explanation_add_field(PrismExplanation *explanation, PrismFieldKind kind, const char *name,
                                                 unsigned size);
PrismBitGroup *prism_explanation_add_group(PrismExplanation *explanation, const char *name, unsigned width,
                                           PrismSubject subject, const char *label, const char *meaning);
/* One group for each byte of the last field, which holds a little-endian number written as `value`. */
void prism_explanation_add_number(PrismExplanation *explanation, PrismSubject subject, const char *value);
void prism_explanation_add_link(PrismExplanation *explanation, PrismTextLink link);
void prism_explanation_add_term(PrismExplanation *explanation, const char *term, const char *meaning);
void prism_explanation_add_note(PrismExplanation *explanation, const char *note);

/* "48 89 e5", or in capitals. */
char *prism_hex(const uint8_t *bytes, size_t length, gboolean capitals);
