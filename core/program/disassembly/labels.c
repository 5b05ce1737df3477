/* Labels: the binary's names in a spelling that every syntax reads, and those that are made from an address. */
#include "program/disassembly/disassembler.h"

#include "text/number.h"

#include <glib/gi18n-lib.h>

enum {
    LONGEST_SPELLING = 1 << 12
};

/* Among NASM's local labels, any other kind would end their scope. */
static void choose_prefix(LabelTable *labels, const PrismProgram *in)
{
    g_autoptr(GArray) names = in ? prism_program_list_names(in) : NULL;
    unsigned highest = 0;
    bool has_locals = false;
    for (unsigned i = 0; names && i < names->len; i++) {
        const char *name = g_array_index(names, PrismName, i).name;
        const char *ours = g_strrstr(name, "loc");
        has_locals |= strchr(name, '.') != NULL;
        if (ours && strchr(ours, '_'))
            highest = MAX(highest, CLAMP(g_ascii_strtoull(ours + strlen("loc"), NULL, 10), 1, INT32_MAX));
    }
    g_snprintf(labels->prefix, sizeof labels->prefix, highest ? "%sloc%u_" : "%sloc_", has_locals ? "." : "",
               highest + 1);
}

void labels_init(Disassembler *self)
{
    self->labels = (LabelTable){
        g_ptr_array_new_with_free_func(g_free),      g_hash_table_new(g_int64_hash, g_int64_equal),
        g_hash_table_new(g_str_hash, g_str_equal),   g_hash_table_new(g_str_hash, g_str_equal),
        g_array_new(FALSE, FALSE, sizeof(uint64_t)), g_string_chunk_new(1 << 12),
    };
    choose_prefix(&self->labels, self->options->in);
}

void labels_clear(LabelTable *labels)
{
    g_hash_table_unref(labels->by_address);
    g_hash_table_unref(labels->externals);
    g_hash_table_unref(labels->spellings);
    g_ptr_array_unref(labels->all);
    g_array_unref(labels->in_text);
    g_string_chunk_free(labels->strings);
}

/* The assembler tells other words, such as mnemonics, from names by where they stand. */
static bool is_reserved(const char *name, size_t length)
{
    static const char words[] =
        " st not offset byte word dword fword qword tbyte tword pword oword yword zword xword "
        "mmword xmmword ymmword zmmword sbyte sword sdword sqword real4 real8 real10 short "
        "near far strict to ptr rel abs nosplit a16 a32 a64 wrt flat bcst dup low high "
        "db dw dd df dq dp dt ddq do dy dz equ resb resw resd resq rest reso resy resz times "
        "incbin istruc proc end endp ends endm macro label group proto record struc struct union "
        "segment typedef textequ catstr substr instr sizestr rb rw rd rq ";
    char word[sizeof " xmmword "] = " ";
    if (length + 2 >= sizeof word)
        return false;
    for (size_t i = 0; i < length; i++)
        word[i + 1] = g_ascii_tolower(name[i]);
    word[length + 1] = ' ';
    return prism_register_find(name, length) || strstr(words, word);
}

/* Such a name would be taken for one of ours, for one of NASM's macros, or for `name@GOTOFF`. */
static bool is_misleading(const char *name, size_t length, LabelPlace place)
{
    static const char *const suffixes[] = {"gotpcrel",  "gotoff",    "gotpc",   "tpoff", "ntpoff",
                                           "dtpoff",    "gottpoff",  "tlsgd",   "tlsld", "tlsldm",
                                           "gotntpoff", "indntpoff", "tlsdesc", NULL};
    const char *ours = g_strrstr(name, "loc_");
    const char *at = strrchr(name, '@');
    g_autofree char *suffix = at ? g_ascii_strdown(at + 1, -1) : NULL;
    if (ours && (ours == name || ours[-1] == '.') && !ours[4 + strspn(ours + 4, "0123456789abcdef")])
        return true;
    if (suffix && (g_str_equal(suffix, "plt") || g_str_equal(suffix, "got")))
        return place == LABEL_EXTERNAL || !g_str_equal(suffix, at + 1);
    return (suffix && g_strv_contains(suffixes, suffix)) ||
           (length > 4 && g_str_has_prefix(name, "__") && g_str_has_suffix(name, "__") && name[length - 3] != '_' &&
            (!g_ascii_islower(name[2]) || g_str_has_prefix(name, "__float") || g_str_has_prefix(name, "__utf")));
}

