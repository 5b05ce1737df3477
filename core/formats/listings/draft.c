#include "formats/listings/draft.h"

#include "object/lookup.h"
#include "program/error.h"

#include <glib/gi18n-lib.h>

enum {
    MOST_ZEROS = 1 << 16,
    SECTION_ALIGNMENT = 16,
};

typedef struct {
    const char *name;
    unsigned member;
    uint64_t shift; /* from its addresses in the listing to those in the binary */
} ListedSection;

typedef struct {
    ListedPlace place;
    uint32_t first_byte, size;
} ListedRun;

typedef struct {
    ListedPlace place;
    const char *name;
    bool is_mention;
    uint32_t reach;
} ListedName;

typedef struct {
    ListedPlace place;
    const PrismRelocation *type;
    const char *name;
    int64_t addend;
} ListedRelocation;

typedef struct {
    unsigned section;
    PrismRemark remark;
} ListedRemark;

/* NOLINTBEGIN(bugprone-macro-parentheses): it declares its argument */
#define FOR_EACH(Type, each, array)                                                                                    \
    for (Type *each = (Type *)(void *)(array)->data; each && each < &g_array_index(array, Type, (array)->len); each++)
/* NOLINTEND(bugprone-macro-parentheses) */

void draft_init(ListingDraft *draft, PrismListing *listing, PrismMode mode)
{
    *draft = (ListingDraft){
        listing,
        mode,
        .sections = g_array_new(FALSE, FALSE, sizeof(ListedSection)),
        .bytes = g_byte_array_new(),
        .runs = g_array_new(FALSE, FALSE, sizeof(ListedRun)),
        .names = g_array_new(FALSE, FALSE, sizeof(ListedName)),
        .relocations = g_array_new(FALSE, FALSE, sizeof(ListedRelocation)),
        .remarks = g_array_new(FALSE, FALSE, sizeof(ListedRemark)),
    };
    draft_begin_section(draft, ".text", strlen(".text"));
}

void draft_clear(ListingDraft *draft)
{
    g_array_unref(draft->sections);
    g_byte_array_unref(draft->bytes);
    g_array_unref(draft->runs);
    g_array_unref(draft->names);
    g_array_unref(draft->relocations);
    g_array_unref(draft->remarks);
}

static const char *keep(const ListingDraft *draft, const char *text, size_t length)
{
    return g_string_chunk_insert_len(draft->listing->texts, text, length);
}

static ListedPlace here(const ListingDraft *draft, uint64_t address)
{
    return (ListedPlace){draft->sections->len - 1, address};
}

static ListedSection *section_of(const ListingDraft *draft, unsigned index)
{
    return &g_array_index(draft->sections, ListedSection, index);
}

static uint64_t address_of(const ListingDraft *draft, ListedPlace place)
{
    return place.address + section_of(draft, place.section)->shift;
}

void draft_begin_section(ListingDraft *draft, const char *name, size_t length)
{
    g_array_append_vals(draft->sections, &(ListedSection){keep(draft, name, length), draft->member}, 1);
}

void draft_add_bytes(ListingDraft *draft, uint64_t address, const uint8_t *bytes, size_t count, bool follows_zeros)
{
    ListedRun *run = draft->runs->len ? &g_array_index(draft->runs, ListedRun, draft->runs->len - 1) : NULL;
    uint64_t gap = run ? address - run->place.address - run->size : 0;
    if (address + count < address || draft->bytes->len > PRISM_MAX_PROGRAM_SIZE)
        return;
    if (!run || run->place.section != draft->sections->len - 1 || address < run->place.address ||
        gap > (follows_zeros ? MOST_ZEROS : 0)) {
        g_array_append_vals(draft->runs, &(ListedRun){here(draft, address), draft->bytes->len}, 1);
        run = &g_array_index(draft->runs, ListedRun, draft->runs->len - 1);
        gap = 0;
    }
    for (run->size += gap + count; gap > 0; gap--)
        g_byte_array_append(draft->bytes, &(uint8_t){0}, 1);
    g_byte_array_append(draft->bytes, bytes, count);
}

void draft_add_name(ListingDraft *draft, uint64_t address, const char *name, size_t length, bool is_mention,
                    uint32_t reach)
{
    if (length > 0 && address + reach >= address)
        g_array_append_vals(draft->names,
                            &(ListedName){here(draft, address), keep(draft, name, length), is_mention, reach}, 1);
}

