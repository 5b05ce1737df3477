/* The languages of x86, and their directives joined in one table. */
#include "assemble/reader/reader.h"

static const PrismLanguage *const languages[] = {
    [PRISM_DIALECT_PLAIN] = &common_language,
    [PRISM_DIALECT_NASM] = &nasm_language,
    [PRISM_DIALECT_MASM] = &masm_language,
    [PRISM_DIALECT_GNU] = &gnu_language,
};

const PrismLanguage *language_of(PrismDialect dialect)
{
    return dialect < G_N_ELEMENTS(languages) ? languages[dialect] : &common_language;
}

/* Nearly every line's second word is looked up, so the tables are joined in one that is quick to ask. */
static const Directive *all_directives(void)
{
    static Directive slots[DIRECTIVE_SLOTS];
    static gsize is_filled;
    if (!g_once_init_enter(&is_filled))
        return slots;
    for (size_t i = 0; i < G_N_ELEMENTS(languages); i++) {
        for (const Directive *directive = languages[i]->directives; directive->name; directive++) {
            unsigned at = g_str_hash(directive->name);
            while (slots[at % DIRECTIVE_SLOTS].name)
                at++;
            slots[at % DIRECTIVE_SLOTS] = *directive;
            slots[at % DIRECTIVE_SLOTS].dialect = languages[i]->dialect;
        }
    }
    g_once_init_leave(&is_filled, 1);
    return slots;
}

Vocabulary vocabulary_of(const PrismLanguage *language)
{
    bool is_joined = language == language_of(language->dialect);
    return (Vocabulary){all_directives(), is_joined ? NULL : language->directives, language->dialect};
}
