#include "formats/compiled/elf-tables.h"

enum {
    OLD_VERSION = 0x8000, /* memcpy@GLIBC_2.2.5, beside the memcpy that programs get today */
    LARGE_COMMON = 0xff02,
};

const char *elf_name(Intake *intake, ElfStrings strings, size_t offset)
{
    return offset < strings.size ? intake_name(intake, strings.bytes + offset, strings.size - offset) : NULL;
}

/* Number to name. */
static GHashTable *read_versions(const ElfFile *self, const ElfSymbols *symbols)
{
    GHashTable *names = g_hash_table_new(NULL, NULL);
    Elf_Data *data = symbols->version_definitions;
    GElf_Verdef version;
    GElf_Verdaux first;
    for (uint64_t at = 0; data && at < INT_MAX && gelf_getverdef(data, (int)at, &version); at += version.vd_next) {
        if (at + version.vd_aux < INT_MAX && gelf_getverdaux(data, (int)(at + version.vd_aux), &first))
            g_hash_table_insert(names, GUINT_TO_POINTER(version.vd_ndx),
                                (char *)elf_name(self->intake, symbols->names, first.vda_name));
        if (version.vd_next == 0)
            break;
    }
    return names;
}

/* Only an old version keeps its suffix. .symtab has the suffixes in its names, and .dynsym in a table. */
static const char *versioned(Intake *intake, const char *name, bool is_defined, const char *old_version)
{
    const char *at = strchr(name, '@');
    if (old_version && is_defined)
        return intake_make_name(intake, "%s@%s", name, old_version);
    if (at && at > name && (at[1] == '@' || !is_defined))
        return intake_name(intake, name, at - name);
    return name;
}

static PrismNameRole role_of(const GElf_Sym *entry)
{
    static const uint8_t roles[STT_HIPROC + 1] = {
        [STT_FUNC] = PRISM_NAMES_FUNCTION,   [STT_GNU_IFUNC] = PRISM_NAMES_RESOLVER,
        [STT_OBJECT] = PRISM_NAMES_VARIABLE, [STT_TLS] = PRISM_NAMES_THREAD_VARIABLE,
        [STT_SECTION] = PRISM_NAMES_SECTION,
    };
    return roles[GELF_ST_TYPE(entry->st_info)];
}

static bool add_symbol(const ElfFile *self, const GElf_Sym *entry, size_t section, const char *name)
{
    Intake *intake = self->intake;
    bool is_linked = intake->object->file->is_linked;
    unsigned binding = GELF_ST_BIND(entry->st_info);
    PrismName symbol = {name,
                        section == SHN_UNDEF ? PRISM_NAME_EXTERNAL : PRISM_NAME_CONSTANT,
                        section == SHN_UNDEF ? 0 : (int64_t)entry->st_value,
                        .global = binding != STB_LOCAL,
                        binding == STB_WEAK,
                        role_of(entry),
                        MIN(entry->st_size, UINT32_MAX)};
    if (!is_linked && (entry->st_shndx == SHN_COMMON || entry->st_shndx == LARGE_COMMON))
        return intake_add_common(intake, &symbol, entry->st_size, entry->st_value);

    bool has_section = section != SHN_UNDEF && (entry->st_shndx < SHN_LORESERVE || entry->st_shndx == SHN_XINDEX);
    if (has_section && !is_linked && section >= self->section_count)
        return intake_damaged(intake, _("its symbols"));
    const ElfPlacement *home = has_section && section < self->section_count ? &self->placements[section] : NULL;
    if (home && symbol.role == PRISM_NAMES_SECTION && home->name)
        symbol.name = home->name;
    if (home && !is_linked)
        symbol.value = (int64_t)(entry->st_value + home->address);
    /* In a linked file, a thread's variable has an offset and no address. */
    if (has_section && (!home || home->is_loaded) && !(is_linked && symbol.role == PRISM_NAMES_THREAD_VARIABLE))
        intake_add_defined(intake, symbol);
    else
        intake_add_symbol(intake, symbol);
    return true;
}

