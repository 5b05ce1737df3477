/* An ELF file's header and sections. */
#include "formats/compiled/elf-tables.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Elf, elf_end)

enum {
    COMPACT_RELOCATIONS = 0x40000014 /* LLVM's SHT_CREL */
};

static const char *processor_name(unsigned machine)
{
    static const struct {
        unsigned machine;
        const char *name;
    } processors[] = {
        {EM_ARM, "ARM"},       {EM_AARCH64, "ARM64"}, {EM_RISCV, "RISC-V"}, {EM_MIPS, "MIPS"},
        {EM_PPC, "PowerPC"},   {EM_PPC64, "PowerPC"}, {EM_S390, "IBM Z"},   {EM_SPARC, "SPARC"},
        {EM_SPARCV9, "SPARC"}, {EM_68K, "68000"},     {EM_AVR, "AVR"},      {EM_XTENSA, "Xtensa"},
        {EM_IA_64, "Itanium"}, {EM_MSP430, "MSP430"}, {EM_BPF, "BPF"},      {258, "LoongArch"},
    };
    for (unsigned i = 0; i < G_N_ELEMENTS(processors); i++) {
        if (processors[i].machine == machine)
            return processors[i].name;
    }
    return NULL;
}

static bool check_header(Intake *intake, Elf *elf, GElf_Ehdr *header)
{
    bool is_wide = intake->size > EI_CLASS && intake->bytes[EI_CLASS] == ELFCLASS64;
    if (!intake_bytes(intake, 0, is_wide ? sizeof(Elf64_Ehdr) : sizeof(Elf32_Ehdr), _("its header")))
        return false;
    if (!elf || !gelf_getehdr(elf, header))
        return intake_damaged(intake, _("its header"));
    if (header->e_machine != EM_X86_64 && header->e_machine != EM_386 && header->e_machine != EM_IAMCU)
        return intake_other_processor(intake, processor_name(header->e_machine), header->e_machine);
    if (header->e_ident[EI_DATA] != ELFDATA2LSB)
        return intake_damaged(intake, _("its header"));
    if (header->e_type == ET_CORE)
        return intake_refuse(intake, _("this is a core dump; open the program that left it"));
    intake->object->file->has_short_pointers = header->e_machine == EM_X86_64 && !is_wide;
    return intake_settle(intake, PRISM_FORMAT_ELF, header->e_machine == EM_X86_64 ? PRISM_MODE_64 : PRISM_MODE_32,
                         header->e_type != ET_REL);
}

typedef struct {
    ElfFile file;
    GElf_Shdr *headers;
} ElfSections;

static bool read_headers(ElfSections *self, const GElf_Ehdr *header)
{
    ElfFile *file = &self->file;
    size_t size = gelf_fsize(file->elf, ELF_T_SHDR, MAX(header->e_shnum, 1), EV_CURRENT);
    if (header->e_shoff == 0)
        return true;
    if (!intake_bytes(file->intake, header->e_shoff, size, _("its list of sections")))
        return false;
    if (elf_getshdrnum(file->elf, &file->section_count) != 0 ||
        file->section_count > file->intake->size / sizeof(Elf32_Shdr))
        return intake_damaged(file->intake, _("its list of sections"));
    self->headers = g_new(GElf_Shdr, file->section_count);
    file->placements = g_new0(ElfPlacement, file->section_count);
    for (size_t i = 0; i < file->section_count; i++) {
        if (!gelf_getshdr(elf_getscn(file->elf, i), &self->headers[i]))
            return intake_damaged(file->intake, _("its list of sections"));
    }
    return true;
}

static bool get_strings(const ElfSections *self, size_t index, ElfStrings *strings)
{
    if (index >= self->file.section_count)
        return intake_damaged(self->file.intake, _("its list of sections"));
    const GElf_Shdr *header = &self->headers[index];
    size_t size = header->sh_type == SHT_STRTAB ? header->sh_size : 0;
    *strings = (ElfStrings){intake_bytes(self->file.intake, header->sh_offset, size, _("its names")), size};
    return strings->bytes;
}

