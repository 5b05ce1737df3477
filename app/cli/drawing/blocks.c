#include "blocks.h"
#include "commands.h"
#include "document/figure-block.h"
#include "one-figure.h"
#include "report.h"

#include <glib/gi18n.h>
#include <math.h>

static void print_fact(const char *key, const char *value)
{
    g_autofree char *line = value ? g_strdelimit(g_strdup(value), "\r\n", ' ') : NULL;
    if (line)
        printf("%s %s\n", key, line);
}

/* A block's paths start from its document, where its included files are looked for too. */
static GStrv options_of(const PrismFigureBlock *block, const char *document)
{
    g_autofree char *folder = g_path_get_dirname(document);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "--include-folder", folder, NULL);
    for (char **option = block->options; *option; option++) {
        g_auto(GStrv) parts = g_strsplit(*option, "=", 2);
        bool is_path = parts[1] && (g_str_equal(parts[0], "--file") || g_str_equal(parts[0], "--include-folder"));
        g_autofree char *moved =
            is_path && !g_path_is_absolute(parts[1]) ? g_strdup_printf("%s=%s/%s", parts[0], folder, parts[1]) : NULL;
        g_strv_builder_add(builder, moved ? moved : *option);
    }
    return g_strv_builder_end(builder);
}

static int read_block(CliFigureRequest *request, const PrismFigureBlock *block, char **shared)
{
    static const char *const refused[] = {"output", "format", "batch", "blocks"};
    for (char **option = block->options; *option; option++) {
        g_autofree char *name = g_strndup(*option + 2, strcspn(*option + 2, "="));
        for (size_t i = 0; i < G_N_ELEMENTS(refused); i++) {
            if (g_str_equal(name, refused[i]))
                return cli_figure_fail(request, CLI_EXIT_REFUSED,
                                       _("a block cannot have “%s”, as the document decides what is written"), name);
        }
    }
    g_auto(GStrv) own = options_of(block, request->origin);
    int status = cli_figure_parse_listed(request, shared, own);
    g_free(request->order.text);
    request->order.text = g_strdup(block->text);
    request->text_line = block->text_line;

    /* Only the folder is written to, whatever the options say. A web page shows a plain figure as SVG. */
    g_free(request->output);
    request->output = g_strdup("-");
    if (g_strcmp0(request->order.format, "html") == 0 && !block->is_interactive)
        g_clear_pointer(&request->order.format, g_free);
    return status;
}

/* A file is named after its contents, so it never changes, and no document can overwrite another's. */
static char *store(const char *folder, PrismScene *page, const PrismFileOptions *options, GError **error)
{
    g_autoptr(GBytes) file = prism_format_write(&page, 1, options, error);
    if (!file)
        return NULL;
    g_autofree char *sum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA1, file);
    g_autofree char *name = g_strdup_printf("asmprism-%.16s.%s", sum, prism_format_extensions[options->format]);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    bool is_there = g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
                    g_file_set_contents(path, g_bytes_get_data(file, NULL), (gssize)g_bytes_get_size(file), error);
    return is_there ? g_steal_pointer(&name) : NULL;
}

/* On one line. The title often says the description's first line too. */
static char *alternative_text(const PrismScene *page)
{
    g_autoptr(GString) text = g_string_new(page->title->str);
    g_auto(GStrv) lines = g_strsplit(page->description->str, "\n", -1);
    for (char **line = lines; *line; line++) {
        if (*g_strstrip(*line) && (line > lines || !strstr(page->title->str, *line)))
            g_string_append_printf(text, g_str_has_suffix(text->str, ".") ? " %s" : ". %s", *line);
    }
    return prism_text_clean(text->str);
}

static void print_html(const CliDrawnFigure *drawn, const char *alt)
{
    PrismScene **pages = (PrismScene **)drawn->pages->pdata;
    PrismFileOptions options = drawn->figure.file;
    options.is_fragment = true;
    for (const GPtrArray *layout = drawn->pages; layout && alt && !pages[0]->is_moment;) {
        PrismScene *first = layout->pdata[0];
        g_string_assign(first->title, alt);
        layout = first->narrow;
    }
    g_autoptr(GBytes) html = prism_format_write(pages, drawn->pages->len, &options, NULL);
    g_autofree char *text = g_strndup(g_bytes_get_data(html, NULL), g_bytes_get_size(html));
    char *rest = g_strchomp(text);
    while (rest)
        print_fact("html", strsep(&rest, "\n"));
}

