/* Windows programs and DLLs: what a PE file adds to COFF. Its tables point by offsets from the image's base. */
#include "formats/compiled/coff.h"

enum {
    PE_OFFSET_AT = 0x3c,
    WIDE_MAGIC = 0x20b,
    NARROW_MAGIC = 0x10b,
};

typedef enum {
    DIRECTORY_EXPORTS = 0,
    DIRECTORY_IMPORTS = 1,
    DIRECTORY_UNWINDING = 3,
    DIRECTORY_RELOCATIONS = 5,
    DIRECTORY_DELAYED_IMPORTS = 13,
    DIRECTORY_DOT_NET = 14,
    DIRECTORY_COUNT,
} PeDirectory;

typedef struct {
    Intake *intake;
    uint64_t base;
    unsigned pointer_size;
    struct {
        uint32_t offset, size;
    } directories[DIRECTORY_COUNT];
} PeImage;

bool pe_recognize(const uint8_t *bytes, size_t size)
{
    if (size < PE_OFFSET_AT + 4 || !starts_with(bytes, size, "MZ"))
        return false;
    uint64_t offset = dword_at(bytes + PE_OFFSET_AT);
    return offset + 4 <= size && memcmp(bytes + offset, "PE\0\0", 4) == 0;
}

static const uint8_t *table_at(const PeImage *self, uint64_t offset, uint64_t size, const char *part)
{
    size_t count;
    const uint8_t *bytes = prism_object_bytes_at(self->intake->object, self->base + offset, &count);
    if (size == 0)
        return self->intake->bytes;
    if (size > count) {
        intake_damaged(self->intake, part);
        return NULL;
    }
    return intake_spend(self->intake, size, part) ? bytes : NULL;
}

static const char *name_at(const PeImage *self, uint64_t offset, const char *part)
{
    size_t count;
    const uint8_t *bytes = prism_object_bytes_at(self->intake->object, self->base + offset, &count);
    if (!bytes)
        intake_damaged(self->intake, part);
    return bytes ? intake_name(self->intake, bytes, count) : NULL;
}

/* One that is asked for by number is named after its library: "WS2_32_23". */
static bool add_library(const PeImage *self, uint32_t library_at, uint64_t wishes, uint64_t slots)
{
    Intake *intake = self->intake;
    const char *library = name_at(self, library_at, _("its imports"));
    for (uint64_t at = 0; library; at += self->pointer_size) {
        const uint8_t *entry = table_at(self, wishes + at, self->pointer_size, _("its imports"));
        int64_t wish = entry ? prism_load_signed(entry, self->pointer_size) : 0;
        if (!wish)
            return entry;
        const char *name =
            wish < 0 ? intake_make_name(intake, "%.*s_%u", (int)MIN(strcspn(library, "."), 64), library, word_at(entry))
                     : name_at(self, (uint64_t)wish + 2, _("its imports"));
        if (!name)
            return false;
        PrismFixup fixup = prism_relocation_fixup(&prism_relocation_import);
        fixup.size = self->pointer_size;
        fixup.symbol = intake->object->symbols->len;
        intake_add_symbol(intake, (PrismName){name, PRISM_NAME_EXTERNAL, .global = true});
        if (intake_place_fixup(intake, &fixup, self->base + slots + at))
            intake_add_fixup(intake, fixup);
    }
    return false;
}

typedef struct {
    PeDirectory directory;
    unsigned size, library_at, wishes_at, slots_at;
} PeImportLayout;

static bool add_imports(const PeImage *self, PeImportLayout layout)
{
    for (uint64_t at = self->directories[layout.directory].offset; at; at += layout.size) {
        const uint8_t *entry = table_at(self, at, layout.size, _("its imports"));
        if (!entry || !dword_at(entry + layout.library_at))
            return entry;
        /* Old delayed imports have addresses in place of offsets, and say so by a 0. */
        if (layout.directory == DIRECTORY_DELAYED_IMPORTS && dword_at(entry) == 0)
            continue;
        uint32_t wishes = dword_at(entry + layout.wishes_at);
        uint32_t slots = dword_at(entry + layout.slots_at);
        if (!add_library(self, dword_at(entry + layout.library_at), wishes ? wishes : slots, slots))
            return false;
    }
    return true;
}

static bool add_exports(const PeImage *self)
{
    const char *part = _("its exports");
    uint32_t offset = self->directories[DIRECTORY_EXPORTS].offset;
    const uint8_t *head = offset ? table_at(self, offset, 40, part) : NULL;
    if (!head)
        return !offset;
    uint64_t count = dword_at(head + 20);
    uint64_t named = dword_at(head + 24);
    const uint8_t *places = table_at(self, dword_at(head + 28), 4 * count, part);
    const uint8_t *names = places ? table_at(self, dword_at(head + 32), 4 * named, part) : NULL;
    const uint8_t *indexes = names ? table_at(self, dword_at(head + 36), 2 * named, part) : NULL;
    if (!indexes)
        return false;
    for (size_t i = 0; i < count; i++) {
        uint32_t place = dword_at(places + 4 * i);
        if (place - offset >= self->directories[DIRECTORY_EXPORTS].size)
            intake_add_start(self->intake, self->base + place, 0);
    }
    for (size_t i = 0; i < named; i++) {
        size_t index = word_at(indexes + 2 * i);
        if (index >= count)
            return intake_damaged(self->intake, part);
        const char *name = name_at(self, dword_at(names + 4 * i), part);
        if (!name)
            return false;
        /* One that lies in the table itself is the name of another library's function. */
        uint32_t place = dword_at(places + 4 * index);
        if (place - offset >= self->directories[DIRECTORY_EXPORTS].size)
            intake_add_defined(self->intake, (PrismName){name, .value = (int64_t)(self->base + place), .global = true});
    }
    return true;
}

