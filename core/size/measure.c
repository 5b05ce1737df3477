#include "size/measure.h"

#include "formats/compiled/compiled.h"
#include "program/error.h"

#include <glib/gi18n-lib.h>

PrismSizeReport *prism_size_of_either(const PrismProgram *program, PrismBinary *binary, const char *symbol,
                                      GError **error)
{
    if (binary) {
        const PrismBinaryFunction *function = symbol ? prism_compiled_function(binary, symbol, error) : NULL;
        return function || !symbol ? prism_size_of_binary(binary, function) : NULL;
    }
    PrismSizeReport *report = prism_size_of_program(program, symbol);
    if (!report)
        g_set_error(error, PRISM_PROGRAM_ERROR, PRISM_PROGRAM_ERROR_REFUSED, _("no code has the label “%s”"), symbol);
    return report;
}
