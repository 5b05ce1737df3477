/* An ELF file as the loader sees it: its segments, and the tables that the dynamic one points to. */
#include "formats/compiled/elf-tables.h"

typedef struct {
    const ElfFile *file;
    uint64_t tags[DT_NUM];
    uint64_t gnu_hash, versions, version_definitions;
} ElfDynamic;

static bool add_segment(const ElfFile *self, const GElf_Phdr *segment)
{
    bool executable = segment->p_flags & PF_X;
    bool writable = segment->p_flags & PF_W;
    const uint8_t *bytes = intake_bytes(self->intake, segment->p_offset, segment->p_filesz, _("its segments"));
    if (!bytes)
        return false;
    uint64_t zeros = segment->p_memsz - MIN(segment->p_memsz, segment->p_filesz);
    PrismSection stored = {executable ? ".text"
                           : writable ? ".data"
                                      : ".rodata",
                           .address = segment->p_vaddr,
                           MIN(segment->p_filesz, UINT32_MAX),
                           (uint8_t *)bytes,
                           executable,
                           writable};
    PrismSection rest = {".bss", .address = stored.address + stored.size, MIN(zeros, UINT32_MAX), .writable = writable};

    /* The file's headers are no code, though they are often loaded with it. */
    GElf_Ehdr header;
    gelf_getehdr(self->elf, &header);
    uint64_t headers = header.e_phoff + (uint64_t)header.e_phnum * header.e_phentsize;
    if (executable && segment->p_offset == 0 && headers <= stored.size && header.e_entry - stored.address >= headers) {
        stored.address += headers;
        stored.bytes += headers;
        stored.size -= headers;
    }
    return intake_add_section(self->intake, &stored) && intake_add_section(self->intake, &rest);
}

/* As much of it as the file has; NULL if that is nothing. */
static Elf_Data *table_at(const ElfFile *self, uint64_t address, uint64_t size, Elf_Type type)
{
    size_t count;
    const uint8_t *bytes = address && size ? prism_object_bytes_at(self->intake->object, address, &count) : NULL;
    return bytes ? elf_getdata_rawchunk(self->elf, bytes - self->intake->bytes, MIN(size, count), type) : NULL;
}

static void read_tags(ElfDynamic *self, const GElf_Phdr *segment)
{
    Elf_Data *entries = table_at(self->file, segment->p_vaddr, segment->p_filesz, ELF_T_DYN);
    GElf_Dyn entry;
    for (int i = 0; entries && gelf_getdyn(entries, i, &entry) && entry.d_tag != DT_NULL; i++) {
        if (entry.d_tag > 0 && entry.d_tag < DT_NUM)
            self->tags[entry.d_tag] = entry.d_un.d_val;
        else if (entry.d_tag == DT_GNU_HASH)
            self->gnu_hash = entry.d_un.d_ptr;
        else if (entry.d_tag == DT_VERSYM)
            self->versions = entry.d_un.d_ptr;
        else if (entry.d_tag == DT_VERDEF)
            self->version_definitions = entry.d_un.d_ptr;
    }
}

/* Those before the first that is hashed, and the chains, the last of which starts in the highest bucket. */
static uint64_t count_gnu_hashed(const ElfDynamic *self)
{
    size_t size;
    const uint8_t *table = prism_object_bytes_at(self->file->intake->object, self->gnu_hash, &size);
    if (size < 16)
        return 0;
    uint64_t first = dword_at(table + 4);
    uint64_t buckets = 16 + (uint64_t)dword_at(table + 8) * self->file->pointer_size;
    uint64_t chains = buckets + 4 * (uint64_t)dword_at(table);
    uint64_t last = 0;
    for (uint64_t at = buckets; at < chains && at + 4 <= size; at += 4)
        last = MAX(last, dword_at(table + at));
    if (last < first)
        return first;
    while (chains + 4 * (last - first) + 4 <= size && !(dword_at(table + chains + 4 * (last - first)) & 1))
        last++;
    return last + 1;
}

