#include "formats/readers.h"

#include "formats/compiled/compiled.h"
#include "formats/foreign.h"
#include "formats/hex.h"
#include "formats/text.h"
#include "formats/x86-records.h"
#include "source/text-file.h"
#include "y86/records.h"

#include <glib/gi18n-lib.h>

typedef struct {
    const PrismFileToRead *file;
    const char *text; /* NULL unless it could be decoded */
    size_t length;
    PrismFileRead *read;
} Reading;

void prism_file_read_clear(PrismFileRead *read)
{
    g_clear_pointer(&read->text, g_bytes_unref);
    g_clear_pointer(&read->binary, prism_binary_unref);
    prism_listing_clear(&read->listing);
    g_clear_pointer(&read->object, prism_object_free);
}

static bool has_extension(const Reading *self, const char *const *extensions)
{
    const char *dot = self->file->name ? strrchr(self->file->name, '.') : NULL;
    g_autofree char *extension = dot ? g_ascii_strdown(dot + 1, -1) : NULL;
    return extension && g_strv_contains(extensions, extension);
}

#define IS_NAMED(self, ...) has_extension(self, (const char *const[]){__VA_ARGS__, NULL})
#define SOURCE_EXTENSIONS "asm", "nasm", "s", "inc", "mac", "ys"

static bool make_object(Reading *self, const void *bytes, size_t size, uint64_t address, PrismMode mode, GError **error)
{
    if (size > PRISM_MAX_PROGRAM_SIZE) {
        g_set_error(error, PRISM_PROGRAM_ERROR, PRISM_PROGRAM_ERROR_TOO_LARGE, _("the code is larger than %u MiB"),
                    PRISM_MAX_PROGRAM_SIZE >> 20);
        return false;
    }
    g_clear_pointer(&self->read->text, g_bytes_unref);
    self->read->object = prism_object_new();
    self->read->mode = mode;
    PrismSection *code = prism_object_add_section(self->read->object, ".text", PRISM_SECTION_TEXT);
    code->address = address;
    code->size = size;
    code->bytes = g_memdup2(bytes, size);
    return true;
}

static bool is_compiled(Reading *self)
{
    GBytes *contents = self->file->contents;
    return !self->file->as_binary &&
           prism_compiled_recognize(g_bytes_get_data(contents, NULL), g_bytes_get_size(contents));
}

static bool read_compiled(Reading *self, GError **error)
{
    PrismFileRead *read = self->read;
    read->binary = prism_compiled_read(self->file->contents, self->file->mode, error);
    read->mode = read->binary ? prism_binary_mode(read->binary) : 0;
    return read->binary;
}

static bool is_said_to_be_flat(const Reading *self)
{
    return self->file->as_binary || IS_NAMED(self, "bin", "com", "img");
}

/* The readers after this one get the text. */
static bool is_flat(Reading *self)
{
    if (is_said_to_be_flat(self))
        return true;
    PrismFileRead *read = self->read;
    read->charset = self->file->charset;
    read->text = prism_text_file_decode(self->file->contents, &read->charset);
    self->text = read->text ? g_bytes_get_data(read->text, &self->length) : NULL;
    return !IS_NAMED(self, SOURCE_EXTENSIONS, "txt", "hex", "c", "h", "yo") &&
           !looks_like_text(read->text ? read->text : self->file->contents, read->charset);
}

static bool is_refused_as_foreign(const Reading *self, GError **error)
{
    g_autofree char *foreign = foreign_describe(self->file->contents);
    if (foreign)
        g_set_error(error, PRISM_PROGRAM_ERROR, PRISM_PROGRAM_ERROR_REFUSED,
                    _("AsmPrism does not read this kind of file: %s. To take its bytes as machine code, end its name "
                      "in .bin"),
                    foreign);
    return foreign;
}

static bool read_flat(Reading *self, GError **error)
{
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(self->file->contents, &size);
    if (!is_said_to_be_flat(self) && !prism_is_boot_sector(bytes, size) && is_refused_as_foreign(self, error))
        return false;
    uint64_t address = IS_NAMED(self, "com")               ? PRISM_COM_ADDRESS
                       : prism_is_boot_sector(bytes, size) ? PRISM_BOOT_ADDRESS
                                                           : 0;
    return make_object(self, bytes, size, address, address ? PRISM_MODE_16 : PRISM_MODE_64, error);
}

