/* An ELF file's symbols and relocations, wherever its sections or its dynamic segment say that they are. */
#pragma once

#include "formats/compiled/parsers.h"

#include <gelf.h>

typedef struct {
    bool is_loaded;
    uint64_t address;
    const char *name;
} ElfPlacement;

typedef struct {
    Intake *intake;
    Elf *elf;
    unsigned pointer_size;
    size_t section_count;
    ElfPlacement *placements; /* of each section */
} ElfFile;

typedef struct {
    const uint8_t *bytes;
    size_t size;
} ElfStrings;

typedef struct {
    Elf_Data *entries;
    ElfStrings names;
    Elf_Data *large_indexes; /* these three may be NULL */
    Elf_Data *versions;
    Elf_Data *version_definitions;
    unsigned first, count; /* in the object, once they are added */
} ElfSymbols;

const char *elf_name(Intake *intake, ElfStrings strings, size_t offset);

bool elf_add_symbols(const ElfFile *self, ElfSymbols *symbols);

/* In an object, `target` is the section that they change; in a linked file it is NULL. */
bool elf_add_relocations(const ElfFile *self, Elf_Data *entries, const ElfSymbols *symbols, const ElfPlacement *target);

/* Adds a start for each pointer of an array such as .init_array. */
void elf_add_initializers(const ElfFile *self, uint64_t address, uint64_t size);

/* What the dynamic segment tells, and in a file without sections all else too. */
bool elf_read_segments(const ElfFile *self);
