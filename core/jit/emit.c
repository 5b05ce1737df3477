/* Appending instructions, data, calls and frames. */
#include "jit/given-names.h"

#include "codec/encode.h"

#include <dlfcn.h>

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

PrismStatus prism_emit_call_address(PrismContext *context, uintptr_t address)
{
    /* No convention keeps r11 or passes anything in it. rax would lose printf's count of vector arguments. */
    size_t start = context ? context->bytes.count : 0;
    PrismStatus status = prism_emit2(context, PRISM_MOVABS, prism_reg(PRISM_R11), prism_imm((int64_t)address));
    if (!status && (status = prism_emit1(context, PRISM_CALL, prism_reg(PRISM_R11))))
        context->bytes.count = start;
    return status;
}

PrismStatus prism_emit_call(PrismContext *context, const char *symbol)
{
    PrismStatus status = prism_context_check(context);
    if (status)
        return status;
    void *address = symbol ? dlsym(RTLD_DEFAULT, symbol) : NULL;
    if (!address)
        return prism_context_fail(context, PRISM_ERROR_MISSING_SYMBOL);
    /* The address follows REX and the opcode. Without memory for its name, a written file has just the number. */
    GivenName name = {context->bytes.count + 2, true, symbol};
    if (!(status = prism_emit_call_address(context, (uintptr_t)address)))
        prism_names_add(context, name);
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
