#include "function-list.h"

#include "document/document.h"
#include "formats/compiled/compiled.h"
#include "input.h"
#include "report.h"

/* Address, size, kind and name, the last of which may hold blanks. Scripts read this, so it is not translated. */
static void append_function(GString *out, const PrismBinaryFunction *function, int address_width)
{
    char numbers[64];
    g_snprintf(numbers, sizeof numbers, "0x%0*" G_GINT64_MODIFIER "x %7u  %-8s  ", address_width, function->address,
               function->size,
               function->is_stub       ? "stub"
               : function->is_resolver ? "resolver"
                                       : "function");
    g_string_append(out, numbers);
    g_autofree char *demangled = prism_demangle(function->name, true);
    g_string_append(out, demangled ? demangled : function->name);
    g_string_append_c(out, '\n');
}

int cli_list_functions(const char *path, PrismMode mode, const char *output)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) contents = prism_document_read(path, &error);
    g_autoptr(PrismBinary) binary = contents ? prism_compiled_read(contents, mode, &error) : NULL;
    if (!binary)
        return cli_report_refusal(cli_input_name(path), error);

    unsigned count;
    const PrismBinaryFunction *functions = prism_binary_functions(binary, &count);
    int address_width = count ? ((int)g_bit_storage(functions[count - 1].address) + 3) / 4 : 0;
    g_autoptr(GString) out = g_string_new(NULL);
    for (unsigned i = 0; i < count; i++) {
        const char *member = functions[i].section->member;
        if (member && (i == 0 || member != functions[i - 1].section->member))
            g_string_append_printf(out, "%s%s:\n", i ? "\n" : "", member);
        append_function(out, &functions[i], address_width);
    }
    return cli_write(output, out->str, out->len);
}
