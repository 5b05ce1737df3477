#include "document/figure-block.h"

/* The length of NAME in a line that starts with ":NAME:", or 0. */
static size_t measure_name(const char *line)
{
    size_t length = *line == ':' ? strspn(line + 1, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-") : 0;
    return length > 0 && line[length + 1] == ':' ? length : 0;
}

static void add_option(PrismFigureBlock *block, GStrvBuilder *options, const char *name, const char *value)
{
    char **words = g_str_equal(name, "caption") ? &block->caption
                   : g_str_equal(name, "alt")   ? &block->alt
                   : g_str_equal(name, "name")  ? &block->name
                                                : NULL;
    bool is_off = g_str_equal(value, "false");
    if (words) {
        g_free(*words);
        *words = *value ? g_strdup(value) : NULL;
    } else if (g_str_equal(name, "interactive")) {
        block->is_interactive = !is_off;
    } else if (!is_off) {
        bool is_switch = !*value || g_str_equal(value, "true");
        g_autofree char *option = g_strconcat("--", name, is_switch ? NULL : "=", value, NULL);
        g_strv_builder_add(options, option);
    }
}

PrismFigureBlock prism_figure_block_read(const char *contents)
{
    PrismFigureBlock block = {0};
    g_autoptr(GStrvBuilder) options = g_strv_builder_new();
    for (; *contents; block.text_line++) {
        size_t length = strcspn(contents, "\n");
        g_autofree char *line = g_strstrip(g_strndup(contents, length));
        size_t name_length = measure_name(line);
        if (name_length > 0) {
            line[name_length + 1] = '\0';
            add_option(&block, options, line + 1, g_strchug(line + name_length + 2));
        } else if (*line) {
            block.text = g_strdup(contents);
            break;
        }
        contents += length + (contents[length] == '\n');
    }
    block.options = g_strv_builder_end(options);
    return block;
}

void prism_figure_block_clear(PrismFigureBlock *block)
{
    g_strfreev(block->options);
    g_free(block->text);
    g_free(block->caption);
    g_free(block->alt);
    g_free(block->name);
}