static bool store_pages(const char *folder, const CliDrawnFigure *drawn, const char *alt, GError **error)
{
    PrismScene **pages = (PrismScene **)drawn->pages->pdata;
    for (guint i = 0; i < drawn->pages->len; i++) {
        g_autofree char *name = store(folder, pages[i], &drawn->figure.file, error);
        if (!name)
            return false;
        g_autofree char *text = alt && i == 0 ? prism_text_clean(alt) : alternative_text(pages[i]);
        printf("%s %s %.0f %s\n", pages[i]->is_moment ? "moment" : "picture", name, ceil(pages[i]->width), text);
    }
    return true;
}

static void print_needs(const CliFigureRequest *request, const PrismProgram *program)
{
    print_fact("needs", request->file);
    for (unsigned i = 1; i < program->source->files->len; i++) {
        const PrismSourceFile *file = prism_lines_file(program->source, i);
        print_fact("needs", file->is_built_in ? NULL : file->path);
    }
}

/* The defaults go before the block's own options, but are no lines of the document. */
static PrismFigureBlock read_with_defaults(const char *defaults, const char *contents)
{
    g_autofree char *whole = g_strconcat(defaults, "\n", contents, NULL);
    PrismFigureBlock block = prism_figure_block_read(whole);
    g_auto(PrismFigureBlock) alone = prism_figure_block_read(contents);
    block.text_line = alone.text_line;
    return block;
}

static int make_block(const char *folder, const char *place, const char *defaults, const char *contents, char **shared)
{
    const char *colon = strrchr(place, ':');
    g_autofree char *document = g_strndup(place, colon ? (size_t)(colon - place) : strlen(place));
    unsigned line = colon ? g_ascii_strtoull(colon + 1, NULL, 10) : 0;
    g_auto(CliFigureRequest) request = {.origin = document, .origin_line = MAX(line, 1) - 1};
    g_auto(PrismFigureBlock) block = read_with_defaults(defaults, contents);
    puts("block");
    print_fact("caption", block.caption);
    print_fact("name", block.name);

    g_auto(CliDrawnFigure) drawn = {0};
    if (read_block(&request, &block, shared) != CLI_EXIT_DONE || cli_figure_draw(&request, &drawn) != CLI_EXIT_DONE)
        return CLI_EXIT_REFUSED;
    print_needs(&request, drawn.program);
    if (drawn.figure.file.format == PRISM_FORMAT_HTML) {
        print_html(&drawn, block.alt);
        return CLI_EXIT_DONE;
    }
    if (cli_figure_make_folder(&request, folder) != CLI_EXIT_DONE)
        return CLI_EXIT_REFUSED;
    g_autoptr(GError) error = NULL;
    return store_pages(folder, &drawn, block.alt, &error)
               ? CLI_EXIT_DONE
               : cli_figure_fail(&request, CLI_EXIT_REFUSED, "%s", error->message);
}

int cli_figure_blocks(const char *folder, char **words)
{
    unsigned end = 0;
    while (words[end] && !g_str_equal(words[end], "--"))
        end++;
    if (!words[end] || g_strv_length(words + end + 1) % 3 != 0)
        return cli_usage_error(
            _("--blocks needs “--”, and after it the place, the defaults and the text of each block"));
    g_autofree char **shared = g_memdup2(words, (end + 1) * sizeof *words);
    shared[end] = NULL;

    int status = CLI_EXIT_DONE;
    for (char **block = words + end + 1; *block; block += 3) {
        g_autofree char *place = g_uri_unescape_string(block[0], NULL);
        g_autofree char *defaults = g_uri_unescape_string(block[1], NULL);
        g_autofree char *contents = g_uri_unescape_string(block[2], NULL);
        if (!place || !defaults || !contents)
            return cli_usage_error(_("with --blocks, a percent sign must start the code of a character, such as %%25"));
        if (make_block(folder, place, defaults, contents, shared) != CLI_EXIT_DONE)
            status = CLI_EXIT_REFUSED;
    }
    return status;
}
