/* COFF, as Microsoft's "PE Format" describes it. */
#include "formats/compiled/coff.h"

enum {
    MACHINE_386 = 0x14c,
    MACHINE_AMD64 = 0x8664,
    BIG_HEADER_SIZE = 56,
    SECTION_SIZE = 40,
    RELOCATION_SIZE = 10,
    SHORT_NAME_SIZE = 8,
};

/* A section's characteristics. */
enum {
    HOLDS_CODE = 0x20,
    IS_FOR_LINKER = 0xa00,
    HAS_MANY_RELOCATIONS = 0x1000000,
    IS_DISCARDABLE = 0x2000000,
    IS_EXECUTABLE = 0x20000000,
};
#define IS_WRITABLE 0x80000000u

enum {
    CLASS_EXTERNAL = 2,
    CLASS_STATIC = 3,
    CLASS_LABEL = 6,
    CLASS_WEAK = 105,
    TYPE_FUNCTION = 0x20,
};

typedef struct {
    const uint8_t *header;
    bool is_loaded;
    uint64_t address;
} CoffSection;

typedef struct {
    Intake *intake;
    const CoffHeader *header;
    CoffSection *sections;
    const uint8_t *symbols, *strings;
    uint32_t strings_size;
    unsigned first_symbol; /* in the object */
} CoffFile;

static const char *other_processor(unsigned machine)
{
    switch (machine) {
    case 0x1c0:
    case 0x1c2:
    case 0x1c4: return "ARM";
    case 0xa641:
    case 0xaa64: return "ARM64";
    case 0x200: return "Itanium";
    case 0x5032:
    case 0x5064: return "RISC-V";
    default: return NULL;
    }
}

static bool is_big(const uint8_t *bytes, size_t size)
{
    static const char class_id[] = "\xc7\xa1\xba\xd1\xee\xba\xa9\x4b\xaf\x20\xfa\xf6\x6a\xa4\xdc\xb8";
    return size > 12 && dword_at(bytes) == 0xffff0000 && starts_with(bytes + 12, size - 12, class_id);
}

/* There is no magic number, and 4C 01 also starts an `add`. So the whole header must make sense. */
bool coff_recognize(const uint8_t *bytes, size_t size)
{
    if (size < COFF_HEADER_SIZE || is_big(bytes, size))
        return size >= COFF_HEADER_SIZE;
    CoffHeader header = coff_header(bytes, 0);
    return (header.machine == MACHINE_386 || header.machine == MACHINE_AMD64 || other_processor(header.machine)) &&
           header.sections == COFF_HEADER_SIZE && header.section_count > 0 &&
           header.symbols >= header.sections + (uint64_t)SECTION_SIZE * header.section_count &&
           header.symbol_count > 0 && header.symbol_count < 1 << 24 &&
           (size == COFF_HEADER_SIZE || g_ascii_isgraph(bytes[COFF_HEADER_SIZE]));
}

CoffHeader coff_header(const uint8_t *bytes, uint64_t offset)
{
    const uint8_t *at = bytes + offset;
    return (CoffHeader){word_at(at), offset + COFF_HEADER_SIZE + word_at(at + 16), dword_at(at + 8), word_at(at + 2),
                        dword_at(at + 12)};
}

static unsigned symbol_size(const CoffFile *self)
{
    return self->header->is_big ? 20 : 18;
}

/* The long names follow the symbols, after their own size. */
static bool find_symbols(CoffFile *self)
{
    const CoffHeader *header = self->header;
    uint64_t size = (uint64_t)header->symbol_count * symbol_size(self);
    if (!header->symbols)
        return true;
    self->symbols = intake_bytes(self->intake, header->symbols, size + 4, _("its symbols"));
    if (!self->symbols)
        return false;
    self->strings_size = dword_at(self->symbols + size);
    self->strings = intake_bytes(self->intake, header->symbols + size, self->strings_size, _("its names"));
    return self->strings;
}

static const char *long_name(const CoffFile *self, uint64_t offset)
{
    return offset < self->strings_size ? intake_name(self->intake, self->strings + offset, self->strings_size - offset)
                                       : NULL;
}

