#include "codec/encoding.h"

#include "codec/bits.h"

typedef struct {
    PrismField *fields;
    size_t count;
    unsigned offset;
} FieldList;

/* An absent field is written too, and then written over: that costs less than asking. */
STEP void add(FieldList *list, PrismFieldKind kind, unsigned size, unsigned operand)
{
    uint32_t members = htole32(((size << 8) + list->offset) << 8 | kind | operand << 24);
    memcpy(&list->fields[list->count], &members, sizeof members);
    list->count += size != 0;
    list->offset += size;
}

STEP void add_rare_values(FieldList *list, const PrismEncoding *encoding)
{
    const PrismForm *form = encoding->form;
    add(list, PRISM_FIELD_DISP, encoding->displacement_size,
        encoding->modrm_size ? form->pattern.in_rm : form->slots[1].role == PRISM_ROLE_MOFFS);
    for (unsigned at = 0; at < form->operand_count; at++) {
        unsigned role = form->slots[at].role;
        if (role == PRISM_ROLE_IMMEDIATE || role == PRISM_ROLE_RELATIVE || role == PRISM_ROLE_IS4)
            add(list, role == PRISM_ROLE_RELATIVE ? PRISM_FIELD_REL : PRISM_FIELD_IMM,
                role == PRISM_ROLE_IS4 ? 1 : form->slots[at].size, at);
    }
    /* What is left: a far pointer's segment, 3DNow!'s opcode, or the 10 of a bare aam. */
    add(list, form->map == PRISM_MAP_3DNOW ? PRISM_FIELD_OPCODE : PRISM_FIELD_IMM, encoding->length - list->offset,
        form->slots[0].role == PRISM_ROLE_SELECTOR ? 0 : PRISM_ANY);
}

/* May write one field more than it counts. */
STEP unsigned list_fields(const PrismEncoding *encoding, PrismField *fields)
{
    static const uint8_t extensions[] = {PRISM_FIELD_REX, PRISM_FIELD_VEX, PRISM_FIELD_XOP, PRISM_FIELD_EVEX};
    const PrismForm *form = encoding->form;
    const PrismPattern *pattern = &form->pattern;
    FieldList list = {fields};
    for (unsigned i = 0; i < encoding->prefix_count; i++)
        add(&list, (encoding->bytes[i] & 0xf0) == REX ? PRISM_FIELD_REX : PRISM_FIELD_PREFIX, 1, PRISM_ANY);
    add(&list, extensions[form->space], encoding->extension_size, PRISM_ANY);
    add(&list, PRISM_FIELD_OPCODE, encoding->opcode_size, PRISM_ANY);
    add(&list, PRISM_FIELD_MODRM, encoding->modrm_size, PRISM_ANY);
    add(&list, PRISM_FIELD_SIB, encoding->sib_size, PRISM_ANY);
    if (UNLIKELY(pattern->rare_operands | pattern->has_rare_rules)) {
        add_rare_values(&list, encoding);
    } else {
        add(&list, PRISM_FIELD_DISP, encoding->displacement_size, pattern->in_rm);
        add(&list, PRISM_FIELD_IMM - (form->slots[0].role == PRISM_ROLE_RELATIVE), encoding->immediate_size,
            pattern->in_value);
    }
    return list.count;
}

static __attribute__((noinline)) unsigned list_longest(const PrismEncoding *encoding, PrismField *fields)
{
    PrismField roomy[UINT8_MAX + PRISM_MAX_LENGTH];
    unsigned count = list_fields(encoding, roomy);
    memcpy(fields, roomy, count * sizeof *fields);
    return count;
}

unsigned prism_encoding_fields(const PrismEncoding *encoding, PrismField fields[PRISM_MAX_LENGTH])
{
    return UNLIKELY(encoding->length == PRISM_MAX_LENGTH) ? list_longest(encoding, fields)
                                                          : list_fields(encoding, fields);
}

const char *prism_field_kind_name(PrismFieldKind kind)
{
    static const char names[][8] = {"prefix", "rex", "vex",  "xop", "evex", "opcode",
                                    "modrm",  "sib", "disp", "rel", "imm"};
    return names[kind];
}
