#include "run/options.h"

#include "habits/comment.h"

#include <glib/gi18n-lib.h>

const char *const prism_convention_names[] = {"sysv", "win64", "cdecl", "stdcall", "calli", NULL};
static const char *const dialects[] = {"ed1", "ed2", "ed3", "yess", NULL};

void prism_call_clear(PrismCall *call)
{
    g_strfreev(call->arguments);
    g_free(call->entry);
    g_free(call->input);
    g_free(call->convention);
    g_free(call->y86);
    *call = (PrismCall){0};
}

/* Decimal, 0x1f, 1fh or 0b101. A leading zero does not mean octal. */
static bool parse_magnitude(const char *text, uint64_t *magnitude)
{
    g_autofree char *digits = g_ascii_strdown(text, -1);
    if (g_str_has_suffix(digits, "h")) {
        digits[strlen(digits) - 1] = '\0';
        return g_ascii_string_to_unsigned(digits, 16, 0, UINT64_MAX, magnitude, NULL);
    }
    unsigned base = g_str_has_prefix(digits, "0x") ? 16 : g_str_has_prefix(digits, "0b") ? 2 : 10;
    return g_ascii_string_to_unsigned(digits + (base == 10 ? 0 : 2), base, 0, UINT64_MAX, magnitude, NULL);
}

bool prism_argument_parse(const char *text, PrismArgument *argument, GError **error)
{
    argument->is_qword = g_ascii_strncasecmp(text, "qword:", 6) == 0;
    const char *number = text + (argument->is_qword ? 6 : 0);
    bool negative = *number == '-';
    uint64_t magnitude = 0;
    if (!parse_magnitude(number + (negative || *number == '+'), &magnitude) ||
        (negative && magnitude > (uint64_t)INT64_MAX + 1)) {
        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                    _("The argument “%s” is not a whole number of up to 64 bits, such as 7, -3, 0x1f or qword:5."),
                    text);
        return false;
    }
    argument->value = (int64_t)(negative ? -magnitude : magnitude);
    return true;
}

static bool check_choice(const char *option, const char *value, const char *const *choices, GError **error)
{
    if (!value || g_strv_contains(choices, value))
        return true;
    g_autofree char *list = g_strjoinv(", ", (char **)choices);
    g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, _("%s cannot be “%s”. The choices are: %s."), option,
                value, list);
    return false;
}

static gboolean check_call(GOptionContext *context, GOptionGroup *group, void *data, GError **error)
{
    const PrismCall *call = data;
    for (unsigned i = 0; call->arguments && call->arguments[i]; i++) {
        if (i == PRISM_MAX_ARGUMENTS) {
            g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, _("A call can have at most %d arguments."),
                        PRISM_MAX_ARGUMENTS);
            return FALSE;
        }
        PrismArgument argument;
        if (!prism_argument_parse(call->arguments[i], &argument, error))
            return FALSE;
    }
    return check_choice("--convention", call->convention, prism_convention_names, error) &&
           check_choice("--y86", call->y86, dialects, error);
}

GOptionGroup *prism_call_option_group(PrismCall *call)
{
    /* As file names, --entry and --input keep their bytes whatever the locale. */
    const GOptionEntry entries[] = {
        {"arg", 0, 0, G_OPTION_ARG_STRING_ARRAY, &call->arguments,
         N_("Pass a number as the next argument; qword:N takes 8 bytes in any mode"), "N"},
        {"entry", 0, 0, G_OPTION_ARG_FILENAME, &call->entry, N_("Start at this label"), N_("LABEL")},
        {"input", 0, 0, G_OPTION_ARG_FILENAME, &call->input, N_("Give the program this text to read; \\n ends a line"),
         N_("TEXT")},
        {"convention", 0, 0, G_OPTION_ARG_STRING, &call->convention, N_("How arguments and the result are passed"),
         "sysv|win64|cdecl|stdcall|calli"},
        {"header", 0, 0, G_OPTION_ARG_NONE, &call->header,
         N_("Wrap the code in the convention’s prologue and epilogue")},
        {"void", 0, 0, G_OPTION_ARG_NONE, &call->is_void, N_("The code gives no result")},
        {"no-exception", 0, 0, G_OPTION_ARG_NONE, &call->no_exception, N_("Let calli code return with any ecx")},
        {"y86", 0, 0, G_OPTION_ARG_STRING, &call->y86, N_("The dialect of a Y86 program"), "ed1|ed2|ed3|yess"},
        {NULL},
    };
    GOptionGroup *group = g_option_group_new("call", N_("Options of the call, which a “; run:” comment can also give:"),
                                             N_("Show the options of the call"), call, NULL);
    g_option_group_add_entries(group, entries);
    g_option_group_set_translation_domain(group, GETTEXT_PACKAGE);
    g_option_group_set_parse_hooks(group, NULL, check_call);
    return group;
}

