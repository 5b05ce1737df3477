/* A 64-bit program for Windows passes arguments in other registers than the C library of Linux reads. */
#include "run/findings/rules.h"

#include <glib/gi18n-lib.h>

void check_windows_arguments(Inquiry *inquiry)
{
    unsigned setter = inquiry_setter(inquiry, PRISM_CL);
    uint64_t pointed;
    if (inquiry->word != 8 || !inquiry->callee || !inquiry_has_failed(inquiry) || setter <= inquiry->last_service ||
        inquiry_setter(inquiry, PRISM_DIL) > inquiry->last_service ||
        !inquiry_read(inquiry, inquiry->before->general[PRISM_CPU_CX], 1, &pointed))
        return;
    inquiry_tell(inquiry, inquiry_line(inquiry, inquiry->step),
                 _("%s takes its first argument in rdi, but %s put an address in rcx, as on Windows. Programs run as "
                   "on Linux here, with arguments in rdi, rsi, rdx, rcx, r8 and r9."),
                 inquiry->callee, inquiry_place_of(inquiry, setter));
}
