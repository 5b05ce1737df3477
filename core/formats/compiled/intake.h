/* What the readers of binaries share. Every offset and count in a file is checked here before it is used.
 * Those that return false or NULL have set the error. */
#pragma once

#include "object/lookup.h"
#include "object/relocation.h"

#include <glib/gi18n-lib.h>

typedef struct {
    PrismObject *object;
    const uint8_t *bytes; /* of the file, or of the archive's member */
    size_t size;
    const char *member;
    uint64_t next_address; /* past the sections so far */
    /* How many more bytes may be taken from the file. Tables that overlap could make a small one endless. */
    uint64_t allowance;
    GError **error;
} Intake;

bool intake_refuse(Intake *self, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* `part` is what is wrong, such as _("its symbols"). */
bool intake_damaged(Intake *self, const char *part);
bool intake_other_processor(Intake *self, const char *processor, unsigned number);
bool intake_unknown_relocation(Intake *self, unsigned number);

/* An archive's members must agree in these. */
bool intake_settle(Intake *self, PrismFileFormat format, PrismMode mode, bool is_linked);

const uint8_t *intake_bytes(Intake *self, uint64_t offset, uint64_t size, const char *part);
bool intake_spend(Intake *self, uint64_t size, const char *part);

/* A name that ends at a NUL or after `room` bytes, made printable. It lives as long as the object. */
const char *intake_name(Intake *self, const void *text, size_t room);
const char *intake_make_name(Intake *self, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Adds it after the others: a linked file's at its own address, any other at the next that is aligned. An empty one
 * gets its address, and is left out. */
bool intake_add_section(Intake *self, PrismSection *section);
/* Room for a variable that the linker is to allocate. */
bool intake_add_common(Intake *self, PrismName *symbol, uint64_t size, uint64_t alignment);
/* Its kind follows from its address. */
void intake_add_defined(Intake *self, PrismName symbol);
void intake_add_symbol(Intake *self, PrismName symbol);
void intake_add_start(Intake *self, uint64_t address, uint64_t size);

/* Finds the fixup's section and offset. NULL, without an error, if the field has no bytes in the file. */
const uint8_t *intake_place_fixup(Intake *self, PrismFixup *fixup, uint64_t address);
void intake_add_fixup(Intake *self, PrismFixup fixup);

static inline PrismSectionKind intake_section_kind(bool executable, bool writable, bool has_bytes)
{
    if (!has_bytes)
        return PRISM_SECTION_BSS;
    return executable ? PRISM_SECTION_TEXT : writable ? PRISM_SECTION_DATA : PRISM_SECTION_RODATA;
}

static inline uint16_t word_at(const uint8_t *bytes)
{
    return prism_load_unsigned(bytes, 2);
}

static inline uint32_t dword_at(const uint8_t *bytes)
{
    return prism_load_unsigned(bytes, 4);
}
