/* What the parts of the disassembler share. Private to this folder.
 *
 * A text is made of stretches of bytes. The first pass finds where lines start and what they mention, which in an
 * object file brings in more stretches. The second pass writes the lines. */
#pragma once

#include "codec/decode.h"
#include "object/lookup.h"
#include "program/disassemble.h"

/* What the first pass learns about each byte. */
enum {
    STARTS_LINE = 1 << 0,
    IS_TARGET = 1 << 1,   /* its line needs a label */
    MAY_SHRINK = 1 << 2,  /* a near jump starts here, and goes not very far */
    READS_ALIKE = 1 << 3, /* an instruction starts here whose text depends on its bytes alone */
    IS_DATA = 1 << 4,
    HAS_NAME = 1 << 5,
    HAS_REMARK = 1 << 6,
    SPLITS = 1 << 7,                 /* data is known to start or to end here */
    IS_BOUNDARY = HAS_NAME | SPLITS, /* no instruction reaches across it */
};

#define NOTES_PAST_END 16

typedef struct {
    uint64_t address;
    size_t size;
    const uint8_t *bytes;        /* NULL if it only reserves space */
    const PrismSection *section; /* NULL without a binary */
    bool is_code;
    uint8_t *notes;           /* for each byte, and NOTES_PAST_END more */
    const PrismFixup *fixups; /* that the text must show, by address */
    unsigned fixup_count;
} Stretch;

typedef enum {
    LABEL_IN_TEXT,
    LABEL_OUTSIDE,  /* it has an address, but its bytes are not in the text */
    LABEL_EXTERNAL, /* only the linker will know its address */
} LabelPlace;

/* One of the binary's names, as the text has it. */
typedef struct TextLabel TextLabel;
struct TextLabel {
    const char *name;
    const char *spelling;
    const char *meaning; /* the demangled name, or the true one if it is spelled otherwise; or NULL */
    uint64_t address;
    LabelPlace place;
    /* How its own section reaches it: by a field that waits for the linker, or by one that does not. */
    bool is_relocated, is_reached_directly;
    TextLabel *alias; /* the next at that address */
};

typedef struct {
    GPtrArray *all;         /* in the order of their first mention */
    GHashTable *by_address; /* the first of those that have one */
    GHashTable *externals;  /* by name */
    GHashTable *spellings;  /* each that is taken, and how many names have asked for it */
    GArray *in_text;        /* after the first pass: the addresses of those in the text, in order */
    GStringChunk *strings;
    char prefix[32]; /* of the labels that are made from an address */
} LabelTable;

/* How a value is written: as a label, or as the address of a line that gets one. */
typedef struct {
    TextLabel *label;
    const Stretch *stretch; /* with neither of the two, the value stays a number */
    uint64_t address;       /* that is meant */
    int64_t offset;         /* from the label */
    const char *suffix;     /* "GOTPCREL", or NULL */
    enum {
        FROM_ZERO,
        FROM_HERE, /* the field holds a distance, though the processor does not take it as one */
        FROM_HERE_TO_GOT,
    } origin;
} Mention;

/* An instruction that has been written. Its key is its bytes, and its size in the last. */
typedef struct {
    uint64_t key[2];
    char text[47];
    uint8_t text_length;
} PrintedInstruction;

#define PRINTED_BITS 14

/* What an instruction's first bytes settle, whatever numbers follow them. */
typedef struct {
    uint32_t head;
    uint8_t head_size, length;
    uint8_t distance_size; /* of a branch */
    bool may_be_shortened;
} KnownHead;

#define HEAD_BITS 13
#define MNEMONIC_WIDTH 7

typedef struct {
    const PrismBinary *binary; /* or NULL */
    const PrismDisassemblyOptions *options;
    PrismSyntax syntax;
    const PrismBinaryFunction *function; /* that the text is of, or NULL */
    bool has_origin;                     /* so a number can stand for an address */
    bool is_relocatable;                 /* not linked yet */
    bool shows_64_bits;                  /* by a register, so the text need not name its mode */
    /* Where a program that is linked for one place has its sections. A number between the two may be an address. */
    uint64_t lowest, highest;

    GPtrArray *stretches; /* in the order of the text */
    GTree *by_address;
    size_t size;                                /* of all stretches */
    size_t code_room, data_room, reserved_room; /* for the bytes that the first pass brings in */
    GArray *landmarks;                          /* the addresses of symbols and functions, in order */
    GArray *variables;                          /* PrismExtent, in order */
    GArray *data_bases;                         /* those that code mentions, in order; NULL until they are needed */
    const GArray *remarks;
    LabelTable labels;

    size_t done, next_report; /* in bytes, of both passes */
    GString *out;
    size_t marked_at;                         /* in `out` */
    uint64_t scope_end;                       /* the address of the next label */
    const TextLabel *scope;                   /* the last label written, to which NASM's local ones belong */
    char jump_heads[256][MNEMONIC_WIDTH + 1]; /* by the last byte of the opcode */
    KnownHead *heads;                         /* by a hash */
    PrintedInstruction *printed;              /* by a hash of the bytes */
    GString *values[PRISM_MAX_OPERANDS];
    GHashTable *section_names, *taken_section_names; /* each section's in the text, and the set of them */
} Disassembler;

static inline bool disassembler_is_gnu(const Disassembler *self)
{
    return prism_syntax_is_gnu(self->syntax);
}