/* A first dot would make it local. Letters beyond ASCII stay, as far as the lexer takes them. */
static GString *make_plain(const char *name, LabelPlace place)
{
    GString *plain = g_string_new(NULL);
    for (name += strspn(name, "."); *name && plain->len < LONGEST_SPELLING;) {
        uint8_t first = *name;
        gunichar letter =
            first > 0xc2 && first != 0xe2 && first != 0xe3 && first != 0xef ? g_utf8_get_char_validated(name, -1) : 0;
        size_t length = g_unichar_isalpha(letter) ? (size_t)(g_utf8_next_char(name) - name) : 1;
        if (length > 1)
            g_string_append_len(plain, name, length);
        else
            g_string_append_c(plain, g_ascii_isalnum(first) || strchr("_.$@?", first) ? first : '_');
        name += length;
    }
    if (!plain->len || g_ascii_isdigit(*plain->str) || *plain->str == '$' || (*plain->str == '@' && plain->len <= 2))
        g_string_prepend_c(plain, '_');
    return is_misleading(plain->str, plain->len, place) ? g_string_append_c(plain, '_') : plain;
}

static void spell(Disassembler *self, TextLabel *label)
{
    LabelTable *labels = &self->labels;
    g_autoptr(GString) plain = make_plain(label->name, label->place);
    size_t length = plain->len;
    void *wanted, *count;
    if (g_hash_table_lookup_extended(labels->spellings, plain->str, &wanted, &count)) {
        unsigned number = GPOINTER_TO_UINT(count);
        do
            g_string_append_printf(g_string_truncate(plain, length), "_%u", ++number);
        while (g_hash_table_contains(labels->spellings, plain->str));
        g_hash_table_insert(labels->spellings, wanted, GUINT_TO_POINTER(number));
    }
    char *spelling = g_string_chunk_insert(labels->strings, plain->str);
    g_hash_table_insert(labels->spellings, spelling, GUINT_TO_POINTER(1));

    const char *suffix = strrchr(label->name, '@');
    g_autofree char *stem = suffix && *label->name == '_' ? g_strndup(label->name, suffix - label->name) : NULL;
    g_autofree char *demangled = prism_demangle(stem ? stem : label->name, true);
    if (demangled)
        label->meaning = g_string_chunk_insert(labels->strings, demangled);
    else if (!g_str_equal(spelling, label->name + strspn(label->name, ".")))
        label->meaning = label->name;

    if (is_reserved(plain->str, plain->len)) {
        bool is_gnu = disassembler_is_gnu(self);
        g_string_append(g_string_prepend(plain, is_gnu ? "\"" : "$"), is_gnu ? "\"" : "");
        spelling = g_string_chunk_insert(labels->strings, plain->str);
    }
    label->spelling = spelling;
}

TextLabel *labels_at(const Disassembler *self, uint64_t address)
{
    return g_hash_table_lookup(self->labels.by_address, &address);
}

TextLabel *labels_add(Disassembler *self, const char *name, uint64_t address, LabelPlace place)
{
    LabelTable *labels = &self->labels;
    TextLabel *first =
        place == LABEL_EXTERNAL ? g_hash_table_lookup(labels->externals, name) : labels_at(self, address);
    for (TextLabel *known = first; known; known = known->alias) {
        if (known->place == place && g_str_equal(known->name, name))
            return known;
    }
    TextLabel *label = g_new(TextLabel, 1);
    *label = (TextLabel){g_string_chunk_insert(labels->strings, name), .address = address, .place = place};
    spell(self, label);
    g_ptr_array_add(labels->all, label);
    if (first) {
        label->alias = first->alias;
        first->alias = label;
    } else if (place == LABEL_EXTERNAL) {
        g_hash_table_insert(labels->externals, (char *)label->name, label);
    } else {
        g_hash_table_insert(labels->by_address, &label->address, label);
    }
    return label;
}

