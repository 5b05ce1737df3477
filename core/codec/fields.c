#include "codec/encoding.h"

#include "codec/bits.h"

typedef struct {
    PrismField *fields;
    unsigned count;
    unsigned offset;
} FieldList;

/* An absent field is written too, and then written over: that costs less than asking. */
STEP void add(FieldList *list, PrismFieldKind kind, unsigned size, unsigned operand)
{
    list->fields[list->count] = (PrismField){kind, list->offset, size, operand};
    list->count += size != 0;
    list->offset += size;
}

static void add_immediates(FieldList *list, const PrismEncoding *encoding)
{
    const PrismForm *form = encoding->form;
    for (unsigned others = form->other_operands; others; others &= others - 1) {
        unsigned at = __builtin_ctz(others);
        unsigned role = form->slots[at].role;
        if (role == PRISM_ROLE_IMMEDIATE || role == PRISM_ROLE_RELATIVE || role == PRISM_ROLE_IS4)
            add(list, role == PRISM_ROLE_RELATIVE ? PRISM_FIELD_REL : PRISM_FIELD_IMM,
                role == PRISM_ROLE_IS4 ? 1 : form->slots[at].size, at);
    }
    /* What is left: a far pointer's segment, 3DNow!'s opcode, or the 10 of a bare aam. */
    if (list->offset < encoding->length)
        add(list, form->map == PRISM_MAP_3DNOW ? PRISM_FIELD_OPCODE : PRISM_FIELD_IMM, encoding->length - list->offset,
            form->slots[0].role == PRISM_ROLE_SELECTOR ? 0 : PRISM_ANY);
}

unsigned prism_encoding_fields(const PrismEncoding *encoding, PrismField fields[PRISM_MAX_LENGTH])
{
    static const uint8_t extensions[] = {PRISM_FIELD_REX, PRISM_FIELD_VEX, PRISM_FIELD_XOP, PRISM_FIELD_EVEX};
    const PrismForm *form = encoding->form;
    /* Only an instruction of 15 one-byte fields could fill the caller's array before the last absent field. */
    PrismField spare[PRISM_MAX_LENGTH + 1];
    FieldList list = {UNLIKELY(encoding->length == PRISM_MAX_LENGTH) ? spare : fields};

    for (unsigned i = 0; i < encoding->prefix_count; i++) {
        bool is_rex = (encoding->bytes[i] & 0xf0) == REX;
        add(&list, is_rex ? PRISM_FIELD_REX : PRISM_FIELD_PREFIX, 1, PRISM_ANY);
    }
    unsigned addressed =
        form->flags & PRISM_FORM_MODRM ? form->operand_in[PRISM_ROLE_RM] : form->slots[1].role == PRISM_ROLE_MOFFS;
    add(&list, extensions[form->space], encoding->extension_size, PRISM_ANY);
    add(&list, PRISM_FIELD_OPCODE, encoding->opcode_size, PRISM_ANY);
    add(&list, PRISM_FIELD_MODRM, encoding->modrm_size, PRISM_ANY);
    add(&list, PRISM_FIELD_SIB, encoding->sib_size, PRISM_ANY);
    add(&list, PRISM_FIELD_DISP, encoding->displacement_size, addressed);
    if (encoding->immediate_size)
        add_immediates(&list, encoding);
    if (list.fields == spare)
        memcpy(fields, spare, list.count * sizeof *fields);
    return list.count;
}

const char *prism_field_kind_name(PrismFieldKind kind)
{
    static const char names[][8] = {"prefix", "rex", "vex",  "xop", "evex", "opcode",
                                    "modrm",  "sib", "disp", "rel", "imm"};
    return names[kind];
}
