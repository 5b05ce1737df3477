/* DOS programs with an MZ header. It lists no segments, so they are told from the entry, the stack, and the segment
 * values that the loader is to change. */
#include "formats/compiled/parsers.h"

#include "codec/decode.h"
#include "isa/meaning.h"
#include "object/segments.h"

enum {
    HEADER_SIZE = 28,
    PAGE_SIZE = 512,
    NEW_HEADER_AT = 0x3c,
    FAR_CALL = 0x9a,
    FAR_JUMP = 0xea,
};

/* What is known to start at a paragraph. */
enum {
    STARTS_DATA = 1 << 0,
    STARTS_CODE = 1 << 1,
};

typedef struct {
    Intake *intake;
    const uint8_t *image;
    uint32_t size;
    uint8_t *paragraphs;
} MzImage;

/* No text has a NUL, and every header has. */
bool mz_recognize(const uint8_t *bytes, size_t size)
{
    return starts_with(bytes, size, "MZ") && memchr(bytes, 0, MIN(size, HEADER_SIZE));
}

/* Later formats start with a small DOS program, which only says that it cannot run. */
static bool is_for_dos(Intake *self)
{
    if (self->size < NEW_HEADER_AT + 4 || word_at(self->bytes + 24) != NEW_HEADER_AT + 4)
        return true;
    uint32_t offset = dword_at(self->bytes + NEW_HEADER_AT);
    if (offset && word_at(self->bytes + 6) == 0 && !intake_bytes(self, offset, 4, _("its header")))
        return false;
    const uint8_t *magic = offset < self->size - 1 ? self->bytes + offset : self->bytes;
    if (starts_with(magic, 2, "NE") || starts_with(magic, 2, "LE") || starts_with(magic, 2, "LX"))
        return intake_refuse(
            self, _("this is a program in the %.2s format of early Windows and OS/2, which AsmPrism does not read"),
            magic);
    return true;
}

static uint32_t linear(const uint8_t *pointer)
{
    return word_at(pointer + 2) * PRISM_PARAGRAPH_SIZE + word_at(pointer);
}

/* A call of DOS is a way out, unless the one that ends the program is still to come. */
static bool leaves(const PrismEncoding *encoding, const uint8_t *next, size_t count)
{
    PrismFlow flow = prism_form_meaning(encoding->form)->flow;
    if (flow == PRISM_FLOW_INTERRUPT)
        return !memmem(next, count, "\x4c\xcd\x21", 3);
    return flow != PRISM_FLOW_NEXT && flow != PRISM_FLOW_BRANCH && flow != PRISM_FLOW_CALL;
}

/* The next segment may start within its first paragraph, so the code ends with the first way out that gets there. */
static uint32_t end_of_code(const MzImage *self, uint32_t from, uint32_t paragraph)
{
    uint32_t limit = MIN(paragraph + PRISM_PARAGRAPH_SIZE - 1, self->size);
    PrismInstruction instruction;
    PrismEncoding encoding;
    bool has_left = false;
    for (uint32_t at = from; at <= limit;) {
        if (has_left && at >= paragraph)
            return at;
        bool is_padding = has_left && self->image[at] == 0;
        if (is_padding ||
            prism_decode(self->image + at, limit - at, PRISM_MODE_16, at, &instruction, &encoding) != PRISM_OK) {
            at++;
            continue;
        }
        at += encoding.length;
        has_left = leaves(&encoding, self->image + at, limit - at);
    }
    return paragraph;
}

static bool add_segments(const MzImage *self)
{
    uint32_t start = 0;
    for (uint32_t frame = 0, next; start < self->size; frame = next) {
        for (next = frame + PRISM_PARAGRAPH_SIZE; next < self->size && !self->paragraphs[next / PRISM_PARAGRAPH_SIZE];)
            next += PRISM_PARAGRAPH_SIZE;
        bool is_code = self->paragraphs[frame / PRISM_PARAGRAPH_SIZE] & STARTS_CODE;
        uint64_t entry = self->intake->object->entry;
        uint32_t end = MIN(next, self->size);
        if (is_code && next < self->size)
            end = end_of_code(self, entry >= start && entry < next ? entry : start, next);
        if (entry >= next && entry < end)
            end = entry;
        const char *name =
            intake_make_name(self->intake, "%s_%04x", is_code ? "code" : "data", frame / PRISM_PARAGRAPH_SIZE);
        PrismSection section = {
            (char *)name, .address = start,      end - start, (uint8_t *)self->image + start, is_code,
            true,         .segment.frame = frame};
        if (!intake_add_section(self->intake, &section))
            return false;
        start = end;
    }
    return true;
}

static void mark(const MzImage *self, unsigned segment, unsigned kind)
{
    if (segment * PRISM_PARAGRAPH_SIZE < self->size)
        self->paragraphs[segment] |= kind;
}

static bool read_image(const MzImage *self, const uint8_t *relocations, size_t count)
{
    const uint8_t *header = self->intake->bytes;
    mark(self, word_at(header + 22), STARTS_CODE);
    if (word_at(header + 16))
        mark(self, word_at(header + 14), STARTS_DATA);
    for (size_t i = 0; i < count; i++) {
        uint32_t at = linear(relocations + 4 * i);
        if (at + 2 > self->size)
            return intake_damaged(self->intake, _("its relocations"));
        bool is_branch = at >= 3 && (self->image[at - 3] == FAR_CALL || self->image[at - 3] == FAR_JUMP);
        mark(self, word_at(self->image + at), is_branch ? STARTS_CODE : STARTS_DATA);
    }
    if (!add_segments(self))
        return false;
    for (size_t i = 0; i < count; i++) {
        PrismFixup fixup = prism_relocation_fixup(&prism_relocation_segment);
        const uint8_t *field = intake_place_fixup(self->intake, &fixup, linear(relocations + 4 * i));
        if (!field)
            continue;
        fixup.state = PRISM_FIXUP_BOUND;
        fixup.target = fixup.addend = (int64_t)word_at(field) * PRISM_PARAGRAPH_SIZE;
        intake_add_fixup(self->intake, fixup);
    }
    return true;
}

bool mz_read(Intake *self)
{
    const uint8_t *header = intake_bytes(self, 0, HEADER_SIZE, _("its header"));
    if (!header || !is_for_dos(self) || !intake_settle(self, PRISM_FORMAT_MZ, PRISM_MODE_16, true))
        return false;
    unsigned in_last_page = word_at(header + 2) % PAGE_SIZE;
    int64_t end = (int64_t)word_at(header + 4) * PAGE_SIZE - (in_last_page ? PAGE_SIZE - in_last_page : 0);
    int64_t start = (int64_t)word_at(header + 8) * PRISM_PARAGRAPH_SIZE;
    PrismObject *object = self->object;
    object->is_exe = object->file->has_entry = true;
    object->entry = linear(header + 20) % (1 << 20);
    if (start + (int64_t)object->entry >= end)
        return intake_damaged(self, _("its header"));

    size_t count = word_at(header + 6);
    MzImage image = {self, intake_bytes(self, start, end - start, _("its code")), end - start};
    const uint8_t *relocations =
        image.image ? intake_bytes(self, count ? word_at(header + 24) : 0, 4 * count, _("its relocations")) : NULL;
    g_autofree uint8_t *paragraphs = image.paragraphs = g_malloc0(image.size / PRISM_PARAGRAPH_SIZE + 1);
    /* A COM program with a header has its code segment before the image. */
    if (word_at(header + 22) * PRISM_PARAGRAPH_SIZE > object->entry)
        paragraphs[0] = STARTS_CODE;
    return relocations && read_image(&image, relocations, count);
}
