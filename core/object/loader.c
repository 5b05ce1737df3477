#include "object/loader.h"

#include "codec/encode.h"
#include "object/c-library.h"
#include "object/lookup.h"
#include "object/segments.h"

#include <string.h>

enum {
    CELL_SIZE = 16,
    SLOT_SIZE = 8,
    NO_PLACE = -1,
};

/* Sections start at multiples of 4, as with `nasm -f bin`. */
static const PrismLoader flat = {0, 0, UINT64_MAX, 1, 4};

const PrismLoader *prism_loader_for(PrismMode mode, bool for_running)
{
    static const PrismLoader real_mode = {PRISM_COM_ADDRESS, 0, UINT64_MAX, 1, 4, true};
    /* Linux maps nothing below 64 KiB, and a 32-bit displacement reaches no further than 2 GiB. */
    static const PrismLoader paged = {PRISM_LOAD_ADDRESS, 0x10000, 0x6fffffff, PRISM_PAGE_SIZE, PRISM_PAGE_SIZE, true};
    return !for_running ? &flat : mode == PRISM_MODE_16 ? &real_mode : &paged;
}

/* Returns the address that follows it. */
static uint64_t place_section(const PrismLoader *loader, PrismSection *section, uint64_t address)
{
    uint64_t alignment =
        MAX(section->alignment ? section->alignment : loader->usual_alignment, loader->least_alignment);
    section->address = address + (section->start ? 0 : -address & (alignment - 1));
    return section->address + section->size;
}

bool prism_loader_place(const PrismLoader *loader, PrismObject *object)
{
    if (object->keeps_addresses)
        return true;
    if (object->is_exe)
        return prism_segments_place(object);
    bool keeps_origin = object->has_origin && object->origin >= loader->lowest && object->origin <= loader->highest;
    PrismSection *sections = prism_object_section(object, 0);
    sections->address = keeps_origin ? object->origin : loader->first_address;
    uint64_t moved_by = object->has_origin ? sections->address - object->origin : 0;
    uint64_t address = sections->address + sections->size;
    const char *previous = "";
    for (PrismSectionKind kind = PRISM_SECTION_TEXT; kind <= PRISM_SECTION_UNLOADED; kind++) {
        for (unsigned i = 1; i < object->sections->len; i++) {
            if ((object->keeps_order && sections[i].kind < PRISM_SECTION_BSS ? PRISM_SECTION_TEXT : sections[i].kind) !=
                kind)
                continue;
            uint64_t asked = sections[i].start ? sections[i].start + moved_by : 0;
            /* As with ld, what runs over the end of .data comes into .bss. */
            bool is_packed = (g_str_equal(previous, ".data") || g_str_equal(previous, ".bss")) &&
                             g_str_equal(sections[i].name, ".bss");
            address = place_section(is_packed ? &flat : loader, &sections[i], MAX(address, asked));
            previous = sections[i].size ? sections[i].name : previous;
        }
    }
    return address - sections->address <= PRISM_MAX_PROGRAM_SIZE;
}

/* Where a symbol has its room, as offsets in the two sections that the loader adds. */
typedef struct {
    int64_t cell, slot;
    int64_t variable; /* in the GOT too */
    CLibrarySymbol found;
    unsigned line;
    unsigned same_as; /* a variable such as environ has several names, and must have one place */
} Room;

typedef struct {
    PrismObject *object;
    Room *rooms;   /* one for each symbol */
    GArray *users; /* the symbols that have any */
    PrismSection cells, got;
} Binding;

static int64_t allot(PrismSection *section, size_t size)
{
    section->size += size;
    return section->size - size;
}

static PrismName *symbol_at(const Binding *self, unsigned symbol)
{
    return &g_array_index(self->object->symbols, PrismName, symbol);
}

static void make_room(Binding *self, const PrismFixup *fixup)
{
    Room *room = &self->rooms[fixup->symbol];
    if (room->same_as)
        return;
    *room = (Room){NO_PLACE, NO_PLACE, NO_PLACE, .line = fixup->line, .same_as = fixup->symbol + 1};
    bool is_import = symbol_at(self, fixup->symbol)->kind == PRISM_NAME_EXTERNAL;
    if (is_import)
        room->found = c_library_find(symbol_at(self, fixup->symbol)->name);
    for (unsigned i = 0; room->found.variable && i < self->users->len; i++) {
        unsigned other = g_array_index(self->users, unsigned, i);
        if (self->rooms[other].found.variable == room->found.variable) {
            room->same_as = other + 1;
            return;
        }
    }
    if (room->found.size)
        room->variable = allot(&self->got, room->found.size + -room->found.size % SLOT_SIZE);
    else if (is_import)
        room->cell = allot(&self->cells, CELL_SIZE);
    room->slot = allot(&self->got, SLOT_SIZE);
    g_array_append_val(self->users, fixup->symbol);
}

