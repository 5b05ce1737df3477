#include "program/disassembly/disassembler.h"

#include "program/error.h"

#include <glib/gi18n-lib.h>

/* Linux maps nothing below, so a smaller number is no address. */
#define LOWEST_ADDRESS 0x10000

static void disassembler_init(Disassembler *self, const PrismDisassemblyOptions *options, const PrismBinary *binary)
{
    const PrismObject *object = binary ? prism_binary_object(binary) : NULL;
    *self = (Disassembler){binary, options, options->syntax};
    self->is_relocatable = object && (object->file ? !object->file->is_linked : object->fixups->len > 0);
    if (!options->fragment && options->syntax == PRISM_SYNTAX_MASM)
        self->syntax = PRISM_SYNTAX_GNU_INTEL;
    else if (self->is_relocatable && options->syntax == PRISM_SYNTAX_INTEL)
        self->syntax = PRISM_SYNTAX_NASM; /* as which a text with `section` is read */
    self->printed = g_new0(PrintedInstruction, 1 << PRINTED_BITS);
    self->heads = g_new0(KnownHead, 1 << HEAD_BITS);
    self->section_names = g_hash_table_new(NULL, NULL);
    self->taken_section_names = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < PRISM_MAX_OPERANDS; i++)
        self->values[i] = g_string_new(NULL);
    stretches_init(self);
    labels_init(self);
}

static void disassembler_clear(Disassembler *self)
{
    stretches_clear(self);
    labels_clear(&self->labels);
    for (unsigned i = 0; i < PRISM_MAX_OPERANDS; i++)
        g_string_free(self->values[i], TRUE);
    g_hash_table_unref(self->section_names);
    g_hash_table_unref(self->taken_section_names);
    g_free(self->printed);
    g_free(self->heads);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Disassembler, disassembler_clear)

static int code_first(const void *first, const void *second)
{
    return (*(Stretch *const *)second)->is_code - (*(Stretch *const *)first)->is_code;
}

static GString *write_text(Disassembler *self)
{
    Stretch *first = self->stretches->pdata[0];
    /* GNU as has no way to say where code stands. */
    self->has_origin =
        first->address && !self->options->fragment && !self->is_relocatable && !disassembler_is_gnu(self);
    for (unsigned i = 0; i < self->stretches->len; i++) {
        if (!scan_stretch(self, self->stretches->pdata[i]))
            return NULL;
    }
    if (self->binary && disassembler_is_gnu(self))
        first->notes[0] |= IS_TARGET; /* what lies outside counts from there */
    g_ptr_array_sort(self->stretches, code_first);
    labels_settle(self);

    self->out = g_string_sized_new(MIN(8 * self->size, PRISM_MAX_SOURCE_SIZE));
    frame_append_heading(self);
    bool is_whole = true;
    for (unsigned i = 0; is_whole && i < self->stretches->len; i++) {
        frame_append_before(self, i);
        is_whole = code_append_stretch(self, self->stretches->pdata[i]);
    }
    frame_append_ending(self);
    if (is_whole || self->out->len > PRISM_MAX_SOURCE_SIZE)
        return self->out;
    g_string_free(self->out, TRUE);
    return NULL;
}

GString *prism_disassemble(const uint8_t *bytes, size_t size, const PrismDisassemblyOptions *options)
{
    g_auto(Disassembler) self;
    disassembler_init(&self, options, NULL);
    stretches_add(&self, (Stretch){options->address, size, bytes, .is_code = true});
    return write_text(&self);
}

static GString *refuse_size(GError **error)
{
    g_set_error(error, PRISM_PROGRAM_ERROR, PRISM_PROGRAM_ERROR_TOO_LARGE,
                _("this code would be more than %u MiB of text, which could not be assembled again; take one "
                  "function, or a part of it"),
                PRISM_MAX_SOURCE_SIZE >> 20);
    return NULL;
}

GString *prism_disassembly_check(GString *text, GError **error)
{
    if (text && text->len <= PRISM_MAX_SOURCE_SIZE)
        return text;
    if (!text) {
        g_set_error_literal(error, PRISM_PROGRAM_ERROR, PRISM_PROGRAM_ERROR_CANCELLED, _("opening was cancelled"));
        return NULL;
    }
    g_string_free(text, TRUE);
    return refuse_size(error);
}

static void find_fixed_place(Disassembler *self, const PrismObject *object)
{
    if (self->is_relocatable || self->options->mode == PRISM_MODE_16 || !object->sections->len ||
        prism_object_section(object, 0)->address < LOWEST_ADDRESS)
        return;
    const PrismSection *last = prism_object_section(object, object->sections->len - 1);
    self->lowest = prism_object_section(object, 0)->address;
    self->highest = last->address + last->size;
}

/* The part of a section that lies from `first` to `last`, if it is code. */
static Stretch find_overlap(const PrismSection *section, uint64_t first, uint64_t last)
{
    if (!section->executable || !section->bytes || !section->size)
        return (Stretch){0};
    first = MAX(first, section->address);
    last = MIN(last, section->address + section->size - 1);
    return (Stretch){first, first <= last ? last - first + 1 : 0};
}

static bool add_code(Disassembler *self, uint64_t first, uint64_t last, GError **error)
{
    /* No instruction's line is shorter than its bytes, and few are less than three times as long. */
    const size_t most = PRISM_MAX_SOURCE_SIZE / 3;
    const PrismObject *object = prism_binary_object(self->binary);
    size_t size = 0;
    for (unsigned i = 0; i < object->sections->len; i++)
        size += find_overlap(prism_object_section(object, i), first, last).size;
    if (size > most)
        return refuse_size(error);
    if (size == 0) {
        g_set_error_literal(error, PRISM_PROGRAM_ERROR, PRISM_PROGRAM_ERROR_REFUSED, _("there is no code here"));
        return false;
    }
    stretches_find_landmarks(self, self->is_relocatable ? 0 : first, self->is_relocatable ? UINT64_MAX : last);
    for (unsigned i = 0; i < object->sections->len; i++) {
        Stretch part = find_overlap(prism_object_section(object, i), first, last);
        if (part.size)
            stretches_add_from(self, prism_object_section(object, i), part.address, part.size);
    }
    return true;
}

GString *prism_disassemble_binary(const PrismBinary *binary, const PrismExcerpt *excerpt, GError **error)
{
    PrismDisassemblyOptions options = {prism_binary_mode(binary), excerpt->syntax, .progress = excerpt->progress,
                                       excerpt->progress_data};
    g_auto(Disassembler) self;
    disassembler_init(&self, &options, binary);
    self.function = excerpt->function;
    self.remarks = excerpt->remarks;
    find_fixed_place(&self, prism_binary_object(binary));

    uint64_t first = self.function ? self.function->address : excerpt->size ? excerpt->address : 0;
    uint64_t size = self.function ? MAX(stretches_reach_of(&self, self.function), 1) : excerpt->size;
    GString *text = add_code(&self, first, size && first + size > first ? first + size - 1 : UINT64_MAX, error)
                        ? prism_disassembly_check(write_text(&self), error)
                        : NULL;
    if (text && excerpt->marked_line) {
        *excerpt->marked_line = 0;
        for (size_t at = 0; at < self.marked_at; at++)
            *excerpt->marked_line += text->str[at] == '\n';
    }
    return text;
}
