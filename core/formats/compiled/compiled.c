#include "formats/compiled/compiled.h"

#include "config.h"

#include "formats/compiled/parsers.h"
#include "program/error.h"

enum {
    /* No part of a sound file is taken more often, though a linker lets names share their ends. */
    ALLOWANCE_PER_BYTE = 16
};

#if !PRISM_HAVE_LIBELF
static bool refuse_without_libelf(Intake *self)
{
    return intake_refuse(self, _("this AsmPrism was built without libelf, so it cannot read ELF files or archives"));
}
#define elf_read refuse_without_libelf
#define archive_read refuse_without_libelf
#endif

typedef struct {
    bool (*recognize)(const uint8_t *bytes, size_t size);
    bool (*read)(Intake *self);
} BinaryFormat;

static const BinaryFormat *find_format(const uint8_t *bytes, size_t size)
{
    static const BinaryFormat formats[] = {
        {elf_recognize, elf_read}, {archive_recognize, archive_read}, {coff_recognize, coff_read},
        {pe_recognize, pe_read},   {mz_recognize, mz_read},
    };
    for (unsigned i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (formats[i].recognize(bytes, size))
            return &formats[i];
    }
    return NULL;
}

bool prism_compiled_recognize(const void *bytes, size_t size)
{
    return find_format(bytes, size);
}

static bool has_code(Intake *self)
{
    for (unsigned i = 0; i < self->object->sections->len; i++) {
        if (prism_object_section(self->object, i)->kind == PRISM_SECTION_TEXT)
            return true;
    }
    if (memmem(self->bytes, self->size, "__gnu_lto_slim", strlen("__gnu_lto_slim")))
        return intake_refuse(self,
                             _("this file was compiled with -flto, so it has no machine code until it is linked"));
    return intake_refuse(self, _("this file has no code, only data or debugging information"));
}

PrismBinary *prism_compiled_read(GBytes *contents, PrismMode mode, GError **error)
{
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(contents, &size);
    g_autoptr(PrismObject) object = prism_object_new_for_file(contents);
    Intake self = {object, bytes, size, .allowance = ALLOWANCE_PER_BYTE * (uint64_t)size, error};
    const BinaryFormat *format = find_format(bytes, size);
    if (!format)
        intake_refuse(&self, _("this is not an object file, a program or a library, so it has no functions"));
    if (!format || !format->read(&self) || !has_code(&self))
        return NULL;
    mode = mode ? mode : object->file->mode;
    return prism_binary_new(g_steal_pointer(&object), mode);
}

const PrismBinaryFunction *prism_compiled_function(const PrismBinary *binary, const char *name, GError **error)
{
    const PrismBinaryFunction *function = prism_binary_find_function(binary, name);
    if (!function)
        g_set_error(error, PRISM_PROGRAM_ERROR, PRISM_PROGRAM_ERROR_REFUSED, _("this file defines no function '%s'"),
                    name);
    return function;
}