/* No tag says how many there are. Hash tables do, but GNU's may leave out the imports, which come before the names. */
static uint64_t count_symbols(const ElfDynamic *self, size_t entry_size)
{
    size_t size;
    const uint8_t *hash = prism_object_bytes_at(self->file->intake->object, self->tags[DT_HASH], &size);
    if (self->tags[DT_HASH] && size >= 8)
        return dword_at(hash + 4);
    uint64_t end = UINT64_MAX;
    const uint64_t others[] = {self->tags[DT_STRTAB], self->versions, self->version_definitions, self->gnu_hash};
    for (unsigned i = 0; i < G_N_ELEMENTS(others); i++)
        end = others[i] > self->tags[DT_SYMTAB] ? MIN(end, others[i]) : end;
    uint64_t hashed = self->gnu_hash ? count_gnu_hashed(self) : 0;
    return hashed > 1 || end == UINT64_MAX ? hashed : (end - self->tags[DT_SYMTAB]) / entry_size;
}

static bool add_dynamic_tables(const ElfDynamic *self)
{
    const ElfFile *file = self->file;
    const uint64_t *tags = self->tags;
    size_t entry_size = gelf_fsize(file->elf, ELF_T_SYM, 1, EV_CURRENT);
    uint64_t count = count_symbols(self, entry_size);
    ElfSymbols symbols = {table_at(file, tags[DT_SYMTAB], count * entry_size, ELF_T_SYM),
                          .versions = table_at(file, self->versions, 2 * count, ELF_T_HALF),
                          table_at(file, self->version_definitions, UINT16_MAX, ELF_T_VDEF)};
    symbols.names.bytes = prism_object_bytes_at(file->intake->object, tags[DT_STRTAB], &symbols.names.size);
    if (symbols.entries && !elf_add_symbols(file, &symbols))
        return false;

    Elf_Data *tables[] = {
        table_at(file, tags[DT_RELA], tags[DT_RELASZ], ELF_T_RELA),
        table_at(file, tags[DT_REL], tags[DT_RELSZ], ELF_T_REL),
        table_at(file, tags[DT_JMPREL], tags[DT_PLTRELSZ], tags[DT_PLTREL] == DT_RELA ? ELF_T_RELA : ELF_T_REL),
    };
    for (unsigned i = 0; i < G_N_ELEMENTS(tables); i++) {
        if (tables[i] && !elf_add_relocations(file, tables[i], &symbols, NULL))
            return false;
    }
    prism_object_sort_fixups(file->intake->object);
    elf_add_initializers(file, tags[DT_INIT_ARRAY], tags[DT_INIT_ARRAYSZ]);
    elf_add_initializers(file, tags[DT_FINI_ARRAY], tags[DT_FINI_ARRAYSZ]);
    return true;
}

bool elf_read_segments(const ElfFile *self)
{
    Intake *intake = self->intake;
    PrismObjectFile *file = intake->object->file;
    GElf_Ehdr header;
    size_t count = 0;
    gelf_getehdr(self->elf, &header);
    if (!intake_bytes(intake, header.e_phoff, gelf_fsize(self->elf, ELF_T_PHDR, header.e_phnum, EV_CURRENT),
                      _("its segments")))
        return false;
    elf_getphdrnum(self->elf, &count);

    GElf_Phdr segment, dynamic_segment = {0}, unwinding = {0};
    for (size_t i = 0; i < count && gelf_getphdr(self->elf, (int)i, &segment); i++) {
        if (segment.p_type == PT_LOAD && file->has_only_segments && !add_segment(self, &segment))
            return false;
        if (segment.p_type == PT_DYNAMIC)
            dynamic_segment = segment;
        if (segment.p_type == PT_GNU_EH_FRAME)
            unwinding = segment;
    }
    ElfDynamic dynamic = {self};
    read_tags(&dynamic, &dynamic_segment);
    file->got = dynamic.tags[DT_PLTGOT] ? dynamic.tags[DT_PLTGOT] : file->got;
    if (!file->has_only_segments)
        return true;

    uint64_t frames = unwinding.p_vaddr ? eh_frame_find(intake->object, unwinding.p_vaddr, self->pointer_size) : 0;
    if (frames)
        eh_frame_read(intake, frames, self->pointer_size);
    if (dynamic.tags[DT_INIT])
        intake_add_start(intake, dynamic.tags[DT_INIT], 0);
    if (dynamic.tags[DT_FINI])
        intake_add_start(intake, dynamic.tags[DT_FINI], 0);
    return add_dynamic_tables(&dynamic);
}
