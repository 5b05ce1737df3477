/* Finds a directive among those of all languages. */
#include "assemble/reader/reader.h"

enum {
    NAME_ROOM = 32
};

static const Directive *find_word(const Vocabulary *vocabulary, const char *word)
{
    for (const Directive *own = vocabulary->own; own && own->name; own++) {
        if (g_str_equal(own->name, word))
            return own;
    }
    const Directive *slots = vocabulary->slots;
    const Directive *found = NULL;
    for (unsigned at = g_str_hash(word); slots[at % DIRECTIVE_SLOTS].name; at++) {
        const Directive *slot = &slots[at % DIRECTIVE_SLOTS];
        if ((!found || slot->dialect == vocabulary->dialect) && g_str_equal(slot->name, word))
            found = slot;
    }
    return found;
}

const Directive *directive_find(const Vocabulary *vocabulary, const char *name, size_t length)
{
    char word[NAME_ROOM];
    length = MIN(length, sizeof word - 1);
    for (size_t i = 0; i < length; i++)
        word[i] = name[i] >= 'A' && name[i] <= 'Z' ? name[i] | 0x20 : name[i];
    word[length] = '\0';
    const Directive *found = find_word(vocabulary, word);
    char *underscore = !found && *word == '.' ? strchr(word, '_') : NULL;
    if (!underscore)
        return found;
    underscore[1] = '\0';
    return find_word(vocabulary, word);
}
