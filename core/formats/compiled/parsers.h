/* Each format's reader. */
#pragma once

#include "formats/compiled/intake.h"

static inline bool starts_with(const uint8_t *bytes, size_t size, const char *magic)
{
    return size >= strlen(magic) && memcmp(bytes, magic, strlen(magic)) == 0;
}

static inline bool archive_recognize(const uint8_t *bytes, size_t size)
{
    return starts_with(bytes, size, "!<arch>\n") || starts_with(bytes, size, "!<thin>\n");
}

bool archive_read(Intake *self);

static inline bool elf_recognize(const uint8_t *bytes, size_t size)
{
    return starts_with(bytes, size, "\177ELF");
}

bool elf_read(Intake *self);

bool coff_recognize(const uint8_t *bytes, size_t size);
bool coff_read(Intake *self);

/* A PE file starts as an MZ file does. */
bool pe_recognize(const uint8_t *bytes, size_t size);
bool pe_read(Intake *self);

bool mz_recognize(const uint8_t *bytes, size_t size);
bool mz_read(Intake *self);

/* Adds a start for each function in the .eh_frame at that address of a linked file. */
void eh_frame_read(Intake *self, uint64_t address, unsigned pointer_size);
/* The address of the .eh_frame that an .eh_frame_hdr points to, or 0. */
uint64_t eh_frame_find(const PrismObject *object, uint64_t header, unsigned pointer_size);