void labels_settle(Disassembler *self)
{
    for (unsigned i = 0; i < self->labels.all->len; i++) {
        const TextLabel *label = self->labels.all->pdata[i];
        if (label->place == LABEL_IN_TEXT)
            g_array_append_val(self->labels.in_text, label->address);
    }
    g_array_sort(self->labels.in_text, disassembler_compare_addresses);
}

/* The label whose scope the line is in. Of several for one line, the first is written last. */
static const TextLabel *find_owner(const Disassembler *self, const Stretch *stretch, size_t at)
{
    const GArray *addresses = self->labels.in_text;
    if (self->scope && self->scope->address >= stretch->address && at < stretch->size &&
        stretch->address + at - self->scope->address < self->scope_end - self->scope->address)
        return self->scope;
    unsigned count = disassembler_count_up_to(addresses, stretch->address + MIN(at, stretch->size - 1));
    uint64_t address = count ? g_array_index(addresses, uint64_t, count - 1) : 0;
    return count && address >= stretch->address ? labels_at(self, address) : NULL;
}

static void append_made_name(const Disassembler *self, GString *out, const Stretch *stretch, size_t at)
{
    const TextLabel *owner = stretch->is_code ? find_owner(self, stretch, at) : NULL;
    if (owner && owner != self->scope && !disassembler_is_gnu(self))
        g_string_append(out, owner->spelling);
    char number[PRISM_NUMBER_ROOM];
    char *digits = number + strlen("0x");
    char *end = prism_number_write_hex(number, stretch->address + at);
    if (owner)
        g_string_append_c(out, '.');
    g_string_append_len(g_string_append(out, self->labels.prefix), digits, end - digits);
    /* The next section may start at the same address. */
    if (at == stretch->size && self->stretches->len > 1)
        g_string_append(out, "_end");
}

void labels_append_use(Disassembler *self, GString *out, const Stretch *stretch, size_t at)
{
    if (stretch->notes[at] & HAS_NAME)
        g_string_append(out, labels_at(self, stretch->address + at)->spelling);
    else
        append_made_name(self, out, stretch, at);
}

/* GNU as takes an @ in a name that is being defined only between quotes. */
void labels_append_defined_name(Disassembler *self, const TextLabel *label)
{
    bool needs_quotes = disassembler_is_gnu(self) && strchr(label->spelling, '@');
    g_string_append(self->out, needs_quotes ? "\"" : "");
    g_string_append(self->out, label->spelling);
    g_string_append(self->out, needs_quotes ? "\"" : "");
}

static void append_label(Disassembler *self, const TextLabel *label, bool is_resolver)
{
    if (label->place != LABEL_IN_TEXT)
        return;
    labels_append_defined_name(self, label);
    g_string_append_c(self->out, ':');
    if (label->meaning)
        comment_append(self, label->meaning);
    if (is_resolver)
        comment_append(self, _("a resolver: it returns the address of the version that suits this processor"));
    g_string_append_c(self->out, '\n');
}

void labels_append_definition(Disassembler *self, const Stretch *stretch, size_t at)
{
    if (stretch->notes[at] & HAS_NAME) {
        uint64_t address = stretch->address + at;
        const PrismBinaryFunction *function = prism_binary_function_at(self->binary, address);
        function = function && function->address == address ? function : NULL;
        if (function && at > 0)
            g_string_append_c(self->out, '\n');
        const GArray *addresses = self->labels.in_text;
        unsigned next = disassembler_count_up_to(addresses, address);
        self->scope = labels_at(self, address);
        self->scope_end = next < addresses->len ? g_array_index(addresses, uint64_t, next) : UINT64_MAX;
        for (const TextLabel *alias = self->scope->alias; alias; alias = alias->alias)
            append_label(self, alias, false);
        append_label(self, self->scope, function && function->is_resolver);
    } else {
        append_made_name(self, self->out, stretch, at);
        g_string_append_len(self->out, ":\n", 2);
    }
}