static void add_section(Binding *self, const PrismLoader *loader, PrismSection *made, const char *name)
{
    uint64_t end = 0;
    for (unsigned i = 0; i < self->object->sections->len; i++) {
        const PrismSection *section = prism_object_section(self->object, i);
        end = MAX(end, section->loaded ? section->address + section->size : 0);
    }
    if (made->size == 0)
        return;
    PrismSection *section = prism_object_add_section(self->object, name, PRISM_SECTION_DATA);
    section->executable = made == &self->cells;
    section->alignment = CELL_SIZE;
    section->size = made->size;
    section->bytes = g_malloc0(made->size);
    /* A page is left free, so that running over the end of .bss faults and does not redirect calls. */
    place_section(loader, section, end + loader->least_alignment - 1);
    *made = *section;
}

static void write_jump(uint8_t *out, const PrismImport *import, PrismMode mode)
{
    PrismOperand slot = {.kind = PRISM_OPERAND_MEMORY, .size = mode / 8, .value = import->slot};
    if (mode == PRISM_MODE_64) {
        slot.reg = PRISM_RIP;
        slot.flags = PRISM_VALUE_IS_ADDRESS;
    }
    PrismInstruction jump = {.mnemonic = PRISM_JMP, .operand_count = 1, .operands = {slot}};
    PrismEncoding encoding;
    if (prism_encode(&jump, mode, import->address, &encoding) == PRISM_OK)
        memcpy(out, encoding.bytes, encoding.length);
}

static void fill_room(Binding *self, unsigned index, PrismMode mode)
{
    const Room *room = &self->rooms[index];
    PrismName *symbol = symbol_at(self, index);
    if (symbol->kind != PRISM_NAME_EXTERNAL) {
        prism_store(self->got.bytes + room->slot, symbol->value, SLOT_SIZE);
        return;
    }
    symbol->value = room->cell == NO_PLACE ? self->got.address + room->variable : self->cells.address + room->cell;
    PrismImport import = {symbol->name, symbol->value, self->got.address + room->slot, room->line, room->found.size};
    g_array_append_val(self->object->imports, import);
    if (room->cell != NO_PLACE)
        write_jump(self->cells.bytes + room->cell, &import, mode);
}

static void apply(Binding *self, PrismFixup *fixup)
{
    unsigned symbol = self->rooms[fixup->symbol].same_as - 1;
    const PrismSection *section = prism_object_section(self->object, fixup->section);
    symbol_at(self, fixup->symbol)->value = symbol_at(self, symbol)->value;
    fixup->target =
        fixup->is_through_got ? self->got.address + self->rooms[symbol].slot : (uint64_t)symbol_at(self, symbol)->value;
    int64_t value = fixup->target + fixup->addend - (fixup->is_relative ? section->address + fixup->offset : 0);
    unsigned bits = 8 * fixup->size;
    bool fits = bits >= 64 || (value >> bits <= 0 && value >> (bits - 1) >= -1);
    fixup->state = fits ? PRISM_FIXUP_BOUND : PRISM_FIXUP_OUT_OF_REACH;
    prism_store(section->bytes + fixup->offset, value, MIN(fixup->size, sizeof value));
}

static int compare_imports(const void *a, const void *b)
{
    return (((const PrismImport *)a)->size > 0) - (((const PrismImport *)b)->size > 0);
}

void prism_loader_bind(const PrismLoader *loader, PrismObject *object, PrismMode mode)
{
    if (object->fixups->len == 0)
        return;
    g_autofree Room *rooms = g_new0(Room, object->symbols->len);
    g_autoptr(GArray) users = g_array_new(FALSE, FALSE, sizeof(unsigned));
    Binding self = {object, rooms, users};
    PrismFixup *fixups = &g_array_index(object->fixups, PrismFixup, 0);
    for (unsigned i = 0; i < object->fixups->len; i++) {
        if (loader->provides_imports || symbol_at(&self, fixups[i].symbol)->kind != PRISM_NAME_EXTERNAL)
            make_room(&self, &fixups[i]);
    }
    add_section(&self, loader, &self.cells, "(imports)");
    add_section(&self, loader, &self.got, "(got)");
    for (unsigned i = 0; i < users->len; i++)
        fill_room(&self, g_array_index(users, unsigned, i), mode);
    g_array_sort(object->imports, compare_imports);
    for (unsigned i = 0; i < object->fixups->len; i++) {
        if (rooms[fixups[i].symbol].same_as)
            apply(&self, &fixups[i]);
    }
}
