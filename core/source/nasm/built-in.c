/* The names that NASM itself gives a meaning: standard macros, and those local to a context. */
#include "isa/register.h"
#include "source/nasm/nasm.h"

/* We answer as the version whose bytes the tests compare with. */
static const char *const constants[][2] = {
    {"NASM_MAJOR", "2"},
    {"NASM_MINOR", "16"},
    {"NASM_SUBMINOR", "1"},
    {"NASM_PATCHLEVEL", "0"},
    {"NASM_VER", "\"2.16.01\""},
    {"NASM_VERSION_ID", "002100100h"},
    {"PASS", "2"},
};

static void append_file_name(const PrismSource *source, GString *out)
{
    const char *path = prism_lines_file(source->setting.lines, source->origin.file)->path;
    nasm_quote(text_of(path ? path : ""), out);
}

bool nasm_append_built_in(Nasm *nasm, Text name, GString *out)
{
    const PrismSource *source = nasm->source;
    if (name.length < 5 || memcmp(name.at, "__", 2) != 0 || memcmp(text_end(name) - 2, "__", 2) != 0)
        return false;
    unsigned frame = name.length > 6 && name.at[2] == '?' ? 3 : 2;
    g_autofree char *word = g_strndup(name.at + frame, name.length - 2 * frame);
    for (size_t i = 0; i < G_N_ELEMENTS(constants); i++) {
        if (g_str_equal(word, constants[i][0]))
            return g_string_append(out, constants[i][1]);
    }

    PrismMode mode = source->setting.host.mode(source->setting.host.data);
    if (g_str_equal(word, "BITS"))
        g_string_append_printf(out, "%d", mode);
    else if (g_str_equal(word, "OUTPUT_FORMAT"))
        g_string_append(out, mode == PRISM_MODE_16 ? "bin" : mode == PRISM_MODE_32 ? "elf32" : "elf64");
    else if (g_str_equal(word, "LINE"))
        g_string_append_printf(out, "%u", source->origin.number + 1);
    else if (g_str_equal(word, "FILE"))
        append_file_name(source, out);
    else if (g_str_equal(word, "SECT"))
        g_string_append_printf(out, "[%.*s]", (int)nasm->section.length, nasm->section.at);
    else
        return false;
    return true;
}

bool nasm_append_context_name(Nasm *nasm, Text token, GString *out)
{
    bool has_braces = token.at[1] == '{' && text_end(token)[-1] == '}';
    Text name = text_between(token.at + 1 + has_braces, text_end(token) - has_braces);
    unsigned depth = 0;
    for (; name.length && *name.at == '$'; depth++)
        name = (Text){name.at + 1, name.length - 1};
    if (depth == 0 || depth > nasm->contexts->len)
        return source_fail(nasm->source, _("'%.*s' needs a context, which '%%push' opens"), TEXT_ARGUMENTS(token));
    g_string_append_printf(out, "..@%u.", g_array_index(nasm->contexts, Context, nasm->contexts->len - depth).id);
    return text_append(out, name);
}

bool nasm_read_push(Nasm *nasm, Text rest, int variant)
{
    Context context = {nasm_word(&rest).text, ++nasm->last_id};
    g_array_append_val(nasm->contexts, context);
    return true;
}

static Context *top_context(Nasm *nasm)
{
    if (nasm->contexts->len > 0)
        return &g_array_index(nasm->contexts, Context, nasm->contexts->len - 1);
    source_fail(nasm->source, _("no '%%push' comes before this"));
    return NULL;
}

bool nasm_read_pop(Nasm *nasm, Text rest, int variant)
{
    const Context *context = top_context(nasm);
    Text name = nasm_word(&rest).text;
    if (context && name.length && !text_equal(name, context->name, true))
        return source_fail(nasm->source, _("the open context is '%.*s', not '%.*s'"), TEXT_ARGUMENTS(context->name),
                           TEXT_ARGUMENTS(name));
    return context && g_array_set_size(nasm->contexts, nasm->contexts->len - 1);
}

bool nasm_read_repl(Nasm *nasm, Text rest, int variant)
{
    Context *context = top_context(nasm);
    if (context)
        context->name = nasm_word(&rest).text;
    return context;
}
