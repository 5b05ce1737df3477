/* From a context's bytes to a function, and its end. */
#include "jit/state.h"

#include "jit/memory.h"

#include <string.h>

/* The pages' own description comes first, so that the function pointer is all that a caller must keep. */
enum {
    CODE_OFFSET = 64,
    INT3 = 0xcc
};

#ifdef __x86_64__
#define CAN_RUN(mode) ((mode) == PRISM_MODE_64)
#else
#define CAN_RUN(mode) false
#endif

static PrismStatus make_function(const Vector *bytes, PrismFunction *function)
{
    PrismPages pages;
    PrismStatus status = prism_pages_map(&pages, 0, CODE_OFFSET + bytes->count + 1);
    if (status)
        return status;
    uint8_t *code = pages.start + CODE_OFFSET;
    memcpy(pages.start, &pages, sizeof pages);
    if (bytes->count)
        memcpy(code, bytes->items, bytes->count);
    /* Code that runs past its end traps at once. */
    memset(code + bytes->count, INT3, pages.size - CODE_OFFSET - bytes->count);

    status = prism_pages_seal(&pages, pages.size);
    if (status)
        prism_pages_unmap(&pages);
    else
        *function = (PrismFunction)(uintptr_t)code;
    return status;
}

PrismStatus prism_finalize(PrismContext *context, PrismFunction *function)
{
    *function = NULL;
    PrismStatus status = prism_context_check(context);
    if (status)
        return status;
    status = context->waiting_uses    ? PRISM_ERROR_UNBOUND_LABEL
             : CAN_RUN(context->mode) ? make_function(&context->bytes, function)
                                      : PRISM_ERROR_WRONG_MODE;
    context->is_finalized = status == PRISM_OK;
    context->roomy_until = 0;
    return status ? prism_context_fail(context, status) : PRISM_OK;
}

void prism_function_free(PrismFunction function)
{
    if (!function)
        return;
    PrismPages pages;
    memcpy(&pages, (const uint8_t *)(uintptr_t)function - CODE_OFFSET, sizeof pages);
    prism_pages_unmap(&pages);
}