void draft_add_relocation(ListingDraft *draft, uint64_t address, const PrismRelocation *type, const char *name,
                          size_t length, int64_t addend)
{
    g_array_append_vals(draft->relocations,
                        &(ListedRelocation){here(draft, address), type, keep(draft, name, length), addend}, 1);
}

void draft_add_remark(ListingDraft *draft, PrismRemark remark)
{
    remark.text = remark.text ? keep(draft, remark.text, strlen(remark.text)) : NULL;
    g_array_append_vals(draft->remarks, &(ListedRemark){draft->sections->len - 1, remark}, 1);
}

static int compare_addresses(uint64_t a, uint64_t b)
{
    return (a > b) - (a < b);
}

static int compare_runs(const void *a, const void *b, void *draft)
{
    return compare_addresses(address_of(draft, ((const ListedRun *)a)->place),
                             address_of(draft, ((const ListedRun *)b)->place));
}

static int compare_sections(const void *a, const void *b)
{
    return compare_addresses(((const PrismSection *)a)->address, ((const PrismSection *)b)->address);
}

static int compare_remarks(const void *a, const void *b)
{
    return compare_addresses(((const PrismRemark *)a)->address, ((const PrismRemark *)b)->address);
}

/* Sorts the runs, and returns the first that starts within the one before it, or NULL. */
static const ListedRun *find_overlap(ListingDraft *draft)
{
    g_array_sort_with_data(draft->runs, compare_runs, draft);
    uint64_t end = 0;
    FOR_EACH(ListedRun, run, draft->runs)
    {
        uint64_t start = address_of(draft, run->place);
        if (start < end || start + run->size < start)
            return run;
        end = start + run->size;
    }
    return NULL;
}

/* As for an object file that is opened itself: one section after another. */
static void move_sections_apart(ListingDraft *draft)
{
    g_autofree uint64_t *ends = g_new0(uint64_t, draft->sections->len);
    FOR_EACH(ListedRun, run, draft->runs)
    ends[run->place.section] = MAX(ends[run->place.section], run->place.address + run->size);
    uint64_t end = 0;
    for (unsigned i = 0; i < draft->sections->len; i++) {
        section_of(draft, i)->shift = end + -end % SECTION_ALIGNMENT;
        end = section_of(draft, i)->shift + ends[i];
    }
}

static void add_code(const ListingDraft *draft, PrismObject *object)
{
    FOR_EACH(ListedRun, run, draft->runs)
    {
        PrismSection *code =
            prism_object_add_section(object, section_of(draft, run->place.section)->name, PRISM_SECTION_TEXT);
        code->address = address_of(draft, run->place);
        code->size = run->size;
        code->bytes = g_memdup2(draft->bytes->data + run->first_byte, run->size);
    }
}

/* A name counts only within a section, so one that lies outside the listed code gets a section without bytes. */
static void add_room_for_mentions(const ListingDraft *draft, PrismObject *object)
{
    g_autoptr(GArray) rooms = g_array_new(FALSE, FALSE, sizeof(PrismSection));
    FOR_EACH(ListedName, name, draft->names)
    {
        PrismSection room = {.address = address_of(draft, name->place), .size = name->reach + 1};
        for (; room.size > 0 && prism_object_section_at(object, room.address + room.size - 1); room.size--)
            continue;
        if (room.size && !prism_object_section_at(object, room.address))
            g_array_append_val(rooms, room);
    }
    FOR_EACH(PrismSection, room, rooms)
    {
        PrismSection *added = prism_object_add_section(object, "", PRISM_SECTION_BSS);
        added->address = room->address;
        added->size = room->size;
    }
    g_array_sort(object->sections, compare_sections);
    for (unsigned i = object->sections->len; i-- > 1;) {
        PrismSection *before = prism_object_section(object, i - 1), *section = before + 1;
        if (!before->bytes && before->address == section->address)
            section->size = MAX(section->size, before->size);
    }
    for (unsigned i = 1; i < object->sections->len; i++) {
        PrismSection *before = prism_object_section(object, i - 1);
        before->size = MIN(before->size, before[1].address - before->address);
    }
}