static const char *section_name(const CoffFile *self, const uint8_t *header)
{
    const char *name = intake_name(self->intake, header, SHORT_NAME_SIZE);
    const char *longer =
        name[0] == '/' && g_ascii_isdigit(name[1]) ? long_name(self, g_ascii_strtoull(name + 1, NULL, 10)) : NULL;
    return longer ? longer : name;
}

static bool is_code(const CoffSection *section)
{
    return dword_at(section->header + 36) & (HOLDS_CODE | IS_EXECUTABLE);
}

/* In a PE file the stored bytes are rounded up, or fewer than there is room for. */
static bool add_section(CoffFile *self, CoffSection *place)
{
    const uint8_t *header = place->header;
    bool is_linked = self->header->is_linked;
    uint32_t room = is_linked && dword_at(header + 8) ? dword_at(header + 8) : dword_at(header + 16);
    uint32_t offset = dword_at(header + 20);
    uint32_t flags = dword_at(header + 36);
    unsigned alignment = flags >> 20 & 0xf;
    PrismSection section = {(char *)section_name(self, header),
                            .alignment = alignment ? 1 << (alignment - 1) : 16,
                            .address = self->header->image_base + dword_at(header + 12),
                            offset ? MIN(room, dword_at(header + 16)) : room,
                            .executable = is_code(place),
                            flags & IS_WRITABLE};
    if (is_linked ? g_str_has_prefix(section.name, ".debug")
                  : flags & (IS_FOR_LINKER | IS_DISCARDABLE) && !is_code(place))
        return true;
    if (offset) {
        section.bytes = (uint8_t *)intake_bytes(self->intake, offset, section.size, _("its sections"));
        if (!section.bytes)
            return false;
    }
    if (!intake_add_section(self->intake, &section))
        return false;
    *place = (CoffSection){header, room > 0, section.address};
    PrismSection rest = {".bss", .address = section.address + section.size, room - section.size,
                         .writable = section.writable};
    return intake_add_section(self->intake, &rest);
}

/* An object's code comes first. */
static bool add_sections(CoffFile *self)
{
    for (unsigned pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < self->header->section_count; i++) {
            bool is_early = self->header->is_linked || is_code(&self->sections[i]);
            if (is_early == (pass == 0) && !add_section(self, &self->sections[i]))
                return false;
        }
    }
    return true;
}

static bool add_symbol(CoffFile *self, const uint8_t *entry)
{
    Intake *intake = self->intake;
    unsigned number_size = self->header->is_big ? 4 : 2;
    uint32_t section = prism_load_unsigned(entry + 12, number_size);
    const uint8_t *rest = entry + 12 + number_size;
    unsigned class = rest[2];
    bool is_function = word_at(rest) == TYPE_FUNCTION;
    PrismName symbol = {dword_at(entry) ? intake_name(intake, entry, SHORT_NAME_SIZE)
                                        : long_name(self, dword_at(entry + 4)),
                        PRISM_NAME_CONSTANT,
                        dword_at(entry + 8),
                        .global = class == CLASS_EXTERNAL || class == CLASS_WEAK,
                        class == CLASS_WEAK,
                        is_function ? PRISM_NAMES_FUNCTION : PRISM_NAMES_LABEL};
    if (!symbol.name)
        return intake_damaged(intake, _("its symbols"));
    if (section == 0 && symbol.value && class == CLASS_EXTERNAL && !self->header->is_linked)
        return intake_add_common(intake, &symbol, symbol.value, 16);
    if (section == 0)
        symbol.kind = PRISM_NAME_EXTERNAL;
    if (class == CLASS_STATIC && !is_function && (rest[3] || symbol.name[0] == '.') &&
        (symbol.value == 0 || self->header->is_linked))
        symbol.role = PRISM_NAMES_SECTION;

    bool names_place = section - 1 < self->header->section_count && self->sections[section - 1].is_loaded &&
                       (symbol.global || class == CLASS_STATIC || class == CLASS_LABEL);
    if (names_place) {
        symbol.value = (int64_t)(self->sections[section - 1].address + symbol.value);
        intake_add_defined(intake, symbol);
    } else {
        intake_add_symbol(intake, symbol);
    }
    return true;
}