/* .pdata. An entry that is chained to another is a further part of that function. */
static bool add_unwinding(const PeImage *self)
{
    enum {
        ENTRY_SIZE = 12,
        IS_CHAINED = 4 << 3,
    };
    uint32_t size = self->pointer_size == 8 ? self->directories[DIRECTORY_UNWINDING].size : 0;
    const uint8_t *table =
        table_at(self, self->directories[DIRECTORY_UNWINDING].offset, size, _("its unwinding table"));
    GArray *starts = self->intake->object->file->starts;
    for (size_t at = 0; table && at + ENTRY_SIZE <= size; at += ENTRY_SIZE) {
        uint64_t address = self->base + dword_at(table + at);
        uint32_t length = dword_at(table + at + 4) - dword_at(table + at);
        size_t count;
        const uint8_t *details =
            prism_object_bytes_at(self->intake->object, self->base + dword_at(table + at + 8), &count);
        PrismExtent *last = at ? &g_array_index(starts, PrismExtent, starts->len - 1) : NULL;
        if (details && *details & IS_CHAINED && last && last->address + last->size == address)
            last->size += length;
        else
            intake_add_start(self->intake, address, length);
    }
    return table;
}

static void add_moved_address(const PeImage *self, uint64_t offset, unsigned size)
{
    PrismFixup fixup = prism_relocation_fixup(&prism_relocation_moved);
    fixup.size = size;
    const uint8_t *field = intake_place_fixup(self->intake, &fixup, self->base + offset);
    if (!field)
        return;
    fixup.state = PRISM_FIXUP_BOUND;
    fixup.target = prism_load_unsigned(field, size);
    fixup.addend = (int64_t)fixup.target;
    intake_add_fixup(self->intake, fixup);
}

/* A block for each page lists the fields in it that hold addresses. */
static bool add_relocations(const PeImage *self)
{
    enum {
        HEAD_SIZE = 8,
        NARROW = 3,
        WIDE = 10,
    };
    uint32_t size = self->directories[DIRECTORY_RELOCATIONS].size;
    const uint8_t *table = table_at(self, self->directories[DIRECTORY_RELOCATIONS].offset, size, _("its relocations"));
    for (size_t block = 0, end; table && block + HEAD_SIZE <= size; block = end) {
        end = block + dword_at(table + block + 4);
        if (end < block + HEAD_SIZE || end > size)
            return end == block || intake_damaged(self->intake, _("its relocations"));
        for (size_t at = block + HEAD_SIZE; at + 2 <= end; at += 2) {
            unsigned type = word_at(table + at) >> 12;
            if (type == NARROW || type == WIDE)
                add_moved_address(self, dword_at(table + block) + (word_at(table + at) & 0xfff), type == WIDE ? 8 : 4);
        }
    }
    return table;
}

static bool has_machine_code(const PeImage *self)
{
    enum {
        ONLY_INTERMEDIATE = 1
    };
    uint32_t offset = self->directories[DIRECTORY_DOT_NET].offset;
    const uint8_t *head = offset ? table_at(self, offset, 20, _("its header")) : NULL;
    if (head && dword_at(head + 16) & ONLY_INTERMEDIATE)
        return intake_refuse(self->intake, _("this is a .NET assembly, which holds bytecode and no x86 code"));
    return head || !offset;
}

static bool read_optional_header(PeImage *self, uint64_t offset, uint64_t size)
{
    Intake *intake = self->intake;
    const uint8_t *header = intake_bytes(intake, offset, size, _("its header"));
    if (!header)
        return false;
    unsigned magic = size >= 2 ? word_at(header) : 0;
    size_t directories = magic == WIDE_MAGIC ? 112 : 96;
    if ((magic != WIDE_MAGIC && magic != NARROW_MAGIC) || size < directories)
        return intake_damaged(intake, _("its header"));
    self->pointer_size = magic == WIDE_MAGIC ? 8 : 4;
    self->base = prism_load_unsigned(header + 32 - self->pointer_size, self->pointer_size);
    intake->object->entry = self->base + dword_at(header + 16);
    intake->object->file->has_entry = dword_at(header + 16);
    size_t count = MIN(dword_at(header + directories - 4), (size - directories) / 8);
    for (size_t i = 0; i < MIN(count, DIRECTORY_COUNT); i++) {
        self->directories[i].offset = dword_at(header + directories + 8 * i);
        self->directories[i].size = dword_at(header + directories + 8 * i + 4);
    }
    return true;
}

bool pe_read(Intake *self)
{
    uint64_t offset = (uint64_t)dword_at(self->bytes + PE_OFFSET_AT) + 4;
    if (!intake_bytes(self, offset, COFF_HEADER_SIZE, _("its header")))
        return false;
    CoffHeader header = coff_header(self->bytes, offset);
    PeImage image = {self};
    if (!read_optional_header(&image, offset + COFF_HEADER_SIZE, header.sections - offset - COFF_HEADER_SIZE))
        return false;
    header.is_linked = true;
    header.image_base = image.base;
    return coff_read_tables(self, &header) && has_machine_code(&image) &&
           add_imports(&image, (PeImportLayout){DIRECTORY_IMPORTS, 20, 12, 0, 16}) &&
           add_imports(&image, (PeImportLayout){DIRECTORY_DELAYED_IMPORTS, 32, 4, 16, 12}) && add_exports(&image) &&
           add_unwinding(&image) && add_relocations(&image);
}