static void override_text(char **text, const char *stronger)
{
    if (stronger) {
        g_free(*text);
        *text = g_strdup(stronger);
    }
}

void prism_call_override(PrismCall *call, const PrismCall *stronger)
{
    if (stronger->arguments) {
        g_strfreev(call->arguments);
        call->arguments = g_strdupv(stronger->arguments);
    }
    override_text(&call->entry, stronger->entry);
    override_text(&call->input, stronger->input);
    override_text(&call->convention, stronger->convention);
    override_text(&call->y86, stronger->y86);
    call->header |= stronger->header;
    call->is_void |= stronger->is_void;
    call->no_exception |= stronger->no_exception;
}

/* Where the line starts, if all that stands before `word` on it opens a comment. */
static const char *comment_line_start(const char *text, const char *word)
{
    bool opened = false;
    const char *at = word;
    for (; at > text && at[-1] != '\n'; at--) {
        if (at[-1] == '\0' || !strchr(";#/|" PRISM_BLANKS, at[-1]))
            return NULL;
        opened |= !strchr(PRISM_BLANKS, at[-1]);
    }
    return opened ? at : NULL;
}

const char *prism_call_find_comment(const char *text, size_t length, size_t *options_length, unsigned *line)
{
    const char *end = text + length;
    for (const char *at = text; (at = memchr(at, ':', end - at));) {
        bool is_run = at - text >= 3 && g_ascii_strncasecmp(at - 3, "run", 3) == 0;
        const char *start = is_run ? comment_line_start(text, at - 3) : NULL;
        at++;
        const char *line_end = start ? memchr(at, '\n', end - at) : NULL;
        line_end = line_end ? line_end : end;
        const char *first = at;
        while (start && first < line_end && *first && strchr(PRISM_BLANKS "\r", *first))
            first++;
        /* People also write comments such as "; run: nasm -f elf64 hello.asm". */
        if (!start || (first < line_end && *first != '-'))
            continue;
        *options_length = line_end - at - (line_end[-1] == '\r');
        *line = 1;
        for (const char *c = text; c < start; c++)
            *line += *c == '\n';
        return at;
    }
    return NULL;
}

bool prism_call_parse(PrismCall *call, const char *options, GError **error)
{
    g_autofree char *plain = prism_comment_copy(options, strlen(options));
    g_autofree char *command = g_strconcat("run ", plain, NULL);
    g_auto(GStrv) words = NULL;
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_set_main_group(context, prism_call_option_group(call));
    if (!g_shell_parse_argv(command, NULL, &words, error) || !g_option_context_parse_strv(context, &words, error))
        return false;
    if (words[1]) {
        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                    _("“%s” is not an option. Each argument needs its own --arg."), words[1]);
        return false;
    }
    return true;
}

bool prism_call_read_comment(PrismCall *call, const char *text, size_t length, unsigned *line, GError **error)
{
    size_t options_length = 0;
    const char *found = prism_call_find_comment(text, length, &options_length, line);
    g_autofree char *options = found ? g_strndup(found, options_length) : NULL;
    return !options || prism_call_parse(call, options, error);
}

static void append_option(GString *text, const char *name, const char *value)
{
    if (!value)
        return;
    bool plain = *value && !value[strspn(value, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_.:+-")];
    g_autofree char *word = plain ? g_strdup(value) : g_shell_quote(value);
    g_string_append_printf(text, " %s %s", name, word);
}

char *prism_call_to_string(const PrismCall *call)
{
    GString *text = g_string_new(NULL);
    append_option(text, "--convention", call->convention);
    g_string_append(text, call->header ? " --header" : "");
    g_string_append(text, call->is_void ? " --void" : "");
    g_string_append(text, call->no_exception ? " --no-exception" : "");
    append_option(text, "--entry", call->entry);
    for (unsigned i = 0; call->arguments && call->arguments[i]; i++)
        append_option(text, "--arg", call->arguments[i]);
    append_option(text, "--input", call->input);
    append_option(text, "--y86", call->y86);
    g_string_replace(text, "\n", "\\n", 0);
    return g_strchug(g_string_free(text, FALSE));
}

GBytes *prism_call_input(const PrismCall *call)
{
    GString *input = g_string_new(NULL);
    for (const char *at = call->input ? call->input : ""; *at; at++) {
        static const char letters[] = "nrt0\\";
        const char *escape = at[0] == '\\' && at[1] ? strchr(letters, at[1]) : NULL;
        g_string_append_c(input, escape ? "\n\r\t\0\\"[escape - letters] : *at);
        at += escape != NULL;
    }
    return g_string_free_to_bytes(input);
}

PrismMode prism_call_mode(const PrismCall *call)
{
    if (!call->convention)
        return 0;
    return g_str_equal(call->convention, "sysv") || g_str_equal(call->convention, "win64") ? PRISM_MODE_64
                                                                                           : PRISM_MODE_32;
}
