#include "isa/syscall.h"

#include <seccomp.h>

PrismStatus prism_syscall_number(const char *name, PrismMode mode, int *number)
{
    int found = seccomp_syscall_resolve_name_arch(mode == PRISM_MODE_64 ? SCMP_ARCH_X86_64 : SCMP_ARCH_X86, name);
    /* libseccomp makes up negative numbers for calls that only other architectures have. */
    if (found < 0)
        return PRISM_ERROR_MISSING_SYMBOL;
    *number = found;
    return PRISM_OK;
}