bool elf_add_symbols(const ElfFile *self, ElfSymbols *symbols)
{
    Intake *intake = self->intake;
    g_autoptr(GHashTable) versions = read_versions(self, symbols);
    symbols->first = intake->object->symbols->len;
    GElf_Sym entry;
    Elf32_Word large_index = 0;
    for (int i = 0; gelf_getsymshndx(symbols->entries, symbols->large_indexes, i, &entry, &large_index); i++) {
        GElf_Versym version = 0;
        if (symbols->versions)
            gelf_getversym(symbols->versions, i, &version);
        const char *old_version =
            version & OLD_VERSION ? g_hash_table_lookup(versions, GUINT_TO_POINTER(version - OLD_VERSION)) : NULL;
        const char *name = entry.st_name ? elf_name(intake, symbols->names, entry.st_name) : "";
        if (!name)
            return intake_damaged(intake, _("its symbols"));
        if (!intake_spend(intake, 1 + (old_version ? strlen(old_version) : 0), _("its symbols")))
            return false;
        size_t section = entry.st_shndx == SHN_XINDEX ? large_index : entry.st_shndx;
        if (!add_symbol(self, &entry, section, versioned(intake, name, section != SHN_UNDEF, old_version)))
            return false;
    }
    symbols->count = intake->object->symbols->len - symbols->first;
    return true;
}

static bool get_relocation(Elf_Data *entries, int index, GElf_Rela *entry)
{
    GElf_Rel plain;
    if (entries->d_type == ELF_T_RELA)
        return gelf_getrela(entries, index, entry);
    if (!gelf_getrel(entries, index, &plain))
        return false;
    *entry = (GElf_Rela){plain.r_offset, plain.r_info};
    return true;
}

static bool add_relocation(const ElfFile *self, const GElf_Rela *entry, bool has_addend, const ElfSymbols *symbols,
                           const ElfPlacement *target)
{
    Intake *intake = self->intake;
    uint64_t address = entry->r_offset + (target ? target->address : 0);
    unsigned number = GELF_R_TYPE(entry->r_info);
    const PrismRelocation *type = prism_relocation_numbered(PRISM_FORMAT_ELF, intake->object->file->mode, number);
    if (!type) {
        const PrismSection *section = prism_object_section_at(intake->object, address);
        return !section || !section->executable || intake_unknown_relocation(intake, number);
    }
    if (type->size == 0)
        return true;

    PrismFixup fixup = prism_relocation_fixup(type);
    size_t symbol = GELF_R_SYM(entry->r_info);
    fixup.size = target ? fixup.size : MIN(fixup.size, self->pointer_size);
    const uint8_t *field = intake_place_fixup(intake, &fixup, address);
    if ((symbol && symbol >= symbols->count) || (!field && target))
        return intake_damaged(intake, _("its relocations"));
    if (!field)
        return true;
    fixup.symbol = symbol ? symbols->first + symbol : PRISM_NO_NAME;
    uint64_t stored = prism_load_unsigned(field, fixup.size);
    if (has_addend)
        fixup.addend = entry->r_addend;
    else if (type->kind != PRISM_PUTS_IMPORT)
        fixup.addend = symbol ? prism_load_signed(field, fixup.size) : (int64_t)stored;
    if (type->kind == PRISM_PUTS_MOVED_ADDRESS && stored == (uint64_t)fixup.addend) {
        fixup.state = PRISM_FIXUP_BOUND;
        fixup.target = stored;
    }
    intake_add_fixup(intake, fixup);
    return true;
}

bool elf_add_relocations(const ElfFile *self, Elf_Data *entries, const ElfSymbols *symbols, const ElfPlacement *target)
{
    GElf_Rela entry;
    for (int i = 0; get_relocation(entries, i, &entry); i++) {
        if (!add_relocation(self, &entry, entries->d_type == ELF_T_RELA, symbols, target))
            return false;
    }
    return true;
}

void elf_add_initializers(const ElfFile *self, uint64_t address, uint64_t size)
{
    PrismObject *object = self->intake->object;
    size_t count;
    const uint8_t *bytes = prism_object_bytes_at(object, address, &count);
    for (size_t at = 0; at + self->pointer_size <= MIN(count, size); at += self->pointer_size) {
        const PrismFixup *fixup = prism_object_fixup_in(object, address + at, 1);
        intake_add_start(self->intake,
                         fixup ? (uint64_t)fixup->addend : prism_load_unsigned(bytes + at, self->pointer_size), 0);
    }
}