static unsigned add_symbol(PrismObject *object, GHashTable *known, unsigned member, PrismName symbol)
{
    char *key = g_strdup_printf("%u %s", member, symbol.name);
    unsigned index = GPOINTER_TO_UINT(g_hash_table_lookup(known, key));
    if (index && symbol.kind == PRISM_NAME_EXTERNAL) {
        g_free(key);
        return index - 1;
    }
    symbol.line = PRISM_NO_LINE;
    g_hash_table_insert(known, key, GUINT_TO_POINTER(g_array_append_val(object->symbols, symbol)->len));
    return object->symbols->len - 1;
}

static void add_names(const ListingDraft *draft, PrismObject *object, GHashTable *known)
{
    FOR_EACH(ListedRun, run, draft->runs)
    {
        const ListedSection *section = section_of(draft, run->place.section);
        if (run->place.address == 0)
            add_symbol(
                object, known, section->member,
                (PrismName){section->name, PRISM_NAME_CODE, (int64_t)section->shift, .role = PRISM_NAMES_SECTION});
    }
    FOR_EACH(ListedName, name, draft->names)
    {
        uint64_t address = address_of(draft, name->place);
        const PrismSection *section = prism_object_section_at(object, address);
        bool is_code = section && section->bytes;
        add_symbol(object, known, section_of(draft, name->place.section)->member,
                   (PrismName){name->name, is_code ? PRISM_NAME_CODE : PRISM_NAME_DATA, (int64_t)address,
                               .global = !name->is_mention});
    }
}

/* Where a file's relocations have no addend of their own, it stands in the field. Returns whether the field looks as
 * one does before linking: a linker can be told to keep the relocations that it has carried out. */
static bool add_fixup(const ListingDraft *draft, PrismObject *object, GHashTable *known, const ListedRelocation *listed)
{
    uint64_t address = address_of(draft, listed->place);
    size_t count;
    const uint8_t *field = prism_object_bytes_at(object, address, &count);
    PrismFixup fixup = prism_relocation_fixup(listed->type);
    if (!field || count < fixup.size)
        return false;
    const PrismSection *section = prism_object_section_at(object, address);
    int64_t held = prism_load_signed(field, fixup.size);
    fixup.section = section - prism_object_section(object, 0);
    fixup.offset = address - section->address;
    fixup.addend = g_str_has_prefix(listed->type->name, "R_X86_64_")
                       ? listed->addend
                       : (int64_t)((uint64_t)held - listed->type->skipped);
    fixup.symbol = add_symbol(object, known, section_of(draft, listed->place.section)->member,
                              (PrismName){listed->name, PRISM_NAME_EXTERNAL});
    g_array_append_val(object->fixups, fixup);
    return held == 0 || held == -4 || prism_object_section(object, 0)->address == 0;
}

bool draft_finish(ListingDraft *draft, GError **error)
{
    if (draft->bytes->len > PRISM_MAX_PROGRAM_SIZE) {
        g_set_error(error, PRISM_PROGRAM_ERROR, PRISM_PROGRAM_ERROR_TOO_LARGE, _("the code is larger than %u MiB"),
                    PRISM_MAX_PROGRAM_SIZE >> 20);
        return false;
    }
    if (find_overlap(draft))
        move_sections_apart(draft);
    const ListedRun *twice = find_overlap(draft);
    if (twice || draft->runs->len == 0) {
        g_set_error(error, PRISM_PROGRAM_ERROR, PRISM_PROGRAM_ERROR_REFUSED,
                    twice ? _("the address 0x%llx is listed twice") : _("there are no bytes here"),
                    twice ? (unsigned long long)twice->place.address : 0);
        return false;
    }
    PrismObject *object = prism_object_new();
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    add_code(draft, object);
    add_room_for_mentions(draft, object);
    add_names(draft, object, known);
    bool is_unlinked = false;
    FOR_EACH(ListedRelocation, relocation, draft->relocations)
    is_unlinked |= add_fixup(draft, object, known, relocation);
    g_array_set_size(object->fixups, is_unlinked ? object->fixups->len : 0);

    FOR_EACH(ListedRemark, listed, draft->remarks)
    {
        listed->remark.address = address_of(draft, (ListedPlace){listed->section, listed->remark.address});
        g_array_append_val(draft->listing->remarks, listed->remark);
    }
    g_array_sort(draft->listing->remarks, compare_remarks);
    draft->listing->binary = prism_binary_new(object, draft->mode ? draft->mode : PRISM_MODE_64);
    return true;
}