static inline int disassembler_compare_addresses(const void *first, const void *second)
{
    uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

static inline unsigned disassembler_count_up_to(const GArray *addresses, uint64_t address)
{
    return prism_count_up_to(addresses->data, addresses->len, sizeof address, address);
}

static inline bool operand_is_relative(const PrismOperand *operand)
{
    return operand->kind == PRISM_OPERAND_TARGET ||
           (operand->kind == PRISM_OPERAND_MEMORY && operand->reg == PRISM_RIP);
}

static inline bool stretch_decode(const Disassembler *self, const Stretch *stretch, size_t at,
                                  PrismInstruction *instruction, PrismEncoding *encoding)
{
    return prism_decode(stretch->bytes + at, stretch->size - at, self->options->mode, stretch->address + at,
                        instruction, encoding) == PRISM_OK;
}

static inline size_t stretch_fixup_offset(const Stretch *stretch, const PrismFixup *fixup)
{
    return stretch->section->address + fixup->offset - stretch->address;
}

/* Tells the caller how far the work is. Returns false if it is to stop. */
static inline bool disassembler_go_on(Disassembler *self, size_t at)
{
    if (self->out && self->out->len > PRISM_MAX_SOURCE_SIZE)
        return false;
    if (self->done + at < self->next_report || !self->options->progress)
        return true;
    self->next_report = self->done + at + (1 << 16);
    return self->options->progress(0.5 * (self->done + at) / self->size, self->options->progress_data);
}

/* comments.c */
/* Starts a comment after a statement. */
void comment_begin(Disassembler *self);
/* Appends a comment that stays one, whatever the text holds. */
void comment_append(Disassembler *self, const char *text);
void comment_append_string(Disassembler *self, const char *string);
G_GNUC_PRINTF(2, 3) void comment_append_line(Disassembler *self, const char *format, ...);

/* labels.c */
void labels_init(Disassembler *self);
void labels_clear(LabelTable *labels);
TextLabel *labels_at(const Disassembler *self, uint64_t address);
/* The label of that name and address. It is added if it is new. */
TextLabel *labels_add(Disassembler *self, const char *name, uint64_t address, LabelPlace place);
/* Between the passes. */
void labels_settle(Disassembler *self);
/* Appends the name of the line that starts at that offset. */
void labels_append_use(Disassembler *self, GString *out, const Stretch *stretch, size_t at);
void labels_append_definition(Disassembler *self, const Stretch *stretch, size_t at);
void labels_append_defined_name(Disassembler *self, const TextLabel *label);

/* stretches.c */
void stretches_init(Disassembler *self);
void stretches_clear(Disassembler *self);
/* Notes the binary's symbols and functions in that range, to which the stretches are then confined. */
void stretches_find_landmarks(Disassembler *self, uint64_t first, uint64_t last);
Stretch *stretches_add(Disassembler *self, Stretch stretch);
Stretch *stretches_add_from(Disassembler *self, const PrismSection *section, uint64_t address, size_t size);
/* The function's size; before linking, with that of any that it runs on into. */
size_t stretches_reach_of(const Disassembler *self, const PrismBinaryFunction *function);
Stretch *stretches_at(const Disassembler *self, uint64_t address);
/* The same, but the function or the section of data around the address is added if the text lacks it and has room. */
Stretch *stretches_require(Disassembler *self, uint64_t address);
/* The first fixup whose field starts at or after the offset, or NULL. */
const PrismFixup *stretch_next_fixup(const Stretch *stretch, size_t at);
/* The fixup that starts at the offset, if it can be an item of data that ends by `limit`. */
const PrismFixup *stretch_data_fixup(const Stretch *stretch, size_t at, size_t limit);
const PrismRemark *stretches_remark_at(const Disassembler *self, uint64_t address);

/* mentions.c. In the first pass, these mark targets and bring in what the text lacks. */
/* For each operand that holds an address. Returns a bit for each that has a fixup. */
unsigned mentions_of_instruction(Disassembler *self, const Stretch *stretch, size_t at,
                                 const PrismInstruction *instruction, const PrismEncoding *encoding,
                                 Mention mentions[PRISM_MAX_OPERANDS]);
/* For a fixup in data. If it counts from the start of a table, that is `base`. */
Mention mention_of_data(Disassembler *self, const Stretch *stretch, const PrismFixup *fixup, Mention *base);
void mention_append(Disassembler *self, GString *out, const Mention *mention);
/* The line's first comment: what the open fields among those bytes hold, unless all are zero. */
void mentions_append_held(Disassembler *self, const Stretch *stretch, size_t at, size_t size);

static inline bool mention_has_label(const Mention *mention)
{
    return mention->label || mention->stretch;
}

/* scan.c: the first pass. Returns false if it was cancelled. */
bool scan_stretch(Disassembler *self, Stretch *stretch);

/* data.c: appends a statement of data, and returns how many bytes it stands for. */
size_t data_append(Disassembler *self, const Stretch *stretch, size_t at);

/* code.c: the second pass. Returns false if it was cancelled, or the text has grown too large. */
bool code_append_stretch(Disassembler *self, const Stretch *stretch);

/* frame.c: the lines around the stretches. */
void frame_append_heading(Disassembler *self);
void frame_append_before(Disassembler *self, unsigned index);
void frame_append_ending(Disassembler *self);
