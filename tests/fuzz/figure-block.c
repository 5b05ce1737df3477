/* A block's text must be the rest of it from the line that it names, and each option one word with its dashes. */
#include "document/figure-block.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *contents = g_strndup((const char *)data, size);
    g_auto(PrismFigureBlock) block = prism_figure_block_read(contents ? contents : "");
    for (char **option = block.options; *option; option++)
        g_assert_true(g_str_has_prefix(*option, "--") && (*option)[2] && !strchr(*option, '\n'));
    if (block.text) {
        g_auto(GStrv) lines = g_strsplit(contents, "\n", (int)block.text_line + 1);
        g_assert_cmpstr(lines[block.text_line], ==, block.text);
    }
    return 0;
}