/* A linked file's by address; an object's code first. Sorting keeps the order of equals. */
static int compare_sections(const void *first, const void *second, void *data)
{
    const ElfSections *self = data;
    const GElf_Shdr *a = &self->headers[*(const size_t *)first];
    const GElf_Shdr *b = &self->headers[*(const size_t *)second];
    if (self->file.intake->object->file->is_linked)
        return (a->sh_addr > b->sh_addr) - (a->sh_addr < b->sh_addr);
    return !(a->sh_flags & SHF_EXECINSTR) - !(b->sh_flags & SHF_EXECINSTR);
}

static bool add_section(ElfSections *self, size_t index, ElfStrings names)
{
    Intake *intake = self->file.intake;
    const GElf_Shdr *header = &self->headers[index];
    const char *name = names.size ? elf_name(intake, names, header->sh_name) : "";
    if (!name)
        return intake_damaged(intake, _("its list of sections"));
    PrismSection section = {(char *)name,
                            .alignment = MIN(header->sh_addralign, UINT32_MAX),
                            .address = header->sh_addr,
                            MIN(header->sh_size, UINT32_MAX),
                            .executable = header->sh_flags & SHF_EXECINSTR,
                            header->sh_flags & SHF_WRITE};
    if (header->sh_type != SHT_NOBITS) {
        section.bytes = (uint8_t *)intake_bytes(intake, header->sh_offset, header->sh_size, _("its sections"));
        if (!section.bytes)
            return false;
    }
    if (!intake_add_section(intake, &section))
        return false;
    self->file.placements[index] = (ElfPlacement){section.size > 0, section.address, name};
    return true;
}

static bool add_sections(ElfSections *self)
{
    size_t names_index;
    ElfStrings names = {0};
    if (elf_getshdrstrndx(self->file.elf, &names_index) == 0 && names_index && !get_strings(self, names_index, &names))
        return false;
    bool is_linked = self->file.intake->object->file->is_linked;
    g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (size_t i = 1; i < self->file.section_count; i++) {
        const GElf_Shdr *header = &self->headers[i];
        /* Each thread's zeros take no room at their address. */
        bool is_thread_room = is_linked && header->sh_flags & SHF_TLS && header->sh_type == SHT_NOBITS;
        if (header->sh_flags & (is_linked ? SHF_ALLOC : SHF_ALLOC | SHF_EXECINSTR) && !is_thread_room)
            g_array_append_val(order, i);
    }
    g_array_sort_with_data(order, compare_sections, self);
    for (unsigned i = 0; i < order->len; i++) {
        if (!add_section(self, g_array_index(order, size_t, i), names))
            return false;
    }
    return true;
}

static Elf_Data *get_table(const ElfSections *self, size_t index, const char *part)
{
    const GElf_Shdr *header = &self->headers[index];
    if (!intake_bytes(self->file.intake, header->sh_offset, header->sh_size, part))
        return NULL;
    Elf_Data *data = elf_getdata(elf_getscn(self->file.elf, index), NULL);
    if (!data || header->sh_flags & SHF_COMPRESSED) {
        intake_damaged(self->file.intake, part);
        return NULL;
    }
    return data;
}

/* The first of that type, or 0. */
static size_t find_section(const ElfSections *self, unsigned type)
{
    for (size_t i = 1; i < self->file.section_count; i++) {
        if (self->headers[i].sh_type == type)
            return i;
    }
    return 0;
}

static bool get_optional_table(const ElfSections *self, unsigned type, Elf_Data **table)
{
    size_t index = find_section(self, type);
    *table = index ? get_table(self, index, _("its symbols")) : NULL;
    return !index || *table;
}

