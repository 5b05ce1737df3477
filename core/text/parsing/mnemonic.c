/* From a written name to a mnemonic: AT&T's names, size suffixes and predicates. */
#include "text/parsing/reading.h"
#include "text/spelling.h"

static PrismMnemonic find_att_name(const char *name, size_t length)
{
    for (size_t i = 0; i < G_N_ELEMENTS(prism_att_names); i++)
        if (length == 4 && memcmp(prism_att_names[i].name, name, length) == 0)
            return prism_att_names[i].mnemonic;
    return PRISM_NO_MNEMONIC;
}

/* movzbl and movslq name both sizes; movzb and movzxb only the source's. */
static PrismMnemonic find_extension(const char *name, PrismNameParts *parts)
{
    if (memcmp(name, "mov", 3) != 0 || (name[3] != 's' && name[3] != 'z'))
        return PRISM_NO_MNEMONIC;
    bool is_signed = name[3] == 's';
    const char *sizes = name + 4 + (name[4] == 'x');
    size_t count = strlen(sizes);
    if (count == 0 || count > 2 || !strchr(is_signed ? "bwl" : "bw", sizes[0]) || !strchr("wlq", sizes[1]) ||
        strcmp(name, "movsl") == 0)
        return PRISM_NO_MNEMONIC;
    parts->source_size = prism_suffix_size(sizes[0]);
    parts->suffix = sizes[1];
    return !is_signed ? PRISM_MOVZX : sizes[0] == 'l' ? PRISM_MOVSXD : PRISM_MOVSX;
}

static bool takes_att_suffix(PrismMnemonic mnemonic, char letter)
{
    const PrismForm *first = prism_first_form(mnemonic);
    unsigned size = mnemonic ? prism_att_suffix_size(mnemonic, letter) : 0;
    if (size > 10)
        return first->space != PRISM_SPACE_LEGACY;
    if (!size || prism_is_x87(mnemonic) || prism_is_loop(mnemonic))
        return size;
    for (const PrismForm *form = first; form < prism_forms_end(mnemonic); form++) {
        if (form->operand_size)
            return true;
        for (unsigned i = 0; i < form->operand_count; i++)
            if (prism_registers[form->slots[i].reg].group == PRISM_CLASS_GENERAL)
                return true;
    }
    return false;
}

static PrismMnemonic find_att(const char *name, size_t length, PrismNameParts *parts)
{
    PrismMnemonic mnemonic = find_extension(name, parts);
    if (mnemonic || (mnemonic = find_att_name(name, length)))
        return mnemonic;

    parts->suffix = name[length - 1];
    mnemonic = find_att_name(name, length - 1);
    mnemonic = mnemonic ? mnemonic : prism_mnemonic_find(name, length - 1);
    if (!mnemonic && g_str_has_prefix(name, "fi") && g_str_has_suffix(name, "ll")) {
        parts->suffix = 'q';
        mnemonic = prism_mnemonic_find(name, length - 2);
    }
    return takes_att_suffix(mnemonic, parts->suffix) ? mnemonic : PRISM_NO_MNEMONIC;
}

static PrismMnemonic find_intel(const char *name, size_t length, PrismNameParts *parts)
{
    PrismMnemonic mnemonic = prism_mnemonic_find(name, length - 1);
    parts->suffix = name[length - 1];
    return strchr("wdq", parts->suffix) && mnemonic && prism_takes_size_letter(mnemonic) ? mnemonic : PRISM_NO_MNEMONIC;
}

PrismMnemonic prism_read_mnemonic(const char *name, size_t length, PrismSyntax syntax, PrismNameParts *parts)
{
    *parts = (PrismNameParts){0};
    PrismMnemonic mnemonic = prism_mnemonic_find(name, length);
    if (G_LIKELY(mnemonic) || length < 2 || length >= PRISM_NAME_ROOM)
        return mnemonic;

    char lower[PRISM_NAME_ROOM] = "";
    for (size_t i = 0; i < length; i++)
        lower[i] = (char)(name[i] >= 'A' && name[i] <= 'Z' ? name[i] | 0x20 : name[i]);
    if (length == strlen("xcrypt-ecb") && lower[6] == '-') {
        memmove(lower + 6, lower + 7, 3);
        return prism_mnemonic_find(lower, length - 1);
    }
    mnemonic = syntax == PRISM_SYNTAX_ATT ? find_att(lower, length, parts) : find_intel(lower, length, parts);
    if (mnemonic)
        return mnemonic;

    *parts = (PrismNameParts){.has_predicate = true};
    return prism_predicate_find(lower, &parts->predicate);
}
