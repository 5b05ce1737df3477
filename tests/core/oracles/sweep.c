#include "sweep.h"

#include "support/support.h"
#include "text/printer.h"

void fault(const PrismForm *form, PrismMode mode, const char *format, ...)
{
    static unsigned shown[PRISM_FORM_COUNT];
    g_test_fail();
    if (form) {
        size_t key = g_test_verbose() ? (size_t)(form - prism_forms) : prism_mnemonics[form->mnemonic].first_form;
        if (shown[key] & mode)
            return;
        shown[key] |= mode;
    }
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *what = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_printerr("%u-bit: %s  (%s | %s)\n", mode, what, form ? prism_form_name(form) : "no form",
               form ? prism_form_notation(form) : "");
}

void fault_in(const PrismInstruction *instruction, const PrismEncoding *encoding, const char *what)
{
    g_autofree char *hex = support_hex(encoding->bytes, encoding->length);
    g_autofree char *text = prism_instruction_text(instruction, PRISM_SYNTAX_MASM, encoding->mode);
    fault(encoding->form, encoding->mode, "%s: %s: %s", hex, text, what);
}

bool form_matches(const PrismForm *form, const char *pattern)
{
    g_autofree char *row = g_strconcat(prism_form_name(form), " | ", prism_form_notation(form), NULL);
    return g_pattern_match_simple(pattern, row);
}

bool form_matches_any(const PrismForm *form, const char *const *patterns, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (form_matches(form, patterns[i]))
            return true;
    return false;
}

void add_test_for_each_mode(const char *path, GTestDataFunc test)
{
    for (unsigned mode = PRISM_MODE_16; mode <= PRISM_MODE_64; mode *= 2) {
        g_autofree char *full = g_strdup_printf("%s/%u", path, mode);
        g_test_add_data_func(full, GUINT_TO_POINTER(mode), test);
    }
}

GRand *sweep_random(PrismMode mode)
{
    return g_rand_new_with_seed(g_test_thorough() ? (guint32)g_test_rand_int() : mode);
}

unsigned sweep_size(unsigned count)
{
    return g_test_thorough() ? 10 * count : count;
}