static bool add_symbols(const ElfSections *self, unsigned type, ElfSymbols *symbols)
{
    size_t index = find_section(self, type);
    if (!index)
        return true;
    bool has_companions = type == SHT_SYMTAB
                              ? get_optional_table(self, SHT_SYMTAB_SHNDX, &symbols->large_indexes)
                              : get_optional_table(self, SHT_GNU_versym, &symbols->versions) &&
                                    get_optional_table(self, SHT_GNU_verdef, &symbols->version_definitions);
    return has_companions && get_optional_table(self, type, &symbols->entries) &&
           get_strings(self, self->headers[index].sh_link, &symbols->names) && elf_add_symbols(&self->file, symbols);
}

/* A linked file may keep those that the linker has dealt with, but does not load them. */
static bool add_relocations(const ElfSections *self, size_t index, const ElfSymbols *symbols)
{
    const ElfFile *file = &self->file;
    const GElf_Shdr *header = &self->headers[index];
    bool is_linked = file->intake->object->file->is_linked;
    if (header->sh_type == COMPACT_RELOCATIONS && !is_linked)
        return intake_refuse(file->intake, _("this object has compact relocations; compile it without --crel"));
    if (header->sh_type != SHT_RELA && header->sh_type != SHT_REL)
        return true;
    if (!is_linked && header->sh_info >= file->section_count)
        return intake_damaged(file->intake, _("its relocations"));
    if (!file->placements[is_linked ? index : header->sh_info].is_loaded)
        return true;
    Elf_Data *entries = get_table(self, index, _("its relocations"));
    return entries &&
           elf_add_relocations(file, entries, symbols, is_linked ? NULL : &file->placements[header->sh_info]);
}

static void add_starts(const ElfSections *self)
{
    const ElfFile *file = &self->file;
    bool has_frames = false;
    prism_object_sort_fixups(file->intake->object);
    for (size_t i = 1; i < file->section_count; i++) {
        const GElf_Shdr *header = &self->headers[i];
        const char *name = file->placements[i].is_loaded ? file->placements[i].name : "";
        if (*name && header->sh_type >= SHT_INIT_ARRAY && header->sh_type <= SHT_PREINIT_ARRAY) {
            elf_add_initializers(file, header->sh_addr, header->sh_size);
        } else if (g_str_equal(name, ".eh_frame") && !has_frames) {
            eh_frame_read(file->intake, header->sh_addr, file->pointer_size);
            has_frames = true;
        } else if (g_str_equal(name, ".got.plt") || (g_str_equal(name, ".got") && !file->intake->object->file->got)) {
            file->intake->object->file->got = header->sh_addr;
        }
    }
}

static bool read_sections(ElfSections *self)
{
    bool is_linked = self->file.intake->object->file->is_linked;
    ElfSymbols all = {0};
    ElfSymbols dynamic = {0};
    if (!add_sections(self) || !add_symbols(self, SHT_SYMTAB, &all) || !add_symbols(self, SHT_DYNSYM, &dynamic))
        return false;
    for (size_t i = 1; i < self->file.section_count; i++) {
        if (!add_relocations(self, i, is_linked ? &dynamic : &all))
            return false;
    }
    if (is_linked)
        add_starts(self);
    return true;
}

bool elf_read(Intake *self)
{
    elf_version(EV_CURRENT);
    g_autoptr(Elf) elf = elf_memory((char *)self->bytes, self->size);
    GElf_Ehdr header;
    if (!check_header(self, elf, &header))
        return false;
    PrismObjectFile *file = self->object->file;
    file->has_entry = file->is_linked && header.e_entry;
    self->object->entry = header.e_entry;

    ElfSections sections = {{self, elf, gelf_getclass(elf) == ELFCLASS64 ? 8 : 4}};
    bool done = read_headers(&sections, &header);
    file->has_only_segments = file->is_linked && sections.file.section_count == 0;
    done = done && read_sections(&sections) && (!file->is_linked || elf_read_segments(&sections.file));
    g_free(sections.headers);
    g_free(sections.file.placements);
    return done;
}