static bool is_damaged_text(Reading *self)
{
    return !self->text;
}

static bool refuse_damaged_text(Reading *self, GError **error)
{
    if (is_refused_as_foreign(self, error))
        return false;
    g_auto(PrismDiagnostic) damage = find_damage(self->file->contents);
    return prism_program_error_at(error, &damage);
}

static bool is_x86_records(Reading *self)
{
    return x86_records_mode(self->text, self->length);
}

static bool read_x86_records(Reading *self, GError **error)
{
    PrismMode mode = x86_records_mode(self->text, self->length);
    uint64_t address;
    GString *source = NULL;
    g_autoptr(GBytes) image = x86_records_read(self->text, self->length, &address, &source, error);
    if (!source)
        return image && make_object(self, g_bytes_get_data(image, NULL), g_bytes_get_size(image), address, mode, error);
    g_bytes_unref(self->read->text);
    *self->read = (PrismFileRead){self->read->kind, g_string_free_to_bytes(source)};
    return true;
}

static bool is_y86_records(Reading *self)
{
    return prism_records_recognize(self->text, self->length);
}

static bool is_listing(Reading *self)
{
    return (self->file->as_bytes || !IS_NAMED(self, SOURCE_EXTENSIONS)) && prism_listing_recognize(self->text);
}

static bool read_listing(Reading *self, GError **error)
{
    PrismFileRead *read = self->read;
    if (!prism_listing_read(self->text, self->file->mode, &read->listing, error))
        return false;
    read->binary = g_steal_pointer(&read->listing.binary);
    g_bytes_unref(read->text);
    read->text = read->binary ? NULL : g_string_free_to_bytes(g_steal_pointer(&read->listing.source));
    read->charset = NULL;
    return true;
}

static bool is_hex(Reading *self)
{
    return self->file->as_bytes || IS_NAMED(self, "hex", "c", "h") ||
           (!IS_NAMED(self, SOURCE_EXTENSIONS) && prism_hex_recognize(self->text, self->length));
}

static bool read_hex(Reading *self, GError **error)
{
    g_auto(PrismDiagnostic) refusal = {0};
    uint64_t address = 0;
    PrismMode mode = prism_hex_mode(self->text, self->length, PRISM_MODE_64);
    g_autoptr(GByteArray) bytes = prism_hex_read(self->text, self->length, &address, &refusal);
    return bytes ? make_object(self, bytes->data, bytes->len, address, mode, error)
                 : prism_program_error_at(error, &refusal);
}

/* The first that recognizes the file reads it. Without a `read`, the text is the document. */
static const struct {
    PrismDocumentKind kind;
    bool (*recognize)(Reading *self);
    bool (*read)(Reading *self, GError **error);
} readers[] = {
    {PRISM_DOCUMENT_BINARY, is_compiled, read_compiled},
    {PRISM_DOCUMENT_FLAT, is_flat, read_flat},
    {PRISM_DOCUMENT_SOURCE, is_damaged_text, refuse_damaged_text},
    {PRISM_DOCUMENT_RECORDS, is_x86_records, read_x86_records},
    {PRISM_DOCUMENT_Y86, is_y86_records},
    {PRISM_DOCUMENT_HEX, is_listing, read_listing},
    {PRISM_DOCUMENT_HEX, is_hex, read_hex},
    {PRISM_DOCUMENT_SOURCE},
};

bool prism_read_file(const PrismFileToRead *file, PrismFileRead *read, GError **error)
{
    *read = (PrismFileRead){0};
    Reading self = {file, .read = read};
    size_t row = 0;
    while (readers[row].recognize && !readers[row].recognize(&self))
        row++;
    if (file->symbol && readers[row].read != read_compiled && readers[row].read != read_listing) {
        g_set_error(error, PRISM_PROGRAM_ERROR, PRISM_PROGRAM_ERROR_REFUSED,
                    _("this is not an object file, a program or a library, so it has no function '%s' to take"),
                    file->symbol);
        return false;
    }
    read->kind = readers[row].kind;
    return !readers[row].read || readers[row].read(&self, error);
}
