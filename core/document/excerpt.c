#include "document/excerpt.h"

#include "formats/compiled/compiled.h"
#include "program/disassemble.h"

#include <glib/gi18n-lib.h>

/* Of code that belongs to no function. */
#define MOST_LOOSE_BYTES 256

static GString *refuse_address(uint64_t address, GError **error)
{
    g_set_error(error, PRISM_PROGRAM_ERROR, PRISM_PROGRAM_ERROR_REFUSED, _("there is no code at the address 0x%llx"),
                (unsigned long long)address);
    return NULL;
}

static GString *disassemble_bytes(const PrismFileRead *read, const PrismDocumentOptions *options, GError **error)
{
    const PrismProgramOptions *wanted = &options->program;
    const PrismSection *code = prism_object_section(read->object, 0);
    uint64_t skipped = options->has_address ? options->address - code->address : 0;
    if (options->has_address && skipped >= code->size)
        return refuse_address(options->address, error);
    /* Records name their mode, as source can. */
    PrismMode mode = wanted->mode && read->kind != PRISM_DOCUMENT_RECORDS ? wanted->mode : read->mode;
    PrismDisassemblyOptions how = {mode, wanted->syntax, code->address + skipped, .progress = wanted->progress,
                                   wanted->progress_data};
    return prism_disassembly_check(
        prism_disassemble(skipped ? code->bytes + skipped : code->bytes, code->size - skipped, &how), error);
}

static bool aim_at(const PrismBinary *binary, uint64_t address, PrismExcerpt *excerpt)
{
    const PrismSection *section = prism_binary_section_at(binary, address);
    excerpt->function = prism_binary_function_at(binary, address);
    excerpt->address = address;
    while (section && excerpt->size < MOST_LOOSE_BYTES &&
           prism_binary_section_at(binary, address + excerpt->size) == section &&
           !prism_binary_function_at(binary, address + excerpt->size))
        excerpt->size++;
    return section && section->executable && section->bytes;
}

GString *document_disassemble(const PrismFileRead *read, const PrismDocumentOptions *options, PrismDocument *document,
                              GError **error)
{
    if (!read->binary)
        return disassemble_bytes(read, options, error);
    const PrismProgramOptions *wanted = &options->program;
    PrismExcerpt excerpt = {wanted->syntax, .remarks = read->listing.remarks, .marked_line = &document->line,
                            .progress = wanted->progress, .progress_data = wanted->progress_data};
    if (options->symbol && !(excerpt.function = prism_compiled_function(read->binary, options->symbol, error)))
        return NULL;
    document->function_end = excerpt.function ? excerpt.function->address + excerpt.function->size : 0;
    if (options->has_address && !aim_at(read->binary, options->address, &excerpt))
        return refuse_address(options->address, error);

    /* The text shows no addresses, so a comment says where that one is. */
    g_autofree char *place = g_strdup_printf("← 0x%" G_GINT64_MODIFIER "x", options->address);
    g_autoptr(GArray) remarks = g_array_new(FALSE, FALSE, sizeof(PrismRemark));
    if (options->has_address && !excerpt.remarks)
        excerpt.remarks = g_array_append_vals(remarks, &(PrismRemark){options->address, place, .is_marked = true}, 1);
    return prism_disassemble_binary(read->binary, &excerpt, error);
}
