/* Calls to the functions of this process. */
#include "jit/given-names.h"

#include <dlfcn.h>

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
