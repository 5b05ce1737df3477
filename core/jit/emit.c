/* Appending instructions, data and frames. */
#include "jit/given-names.h"

#include "codec/encode.h"

PrismStatus prism_emit_instruction(PrismContext *context, const PrismInstruction *instruction)
{
    PrismStatus status = prism_context_check(context);
    if (status)
        return status;
    for (unsigned i = 0; i < instruction->operand_count && i < PRISM_MAX_OPERANDS; i++)
        if (instruction->operands[i].flags & PRISM_VALUE_IS_LABEL)
            return prism_emit_with_label(context, instruction);

    PrismEncoding encoding;
    status = prism_encode(instruction, context->mode, context->bytes.count, &encoding);
    return status ? prism_context_fail(context, status)
                  : prism_context_append(context, encoding.bytes, encoding.length);
}

PrismStatus prism_emit_data(PrismContext *context, const void *data, size_t size)
{
    PrismStatus status = prism_context_check(context);
    if (status)
        return status;
    if (!prism_vector_reserve(&context->data, sizeof(DataRange), 1))
        return prism_context_fail(context, PRISM_ERROR_NO_MEMORY);
    size_t start = context->bytes.count;
    status = prism_context_append(context, data, size);
    if (!status)
        ((DataRange *)context->data.items)[context->data.count++] = (DataRange){start, start + size};
    return status;
}

/* All of them or none. */
static PrismStatus emit_together(PrismContext *context, const PrismInstruction *instructions, unsigned count)
{
    size_t start = context->bytes.count;
    PrismStatus status = PRISM_OK;
    for (unsigned i = 0; i < count && !status; i++)
        status = prism_emit_instruction(context, &instructions[i]);
    if (status)
        context->bytes.count = start;
    return status;
}

static PrismStatus check_frame(PrismContext *context, const PrismFrame *frame)
{
    PrismStatus status = prism_context_check(context);
    if (!status && !prism_convention_fits(frame->convention, context->mode))
        status = prism_context_fail(context, PRISM_ERROR_WRONG_MODE);
    return status;
}

PrismStatus prism_emit_prologue(PrismContext *context, const PrismFrame *frame)
{
    PrismInstruction prologue[PRISM_MAX_FRAME_INSTRUCTIONS];
    PrismStatus status = check_frame(context, frame);
    return status ? status : emit_together(context, prologue, prism_frame_prologue(context->mode, prologue));
}

PrismStatus prism_emit_epilogue(PrismContext *context, const PrismFrame *frame)
{
    PrismInstruction epilogue[PRISM_MAX_FRAME_INSTRUCTIONS];
    PrismStatus status = check_frame(context, frame);
    return status ? status : emit_together(context, epilogue, prism_frame_epilogue(frame, epilogue));
}
