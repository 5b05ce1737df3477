#include "source/lines.h"

#include "habits/comment.h"

#include <glib/gi18n-lib.h>

PrismLines *prism_lines_new(const PrismSourceFile *document)
{
    PrismLines *lines = g_new0(PrismLines, 1);
    lines->files = prism_source_files_new();
    lines->macros = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    lines->texts = g_string_chunk_new(1 << 14);
    prism_lines_add_file(lines, document);
    lines->document = g_bytes_get_data(document->text, &lines->document_length);
    if (lines->document_length == 0 || lines->document_length > PRISM_MAX_SOURCE_SIZE) {
        lines->document = "";
        lines->document_length = 0;
    }

    const char *end = lines->document + lines->document_length;
    unsigned count = 1;
    for (const char *at = lines->document; count <= PRISM_MAX_LINES && (at = memchr(at, '\n', end - at)); at++)
        count++;
    lines->has_too_many = count > PRISM_MAX_LINES;
    if (lines->has_too_many) {
        end = lines->document = "";
        lines->document_length = 0;
        count = 1;
    }
    lines->count = lines->own_count = count;
    lines->all = g_new0(PrismLine, count);
    lines->sequence = g_new(unsigned, count);
    PrismLine *line = lines->all;
    for (const char *at = lines->document; (at = memchr(at, '\n', end - at));)
        (++line)->start = ++at - lines->document;
    return lines;
}

void prism_lines_free(PrismLines *lines)
{
    g_free(lines->all);
    g_free(lines->sequence);
    g_free(lines->origins);
    g_ptr_array_unref(lines->files);
    g_hash_table_unref(lines->macros);
    g_string_chunk_free(lines->texts);
    g_free(lines);
}

unsigned prism_lines_add_file(PrismLines *lines, const PrismSourceFile *file)
{
    prism_source_files_add(lines->files, file);
    return lines->files->len - 1;
}

unsigned prism_lines_add(PrismLines *lines, const PrismOrigin *origin)
{
    if (lines->count - lines->own_count == lines->room) {
        lines->room = MAX(64, 2 * lines->room);
        lines->all = g_renew(PrismLine, lines->all, lines->own_count + lines->room);
        lines->sequence = g_renew(unsigned, lines->sequence, lines->own_count + lines->room);
        lines->origins = g_renew(PrismOrigin, lines->origins, lines->room);
    }
    lines->origins[lines->count - lines->own_count] = *origin;
    lines->all[lines->count] = (PrismLine){0};
    return lines->count++;
}

const PrismMacro *prism_lines_find_macro(const PrismLines *lines, const char *name, size_t length)
{
    g_autofree char *key = g_strndup(name, length);
    return g_hash_table_lookup(lines->macros, key);
}

unsigned prism_lines_root(const PrismLines *lines, unsigned line)
{
    while (line != PRISM_NO_LINE && line >= lines->own_count)
        line = lines->origins[line - lines->own_count].caller;
    return line;
}

unsigned prism_lines_outside_macros(const PrismLines *lines, unsigned line)
{
    for (PrismOrigin origin = prism_lines_origin(lines, line);
         origin.caller != PRISM_NO_LINE && origin.kind != PRISM_ORIGIN_INCLUDE;
         origin = prism_lines_origin(lines, origin.caller))
        line = origin.kind == PRISM_ORIGIN_MACRO ? origin.caller : line;
    return line;
}

char *prism_lines_describe_call(const PrismLines *lines, unsigned line)
{
    PrismOrigin origin = prism_lines_origin(lines, line);
    switch (origin.kind) {
    case PRISM_ORIGIN_INCLUDE: return g_strdup(_("in the file that is included here"));
    case PRISM_ORIGIN_MACRO: return g_strdup_printf(_("in the macro '%s', which is called here"), origin.name);
    case PRISM_ORIGIN_REPEAT: return g_strdup(_("in the repetition that ends here"));
    case PRISM_ORIGIN_DIRECTIVE: return g_strdup_printf(_("in what '%s' expands into here"), origin.name);
    default: return NULL;
    }
}

unsigned prism_lines_expansion_end(const PrismLines *lines, unsigned line)
{
    unsigned start = lines->all[line].position;
    unsigned end = start + 1;
    for (; end < lines->sequence_length; end++) {
        unsigned caller = prism_lines_origin(lines, lines->sequence[end]).caller;
        if (caller == PRISM_NO_LINE || lines->all[caller].position < start)
            break;
    }
    return end;
}

char *prism_lines_describe(const PrismLines *lines, unsigned line, unsigned from)
{
    PrismOrigin origin = prism_lines_origin(lines, line);
    const char *path = prism_lines_file(lines, origin.file)->path;
    if (!path || (origin.file == 0 && prism_lines_origin(lines, from).file == 0))
        return g_strdup_printf(_("line %u"), origin.number + 1);
    g_autofree char *name = g_filename_display_basename(path);
    return g_strdup_printf(_("line %u of %s"), origin.number + 1, name);
}

char *prism_lines_copy_comment(const PrismLines *lines, unsigned line)
{
    PrismOrigin origin = prism_lines_origin(lines, line);
    g_autofree char *text = g_strstrip(prism_comment_copy(origin.text, origin.length));
    return strchr(";#/", *text) ? g_strdup(text + strspn(text, ";#/ \t")) : NULL;
}
