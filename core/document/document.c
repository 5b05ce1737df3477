#include "document/document.h"

#include "formats/compiled/compiled.h"
#include "program/disassemble.h"
#include "run/options.h"

#include "y86/source.h"
#include "y86/y86.h"

#include <glib/gi18n-lib.h>

static const PrismDocumentOptions no_options;

void prism_document_clear(PrismDocument *document)
{
    g_clear_pointer(&document->text, g_bytes_unref);
}

static GBytes *disassemble(const PrismFileRead *read, const PrismDocumentOptions *options, GError **error)
{
    const PrismProgramOptions *wanted = &options->program;
    PrismSection whole = *prism_object_section(read->binary ? prism_binary_object(read->binary) : read->object, 0);
    const PrismSection *code = &whole;
    if (options->symbol) {
        const PrismBinaryFunction *function = prism_compiled_function(read->binary, options->symbol, error);
        if (!function)
            return NULL;
        whole = (PrismSection){.address = function->address, function->size, (uint8_t *)function->bytes};
    }
    for (unsigned i = 0; read->binary && !options->symbol && i < prism_binary_object(read->binary)->sections->len;
         i++) {
        if (g_str_equal(prism_object_section(prism_binary_object(read->binary), i)->name, ".text"))
            whole = *prism_object_section(prism_binary_object(read->binary), i);
    }
    /* Records name their mode, as source can. */
    PrismMode mode = wanted->mode && read->kind != PRISM_DOCUMENT_RECORDS ? wanted->mode : read->mode;
    PrismDisassemblyOptions how = {
        mode, wanted->syntax, code->address, options->symbol, .progress = wanted->progress, wanted->progress_data};
    g_autoptr(GString) text = prism_disassemble(code->bytes, code->size, &how);
    if (!text)
        g_set_error_literal(error, PRISM_PROGRAM_ERROR, PRISM_PROGRAM_ERROR_CANCELLED, _("opening was cancelled"));
    else if (text->len > PRISM_MAX_SOURCE_SIZE)
        g_set_error(error, PRISM_PROGRAM_ERROR, PRISM_PROGRAM_ERROR_TOO_LARGE,
                    _("this code would be more than %u MiB of text, which could not be assembled again; take one "
                      "function, or a part of it"),
                    PRISM_MAX_SOURCE_SIZE >> 20);
    else
        return g_string_free_to_bytes(g_steal_pointer(&text));
    return NULL;
}

bool prism_document_open(PrismDocument *document, GBytes *contents, const char *name,
                         const PrismDocumentOptions *options, GError **error)
{
    options = options ? options : &no_options;
    *document = (PrismDocument){0};
    PrismFileToRead file = {contents,
                            name,
                            options->program.charset,
                            options->symbol,
                            options->as_bytes,
                            options->as_binary,
                            options->program.mode};
    g_auto(PrismFileRead) read;
    if (!prism_read_file(&file, &read, error))
        return false;
    if (read.object || read.binary)
        *document = (PrismDocument){read.kind, disassemble(&read, options, error)};
    else
        *document = (PrismDocument){read.kind, g_steal_pointer(&read.text), read.charset};
    return document->text;
}

PrismProgram *prism_document_assemble(GBytes *text, const PrismDocumentOptions *options)
{
    options = options ? options : &no_options;
    size_t length;
    const char *characters = g_bytes_get_data(text, &length);
    characters = length ? characters : "";
    if (prism_records_recognize(characters, length))
        return prism_y86_load(characters, length, options->y86_dialect);
    const PrismProject *project = options->program.project;
    if (options->y86_dialect || prism_y86_is_source(characters, length, project ? project->path : NULL))
        return prism_y86_assemble(text, &options->program, options->y86_dialect);

    /* A calling convention in the run comment may imply the mode. Running reports any fault in that comment. */
    PrismProgramOptions program = options->program;
    g_auto(PrismCall) call = {0};
    if (!program.mode && prism_call_read_comment(&call, characters, length, &(unsigned){0}, NULL))
        program.mode = prism_call_mode(&call);
    return prism_program_assemble_bytes(text, &program);
}
