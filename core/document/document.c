#include "document/document.h"

#include "document/excerpt.h"
#include "run/options.h"

#include "y86/source.h"
#include "y86/y86.h"

static const PrismDocumentOptions no_options;

void prism_document_clear(PrismDocument *document)
{
    g_clear_pointer(&document->text, g_bytes_unref);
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
    *document = (PrismDocument){read.kind, g_steal_pointer(&read.text), read.charset};
    if (!document->text) {
        *document = (PrismDocument){read.kind};
        GString *text = document_disassemble(&read, options, document, error);
        document->text = text ? g_string_free_to_bytes(text) : NULL;
    }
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
