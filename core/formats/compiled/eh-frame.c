/* The unwinding table that compilers leave even in a stripped file: where each function starts and ends. It only adds
 * to what is known, so reading ends quietly at anything unexpected. The format is in the Linux Standard Base. */
#include "formats/compiled/parsers.h"

/* How a pointer is stored. */
enum {
    POINTER_SIZE_BITS = 0x07,
    POINTER_IS_SIGNED = 0x08,
    POINTER_BASE_BITS = 0x70,
    POINTER_FROM_HERE = 0x10,
    POINTER_UNKNOWN = 0xff,
};

typedef struct {
    const uint8_t *bytes;
    size_t size, at; /* `at` is past the size after a failure */
    uint64_t address;
    unsigned pointer_size;
} FrameCursor;

static uint64_t take(FrameCursor *self, unsigned size, bool is_signed)
{
    size_t at = self->at;
    self->at += size;
    if (self->at > self->size)
        return 0;
    return is_signed ? (uint64_t)prism_load_signed(self->bytes + at, size)
                     : prism_load_unsigned(self->bytes + at, size);
}

static void skip_leb128(FrameCursor *self)
{
    while (take(self, 1, false) & 0x80)
        continue;
}

static uint64_t take_pointer(FrameCursor *self, unsigned encoding)
{
    const unsigned sizes[POINTER_SIZE_BITS + 1] = {self->pointer_size, 0, 2, 4, 8};
    unsigned size = sizes[encoding & POINTER_SIZE_BITS];
    unsigned base = encoding & POINTER_BASE_BITS;
    uint64_t here = self->address + self->at;
    if (!size || (base && base != POINTER_FROM_HERE))
        self->at = self->size + 1;
    uint64_t value = take(self, size, encoding & POINTER_IS_SIGNED) + (base ? here : 0);
    return self->pointer_size == 4 ? (uint32_t)value : value;
}

/* A common entry says how the entries that share it store their addresses. */
static unsigned read_common_entry(FrameCursor self)
{
    enum {
        LONGEST_HEAD = 64
    };
    self.size = MIN(self.size, self.at + LONGEST_HEAD);
    self.at += 8;
    unsigned version = take(&self, 1, false);
    size_t letters = self.at;
    while (take(&self, 1, false))
        continue;
    skip_leb128(&self); /* the alignments of code and data */
    skip_leb128(&self);
    if (version == 1) /* the return address's register */
        self.at++;
    else
        skip_leb128(&self);
    if (self.at > self.size)
        return POINTER_UNKNOWN;

    /* The entry for the return from a signal starts a byte early, so it is better left out. */
    if (strchr((const char *)self.bytes + letters, 'S'))
        return POINTER_UNKNOWN;
    for (const uint8_t *letter = self.bytes + letters; *letter; letter++) {
        if (*letter == 'R')
            return take(&self, 1, false);
        if (*letter == 'z')
            skip_leb128(&self);
        else if (*letter == 'L')
            self.at++;
        else if (*letter == 'P')
            take_pointer(&self, take(&self, 1, false));
    }
    return 0;
}

static FrameCursor cursor_at(const PrismObject *object, uint64_t address, unsigned pointer_size)
{
    FrameCursor cursor = {.address = address, pointer_size};
    cursor.bytes = prism_object_bytes_at(object, address, &cursor.size);
    return cursor;
}

void eh_frame_read(Intake *self, uint64_t address, unsigned pointer_size)
{
    FrameCursor table = cursor_at(self->object, address, pointer_size);
    for (uint32_t length; (length = take(&table, 4, false)) && length <= table.size - table.at; table.at += length) {
        FrameCursor entry = table;
        entry.size = table.at + length;
        uint32_t back = take(&entry, 4, false);
        if (back == 0 || back > table.at)
            continue;
        FrameCursor common = table;
        common.at -= back;
        unsigned encoding = read_common_entry(common);
        uint64_t start = take_pointer(&entry, encoding);
        uint64_t size = take_pointer(&entry, encoding & POINTER_SIZE_BITS);
        if (entry.at <= entry.size && size)
            intake_add_start(self, start, size);
    }
}

uint64_t eh_frame_find(const PrismObject *object, uint64_t header, unsigned pointer_size)
{
    FrameCursor cursor = cursor_at(object, header, pointer_size);
    unsigned encoding = take(&cursor, 4, false) >> 8 & 0xff;
    uint64_t address = take_pointer(&cursor, encoding);
    return cursor.at <= cursor.size ? address : 0;
}
