/* Labels. Bytes never move once emitted, so a forward use leaves a field that binding fills in. */
#include "jit/state.h"

#include "codec/bits.h"
#include "codec/encode.h"
#include "jit/shortcut.h"

PrismLabel prism_label_new(PrismContext *context)
{
    if (prism_context_check(context))
        return (PrismLabel){0};
    if (!prism_vector_reserve(&context->labels, sizeof(LabelState), 1)) {
        prism_context_fail(context, PRISM_ERROR_NO_MEMORY);
        return (PrismLabel){0};
    }
    ((LabelState *)context->labels.items)[context->labels.count] = (LabelState){0};
    return (PrismLabel){context->first_label_id + context->labels.count++};
}

static LabelState *find_label(const PrismContext *context, uint32_t id)
{
    uint32_t index = id - context->first_label_id;
    return index < context->labels.count ? (LabelState *)context->labels.items + index : NULL;
}

PrismStatus prism_label_bind(PrismContext *context, PrismLabel label)
{
    PrismStatus status = prism_context_check(context);
    if (status)
        return status;
    LabelState *state = find_label(context, label.id);
    if (!state || state->is_bound)
        return prism_context_fail(context, PRISM_ERROR_BAD_LABEL);

    const LabelUse *uses = context->uses.items;
    int64_t here = (int64_t)context->bytes.count;
    for (uint32_t use = state->may_be_too_far ? state->last_use : 0; use; use = uses[use - 1].previous_use)
        if (!fits_signed(here + uses[use - 1].addend, uses[use - 1].size))
            return prism_context_fail(context, PRISM_ERROR_BRANCH_RANGE);
    for (uint32_t use = state->last_use; use; use = uses[use - 1].previous_use) {
        uint64_t distance = htole64(here + uses[use - 1].addend);
        uint8_t *field = (uint8_t *)context->bytes.items + uses[use - 1].field_at;
        /* A size that the compiler knows makes it one store. */
        if (uses[use - 1].size == 4)
            memcpy(field, &distance, 4);
        else
            memcpy(field, &distance, uses[use - 1].size);
        context->waiting_uses--;
    }
    *state = (LabelState){.offset = here, .is_bound = true};
    return PRISM_OK;
}

/* The field is in the latest instruction, and there is room for another use. */
static void add_use(PrismContext *context, LabelState *label, int32_t offset, size_t field_at, unsigned size)
{
    ((LabelUse *)context->uses.items)[context->uses.count++] =
        (LabelUse){field_at, size, offset - (int64_t)context->bytes.count, label->last_use};
    label->may_be_too_far |= size < 4 || offset;
    label->last_use = context->uses.count;
    context->waiting_uses++;
}

static PrismStatus append_waiting(PrismContext *context, LabelState *label, int32_t offset, PrismEncoding *encoding)
{
    bool is_branch = encoding->form->slots[0].role == PRISM_ROLE_RELATIVE;
    unsigned at = prism_displacement_offset(encoding);
    unsigned size = is_branch ? encoding->immediate_size : encoding->displacement_size;
    size_t start = context->bytes.count;
    memset(encoding->bytes + at, 0, size);

    if (!prism_vector_reserve(&context->uses, sizeof(LabelUse), 1))
        return prism_context_fail(context, PRISM_ERROR_NO_MEMORY);
    PrismStatus status = prism_context_append(context, encoding->bytes, encoding->length);
    if (!status)
        add_use(context, label, offset, start + at, size);
    return status;
}

bool prism_end_with_distance(PrismContext *context, int64_t place, unsigned length)
{
    LabelState *label = find_label(context, (uint64_t)place >> 32);
    if (!label || !prism_vector_reserve(&context->uses, sizeof(LabelUse), 1))
        return false;
    int32_t offset = (int32_t)place;
    size_t end = context->bytes.count + length;
    int64_t distance = label->is_bound ? (int64_t)label->offset + offset - (int64_t)end : 0;
    if (!fits_signed(distance, 4))
        return false;
    store_little_endian((uint8_t *)context->bytes.items + end - 4, distance);
    context->bytes.count = end;
    if (!label->is_bound)
        add_use(context, label, offset, end - 4, 4);
    return true;
}

bool prism_branch_by_shortcut(PrismContext *context, PrismMnemonic mnemonic, int64_t place)
{
    const LabelState *label = find_label(context, (uint64_t)place >> 32);
    if (!label || mnemonic >= PRISM_MNEMONIC_COUNT || !shortcut_branches[mnemonic].near_size)
        return false;
    ShortcutBranch branch = shortcut_branches[mnemonic];
    uint8_t *out = (uint8_t *)context->bytes.items + context->bytes.count;
    int64_t distance = (int64_t)label->offset + (int32_t)place - (int64_t)(context->bytes.count + 2);
    if (label->is_bound && branch.short_opcode && fits_signed(distance, 1)) {
        store_little_endian(out, branch.short_opcode | (uint64_t)distance << 8);
        context->bytes.count += 2;
        return true;
    }
    store_little_endian(out, branch.near_opcode);
    return prism_end_with_distance(context, place, branch.near_size + 4);
}

PrismStatus prism_emit_with_label(PrismContext *context, const PrismInstruction *instruction)
{
    PrismInstruction resolved = *instruction;
    PrismOperand *operand = resolved.operands;
    while (!(operand->flags & PRISM_VALUE_IS_LABEL))
        operand++;
    LabelState *label = find_label(context, (uint64_t)operand->value >> 32);
    if (!label)
        return prism_context_fail(context, PRISM_ERROR_BAD_LABEL);

    size_t here = context->bytes.count;
    int32_t offset = (int32_t)operand->value;
    operand->flags = PRISM_VALUE_IS_ADDRESS;
    operand->value = label->is_bound ? (int64_t)label->offset + offset : (int64_t)here;
    if (!label->is_bound && operand->kind == PRISM_OPERAND_TARGET && !operand->size &&
        !resolved.hints.displacement_size)
        resolved.hints.displacement_size = 4;

    PrismEncoding encoding;
    PrismStatus status = prism_encode(&resolved, context->mode, here, &encoding);
    if (status)
        return prism_context_fail(context, status);
    return label->is_bound ? prism_context_append(context, encoding.bytes, encoding.length)
                           : append_waiting(context, label, offset, &encoding);
}