/* Relocations count the records that continue a symbol, so those get an empty one each. */
static bool add_symbols(CoffFile *self)
{
    self->first_symbol = self->intake->object->symbols->len;
    unsigned continuing = 0;
    for (uint64_t i = 0; self->symbols && i < self->header->symbol_count; i++) {
        const uint8_t *entry = self->symbols + i * symbol_size(self);
        if (continuing) {
            intake_add_symbol(self->intake, (PrismName){"", PRISM_NAME_CONSTANT});
            continuing--;
        } else if (add_symbol(self, entry)) {
            continuing = entry[symbol_size(self) - 1];
        } else {
            return false;
        }
    }
    return true;
}

static bool add_relocation(CoffFile *self, const CoffSection *section, const uint8_t *entry)
{
    Intake *intake = self->intake;
    const PrismRelocation *type =
        prism_relocation_numbered(PRISM_FORMAT_COFF, intake->object->file->mode, word_at(entry + 8));
    if (!type)
        return !is_code(section) || intake_unknown_relocation(intake, word_at(entry + 8));
    if (type->size == 0)
        return true;
    PrismFixup fixup = prism_relocation_fixup(type);
    const uint8_t *field =
        intake_place_fixup(intake, &fixup, section->address + dword_at(entry) - dword_at(section->header + 12));
    if (!field || dword_at(entry + 4) >= intake->object->symbols->len - self->first_symbol)
        return intake_damaged(intake, _("its relocations"));
    fixup.symbol = self->first_symbol + dword_at(entry + 4);
    fixup.addend = (int64_t)((uint64_t)prism_load_signed(field, fixup.size) - type->skipped);
    intake_add_fixup(intake, fixup);
    return true;
}

/* Past 65,535 of them, the first holds their number. */
static bool add_relocations(CoffFile *self, const CoffSection *section)
{
    uint32_t offset = dword_at(section->header + 24);
    uint64_t count = word_at(section->header + 32);
    bool has_many = count == UINT16_MAX && dword_at(section->header + 36) & HAS_MANY_RELOCATIONS;
    if (!section->is_loaded || count == 0)
        return true;
    const uint8_t *entries = intake_bytes(self->intake, offset, count * RELOCATION_SIZE, _("its relocations"));
    if (entries && has_many) {
        count = dword_at(entries);
        entries = intake_bytes(self->intake, offset, count * RELOCATION_SIZE, _("its relocations"));
    }
    for (uint64_t i = has_many; entries && i < count; i++) {
        if (!add_relocation(self, section, entries + i * RELOCATION_SIZE))
            return false;
    }
    return entries;
}

bool coff_read_tables(Intake *self, const CoffHeader *header)
{
    if (header->machine != MACHINE_386 && header->machine != MACHINE_AMD64)
        return intake_other_processor(self, other_processor(header->machine), header->machine);
    if (!intake_settle(self, header->is_linked ? PRISM_FORMAT_PE : PRISM_FORMAT_COFF,
                       header->machine == MACHINE_386 ? PRISM_MODE_32 : PRISM_MODE_64, header->is_linked))
        return false;
    const uint8_t *table =
        intake_bytes(self, header->sections, (uint64_t)SECTION_SIZE * header->section_count, _("its list of sections"));
    if (!table)
        return false;
    g_autofree CoffSection *sections = g_new0(CoffSection, header->section_count);
    for (size_t i = 0; i < header->section_count; i++)
        sections[i].header = table + i * SECTION_SIZE;

    CoffFile file = {self, header, sections};
    if (!find_symbols(&file) || !add_sections(&file) || !add_symbols(&file))
        return false;
    for (uint32_t i = 0; !header->is_linked && i < header->section_count; i++) {
        if (!add_relocations(&file, &sections[i]))
            return false;
    }
    return true;
}

bool coff_read(Intake *self)
{
    CoffHeader header = coff_header(self->bytes, 0);
    if (is_big(self->bytes, self->size)) {
        const uint8_t *at = intake_bytes(self, 0, BIG_HEADER_SIZE, _("its header"));
        if (!at)
            return false;
        header = (CoffHeader){word_at(at + 6),   BIG_HEADER_SIZE,   dword_at(at + 48),
                              dword_at(at + 44), dword_at(at + 52), true};
    }
    return coff_read_tables(self, &header);
}
