/* %use. */
#include "source/nasm/nasm.h"

static void name_register(Nasm *nasm, unsigned number, const char *suffix, PrismRegister reg)
{
    g_autofree char *name = g_strdup_printf("r%u%s", number, suffix);
    nasm_define(nasm, text_of(name), text_of(prism_registers[reg].name), true);
}

/* Of NASM's packages we have the one that gives every register a number: r0 is rax, and r8l is r8b. */
bool nasm_read_use(Nasm *nasm, Text rest, int variant)
{
    Text package = nasm_word(&rest).text;
    if (!text_is(package, "altreg")) {
        nasm->source->setting.problems->lacks_definitions = true;
        return source_fail(nasm->source, _("'%%use %.*s' is not supported"), TEXT_ARGUMENTS(package));
    }
    static const char *const suffixes[] = {"b", "w", "d", ""};
    static const PrismRegister high_bytes[] = {PRISM_AH, PRISM_CH, PRISM_DH, PRISM_BH};
    for (unsigned number = 0; number < 16; number++) {
        name_register(nasm, number, "l", prism_general_register(1, number));
        for (unsigned i = 0; number < 8 && i < G_N_ELEMENTS(suffixes); i++)
            name_register(nasm, number, suffixes[i], prism_general_register(1U << i, number));
        if (number < G_N_ELEMENTS(high_bytes))
            name_register(nasm, number, "h", high_bytes[number]);
    }
    return true;
}
