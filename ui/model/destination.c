#include "model/destination.h"

#include "document/machine.h"

static PrismDestination find_in_binary(PrismFile *file, const PrismExplanation *explanation)
{
    PrismBinary *binary = prism_file_get_binary(file);
    /* After an edit, the text's addresses are no longer the binary's. Its names still are. */
    PrismReferent referent =
        prism_file_is_as_compiled(file) ? prism_binary_destination(binary, explanation->address) : (PrismReferent){0};
    if (referent.kind == PRISM_REFERS_TO_FUNCTION || referent.kind == PRISM_REFERS_TO_LABEL)
        return (PrismDestination){referent.function, referent.address + referent.offset, -1};
    const PrismBinaryFunction *function = referent.function;
    if (!function && referent.kind == PRISM_REFERS_TO_STUB)
        function = prism_binary_function_at(binary, referent.address);
    for (unsigned i = 0; !function && i < PRISM_MAX_OPERANDS; i++)
        function = explanation->symbols[i] ? prism_binary_find_function(binary, explanation->symbols[i]) : NULL;
    return (PrismDestination){function, function ? function->address : 0, -1};
}

gboolean prism_find_destination(PrismFile *file, PrismDestination *destination)
{
    PrismSession *session = prism_file_get_session(file);
    const PrismProgram *program = prism_session_get_program(session);
    const PrismExplanation *explanation = prism_session_get_explanation(session);
    if (!explanation || prism_session_get_busy(session))
        return FALSE;
    *destination = prism_file_get_binary(file) ? find_in_binary(file, explanation) : (PrismDestination){0};
    if (destination->function && destination->function != prism_file_get_function(file))
        return TRUE;
    uint64_t target;
    bool is_branch = prism_machine_of(program)->find_target(program, prism_session_get_current_line(session), &target);
    *destination = (PrismDestination){.line = is_branch ? (int)prism_program_line_at(program, target) : -1};
    return destination->line >= 0;
}
