#include "formats/compiled/intake.h"

#include "program/error.h"

enum {
    LONGEST_NAME = 1 << 16,
    WIDEST_ALIGNMENT = 1 << 16,
};

bool intake_refuse(Intake *self, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(self->error,
                      g_error_new_valist(PRISM_PROGRAM_ERROR, PRISM_PROGRAM_ERROR_REFUSED, format, arguments));
    va_end(arguments);
    if (self->member)
        g_prefix_error(self->error, "%s: ", self->member);
    return false;
}

bool intake_damaged(Intake *self, const char *part)
{
    return intake_refuse(self, _("this file is damaged: there is a fault in %s"), part);
}

bool intake_other_processor(Intake *self, const char *processor, unsigned number)
{
    if (processor)
        return intake_refuse(self, _("this file is for %s processors, and not for x86"), processor);
    return intake_refuse(self, _("this file is not for x86, but for the processor that its format numbers %u"), number);
}

bool intake_unknown_relocation(Intake *self, unsigned number)
{
    return intake_refuse(self, _("this file's code has a relocation of type %u, which AsmPrism does not know"), number);
}

bool intake_settle(Intake *self, PrismFileFormat format, PrismMode mode, bool is_linked)
{
    PrismObjectFile *file = self->object->file;
    if (file->is_archive && (is_linked || (file->mode && (file->mode != mode || file->format != format))))
        return intake_refuse(self, _("this member is linked already, or differs from the others in format or mode; "
                                     "take it out with “ar x”, and open it alone"));
    file->format = format;
    file->mode = mode;
    file->is_linked = is_linked;
    return true;
}

bool intake_spend(Intake *self, uint64_t size, const char *part)
{
    if (size > self->allowance)
        return intake_damaged(self, part);
    self->allowance -= size;
    return true;
}

const uint8_t *intake_bytes(Intake *self, uint64_t offset, uint64_t size, const char *part)
{
    if (offset > self->size || size > self->size - offset) {
        intake_refuse(self, _("this file is cut off or damaged: it ends after %zu bytes, too early for %s"), self->size,
                      part);
        return NULL;
    }
    return intake_spend(self, size, part) ? self->bytes + offset : NULL;
}

const char *intake_name(Intake *self, const void *text, size_t room)
{
    /* Names may share their bytes, but not without end. */
    room = MIN(MIN(room, LONGEST_NAME), self->allowance);
    size_t length = strnlen(text, room);
    self->allowance -= length;
    const char *name =
        length < room ? text : g_string_chunk_insert_len(self->object->file->texts, text, (gssize)length);
    if (prism_is_printable(name))
        return name;
    g_autofree char *escaped = g_strescape(name, NULL);
    return g_string_chunk_insert(self->object->file->texts, escaped);
}

const char *intake_make_name(Intake *self, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *name = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_string_chunk_insert(self->object->file->texts, name);
}

bool intake_add_section(Intake *self, PrismSection *section)
{
    if (!self->object->file->is_linked) {
        uint64_t alignment = CLAMP(section->alignment, 1, WIDEST_ALIGNMENT);
        section->address = (self->next_address + alignment - 1) / alignment * alignment;
    }
    if (section->size == 0)
        return true;
    /* The last page stays free, so that no sum of an address and a length wraps. */
    if (section->address < self->next_address || section->address > UINT64_MAX - 0x1000 - section->size)
        return intake_refuse(self, _("the section %s lies over another, so its addresses are ambiguous"),
                             section->name);
    self->next_address = section->address + section->size;

    PrismSection added = *section;
    added.name = g_strdup(section->name);
    added.kind = intake_section_kind(section->executable, section->writable, section->bytes);
    added.loaded = true;
    added.member = self->member;
    g_array_append_val(self->object->sections, added);
    return true;
}

bool intake_add_common(Intake *self, PrismName *symbol, uint64_t size, uint64_t alignment)
{
    PrismSection room = {"COMMON", .alignment = MIN(alignment, WIDEST_ALIGNMENT), .size = MIN(size, UINT32_MAX),
                         .writable = true};
    if (!intake_add_section(self, &room))
        return false;
    symbol->value = (int64_t)room.address;
    symbol->size = room.size;
    symbol->role = PRISM_NAMES_VARIABLE;
    intake_add_defined(self, *symbol);
    return true;
}

void intake_add_symbol(Intake *self, PrismName symbol)
{
    symbol.line = G_MAXUINT;
    g_array_append_val(self->object->symbols, symbol);
}

void intake_add_defined(Intake *self, PrismName symbol)
{
    const PrismSection *section = prism_object_section_at(self->object, symbol.value);
    bool is_code = section && section->executable && symbol.role != PRISM_NAMES_VARIABLE;
    symbol.kind = is_code ? PRISM_NAME_CODE : PRISM_NAME_DATA;
    intake_add_symbol(self, symbol);
}

void intake_add_start(Intake *self, uint64_t address, uint64_t size)
{
    g_array_append_vals(self->object->file->starts, &(PrismExtent){address, MIN(size, UINT32_MAX)}, 1);
}

const uint8_t *intake_place_fixup(Intake *self, PrismFixup *fixup, uint64_t address)
{
    const PrismSection *section = prism_object_section_at(self->object, address);
    if (!section || !section->bytes || fixup->size > section->size - (address - section->address))
        return NULL;
    fixup->section = section - prism_object_section(self->object, 0);
    fixup->offset = address - section->address;
    return section->bytes + fixup->offset;
}

void intake_add_fixup(Intake *self, PrismFixup fixup)
{
    g_array_append_val(self->object->fixups, fixup);
}
