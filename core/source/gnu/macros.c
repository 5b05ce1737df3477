/* .macro, .irp and .irpc: bodies in which names are replaced by text. */
#include "source/gnu/gnu.h"

/* A name is looked for among them one by one. */
#define MOST_PARAMETERS 256
/* Of \(text), which is nearly always empty. */
#define LONGEST_LITERAL 256

typedef struct {
    char *name;
    char *value; /* in a definition, the default */
    bool is_required, takes_rest;
} GnuParameter;

struct GnuMacro {
    const char *name;
    GArray *parameters;
    GArray *body;
    unsigned line;
    unsigned call_count; /* what \+ means */
};

static void parameter_clear(void *data)
{
    GnuParameter *parameter = data;
    g_free(parameter->name);
    g_free(parameter->value);
}

static GArray *new_parameters(void)
{
    GArray *parameters = g_array_new(FALSE, FALSE, sizeof(GnuParameter));
    g_array_set_clear_func(parameters, parameter_clear);
    return parameters;
}

static GnuParameter *find_parameter(const GArray *parameters, Text name)
{
    for (unsigned i = 0; name.length && i < parameters->len; i++) {
        GnuParameter *parameter = &g_array_index(parameters, GnuParameter, i);
        if (*parameter->name == *name.at && text_equal(text_of(parameter->name), name, false))
            return parameter;
    }
    return NULL;
}

/* Returns NULL after an error. */
static GnuParameter *add_parameter(Gnu *gnu, GArray *parameters, Text name)
{
    if (!name.length || g_ascii_isdigit(*name.at)) {
        source_fail(gnu->source, _("expected a name"));
    } else if (find_parameter(parameters, name)) {
        source_fail(gnu->source, _("there is already a parameter '%.*s'"), TEXT_ARGUMENTS(name));
    } else if (parameters->len == MOST_PARAMETERS) {
        source_fail(gnu->source, _("a macro can have at most %d parameters"), MOST_PARAMETERS);
    } else {
        GnuParameter parameter = {g_strndup(name.at, name.length)};
        g_array_append_val(parameters, parameter);
        return &g_array_index(parameters, GnuParameter, parameters->len - 1);
    }
    return NULL;
}

static void macro_free(void *data)
{
    GnuMacro *macro = data;
    g_array_unref(macro->parameters);
    g_array_unref(macro->body);
    g_free(macro);
}

NameTable *gnu_new_macros(void)
{
    return name_table_new(macro_free);
}

/* parameter: name [":req" | ":vararg"] ["=" default] */
static bool read_parameters(Gnu *gnu, const char *at, GArray *parameters)
{
    const char *end = at + strlen(at);
    for (gnu_skip_comma(&at); *at; gnu_skip_comma(&at)) {
        if (parameters->len && g_array_index(parameters, GnuParameter, parameters->len - 1).takes_rest)
            return source_fail(gnu->source, _("only the last parameter can be 'vararg'"));
        GnuParameter *parameter = add_parameter(gnu, parameters, gnu_name(&at, end));
        if (!parameter)
            return false;
        if (*at == ':') {
            at++;
            Text quality = gnu_name(&at, end);
            parameter->is_required = text_is(quality, "req");
            parameter->takes_rest = text_is(quality, "vararg");
            if (!parameter->is_required && !parameter->takes_rest)
                return source_fail(gnu->source, _("expected 'req' or 'vararg' after the colon"));
        }
        if (*at != '=')
            continue;
        at++;
        if (!(parameter->value = gnu_argument(gnu, &at)))
            return false;
        if (parameter->is_required) {
            source_warn(gnu->source, _("'%s' is required, so its default is never used"), parameter->name);
            *parameter->value = '\0';
        }
    }
    return true;
}

static bool may_define(Gnu *gnu, Text name)
{
    const GnuMacro *old = name_table_find(gnu->macros, name);
    if (!old)
        return name.length || source_fail(gnu->source, _("expected a name"));
    g_autofree char *place = prism_lines_describe(gnu->source->setting.lines, old->line, source_line(gnu->source));
    return source_fail(gnu->source, _("'%s' is already defined on %s"), old->name, place);
}

bool gnu_read_macro(Gnu *gnu, const char *operands, int variant)
{
    PrismSource *source = gnu->source;
    unsigned line = source_line(source);
    Text name = gnu_name(&operands, operands + strlen(operands));
    g_autoptr(GArray) parameters = new_parameters();
    bool is_valid = may_define(gnu, name) && read_parameters(gnu, operands, parameters);
    const PrismSourceHost *host = &source->setting.host;
    bool is_ignored = is_valid && name.at[0] == '.' &&
                      (name_table_find(gnu->directives, name) || host->is_directive(host->data, name.at, name.length));
    if (is_ignored)
        source_warn(source, _("'%.*s' is a directive, so GNU as ignores this macro"), TEXT_ARGUMENTS(name));
    else if (is_valid)
        source_list_macro(source, name, true);
    g_autoptr(GArray) body = gnu_collect(gnu, GNU_BLOCK_MACRO);
    source->setting.problems->lacks_definitions |= !is_valid;
    if (!is_valid || !body || is_ignored)
        return false;
    GnuMacro macro = {source_keep(source, name.at, name.length).at, g_steal_pointer(&parameters),
                      g_steal_pointer(&body), line};
    name_table_set(gnu->macros, name, g_memdup2(&macro, sizeof macro));
    return true;
}

bool gnu_read_purgem(Gnu *gnu, const char *operands, int variant)
{
    const char *end = operands + strlen(operands);
    do {
        Text name = gnu_name(&operands, end);
        if (!name.length)
            return source_fail(gnu->source, _("expected a name"));
        if (!name_table_find(gnu->macros, name))
            source_warn(gnu->source, _("there is no macro '%.*s' to remove"), TEXT_ARGUMENTS(name));
        name_table_set(gnu->macros, name, NULL);
        gnu_skip_comma(&operands);
    } while (*operands);
    return true;
}

typedef struct {
    Gnu *gnu;
    GArray *parameters; /* with the values that they have now */
    unsigned round;     /* what \+ means */
    GString *line;
    GArray *filled;
} MacroFilling;

/* Replaces the parameter whose name stands at `at`, which `closer` may follow. Returns false if it is none. */
static bool fill_in_name(MacroFilling *self, const char **at, const char *end, char closer)
{
    const char *after = *at;
    const GnuParameter *parameter = find_parameter(self->parameters, gnu_name(&after, end));
    if (!parameter)
        return false;
    g_string_append(self->line, parameter->value ? parameter->value : "");
    *at = after + (after < end && *after == closer);
    return true;
}

/* `at` is after a backslash. */
static bool fill_in_escape(MacroFilling *self, const char **at, const char *end)
{
    const char *close = **at == '(' ? memchr(*at, ')', MIN(end - *at, LONGEST_LITERAL)) : NULL;
    if (close)
        text_append(self->line, text_between(*at + 1, close));
    else if (**at == '@' || **at == '+')
        g_string_append_printf(self->line, "%u", **at == '@' ? self->gnu->call_count : self->round);
    else
        return fill_in_name(self, at, end, '\'');
    *at = (close ? close : *at) + 1;
    return true;
}

/* Parameters count in strings too, but not in a character constant such as '\n'. */
static void fill_in_line(MacroFilling *self, Text text)
{
    const char *end = text_end(text);
    bool in_string = false;
    for (const char *at = text.at; at < end && self->line->len <= PRISM_MAX_LINE_SIZE;) {
        const char *start = at;
        while (!self->gnu->is_alternate && at < end && *at != '\\' && *at != '&' && *at != '\'' && *at != '"')
            at++;
        if (at > start) {
            text_append(self->line, text_between(start, at));
            continue;
        }
        if (self->gnu->is_alternate && fill_in_name(self, &at, end, '&'))
            continue;
        if (gnu_name(&at, end).length == 0 && ++at < end) {
            if (*start == '\\' ? fill_in_escape(self, &at, end) : *start == '&' && fill_in_name(self, &at, end, '&'))
                continue;
            if (*start == '\'' && !in_string)
                at = MIN(end, at + 1 + (*at == '\\') + (end - at > 1 && at[1 + (*at == '\\')] == '\''));
            else if (*start == '\\' && *at == '"')
                at++;
        }
        in_string ^= *start == '"';
        text_append(self->line, text_between(start, at));
    }
}

/* After .altmacro, `LOCAL a, b` gives each name a spelling of its own. Returns what follows, or NULL after an error. */
static const char *read_locals(MacroFilling *self, Text line)
{
    const char *at = text_trim(line).at;
    const char *end = text_end(line);
    if (!text_is(gnu_name(&at, end), "local") || at == end || !text_is_blank(*at))
        return line.at;
    do {
        at = text_trim(text_between(at + (*at == ','), end)).at;
        GnuParameter *local = add_parameter(self->gnu, self->parameters, gnu_name(&at, end));
        if (!local)
            return NULL;
        local->value = g_strdup_printf(".LL%04x", ++self->gnu->local_count);
        at = text_trim(text_between(at, end)).at;
    } while (at < end && !strchr("#/;", *at));
    return at;
}

static bool fill_in(MacroFilling *self, const GArray *body, bool has_locals)
{
    PrismSource *source = self->gnu->source;
    for (unsigned i = 0; i < body->len; i++) {
        WrittenLine line = g_array_index(body, WrittenLine, i);
        const char *start = has_locals ? read_locals(self, line.text) : line.text.at;
        if (!start || !source_spend(source, line.text.length + sizeof line))
            return false;
        line.text = text_between(start, text_end(line.text));
        if (self->gnu->is_alternate || memchr(start, '\\', line.text.length) || memchr(start, '&', line.text.length)) {
            g_string_truncate(self->line, 0);
            fill_in_line(self, line.text);
            if (self->line->len > PRISM_MAX_LINE_SIZE)
                return source_give_up(source, _("macros make this line longer than %u MiB"), PRISM_MAX_LINE_SIZE >> 20);
            line.text = source_keep(source, self->line->str, self->line->len);
        }
        g_array_append_val(self->filled, line);
    }
    return true;
}

/* The parameter that the argument at `at` is for, or NULL after an error. Moves past any "name=". */
static GnuParameter *choose_parameter(Gnu *gnu, const GnuMacro *macro, GArray *given, const char **at,
                                      unsigned *position)
{
    Text name = {*at, strcspn(*at, gnu->is_alternate ? " ,\"()=<>" : " ,\"()=")};
    if (*text_end(name) == '=' && !gnu->is_alternate) {
        GnuParameter *named = find_parameter(given, name);
        if (!named)
            source_fail(gnu->source, _("the macro '%s' has no parameter '%.*s'"), macro->name, TEXT_ARGUMENTS(name));
        else if (named->value && *named->value)
            source_warn(gnu->source, _("'%s' is given twice, and the later value counts"), named->name);
        *at = text_end(name) + 1;
        *position = G_MAXUINT;
        return named;
    }
    if (*position < given->len)
        return &g_array_index(given, GnuParameter, (*position)++);
    if (*position == G_MAXUINT)
        source_fail(gnu->source, _("after an argument with a name, all need one"));
    else
        source_fail(gnu->source,
                    g_dngettext(GETTEXT_PACKAGE,
                                "the macro '%s' takes at most %u argument; put one with blanks or commas in quotes",
                                "the macro '%s' takes at most %u arguments; put one with blanks or commas in quotes",
                                given->len),
                    macro->name, given->len);
    return NULL;
}

static bool read_arguments(Gnu *gnu, const GnuMacro *macro, const char *at, GArray *given)
{
    for (unsigned position = 0; *at; gnu_skip_comma(&at)) {
        GnuParameter *parameter = choose_parameter(gnu, macro, given, &at, &position);
        if (!parameter)
            return false;
        bool takes_rest = parameter->takes_rest && position != G_MAXUINT;
        g_free(parameter->value);
        if (!(parameter->value = takes_rest ? g_strdup(at) : gnu_argument(gnu, &at)))
            return false;
        at = takes_rest ? "" : at;
    }
    for (unsigned i = 0; i < given->len; i++) {
        GnuParameter *parameter = &g_array_index(given, GnuParameter, i);
        if (parameter->value && *parameter->value)
            continue;
        if (parameter->is_required)
            return source_fail(gnu->source, _("the macro '%s' needs a value for '%s'"), macro->name, parameter->name);
        g_free(parameter->value);
        parameter->value = g_strdup(g_array_index(macro->parameters, GnuParameter, i).value);
        if (parameter->value && !source_spend(gnu->source, strlen(parameter->value)))
            return false;
    }
    return true;
}

bool gnu_call(Gnu *gnu, GnuMacro *macro, const char *arguments)
{
    g_autoptr(GArray) given = new_parameters();
    for (unsigned i = 0; i < macro->parameters->len; i++) {
        GnuParameter parameter = g_array_index(macro->parameters, GnuParameter, i);
        if (!source_spend(gnu->source, sizeof parameter + strlen(parameter.name)))
            return false;
        parameter.name = g_strdup(parameter.name);
        parameter.value = NULL;
        g_array_append_val(given, parameter);
    }
    g_autoptr(GString) line = g_string_new(NULL);
    g_autoptr(GArray) filled = source_new_body();
    MacroFilling filling = {gnu, given, macro->call_count++, line, filled};
    if (!read_arguments(gnu, macro, arguments, given) || !fill_in(&filling, macro->body, gnu->is_alternate)) {
        gnu->source->setting.problems->lacks_definitions = true;
        return false;
    }
    gnu->call_count++;
    return source_push(gnu->source, (Frame){PRISM_ORIGIN_MACRO, macro->name, g_steal_pointer(&filled)});
}

/* Without any, the block is read once with an empty one. */
static bool read_values(Gnu *gnu, const char *at, bool are_characters, GPtrArray *values)
{
    for (bool in_quotes = false; *at;) {
        if (are_characters && (*at == '"' || (*at == ' ' && !in_quotes))) {
            in_quotes ^= *at++ == '"';
            continue;
        }
        char *value = are_characters ? g_strndup(at++, 1) : gnu_argument(gnu, &at);
        if (!value)
            return false;
        g_ptr_array_add(values, value);
        if (!are_characters)
            gnu_skip_comma(&at);
    }
    if (values->len == 0)
        g_ptr_array_add(values, NULL);
    return true;
}

/* .irp name, values, and with the variant 1 .irpc name, characters */
bool gnu_read_irp(Gnu *gnu, const char *operands, int variant)
{
    g_autoptr(GArray) parameters = new_parameters();
    g_autoptr(GPtrArray) values = g_ptr_array_new_with_free_func(g_free);
    GnuParameter *parameter = add_parameter(gnu, parameters, gnu_name(&operands, operands + strlen(operands)));
    gnu_skip_comma(&operands);
    bool is_valid = parameter && read_values(gnu, operands, variant, values);
    g_autoptr(GArray) body = gnu_collect(gnu, GNU_BLOCK_REPEAT);
    if (!is_valid || !body)
        return false;

    g_autoptr(GString) line = g_string_new(NULL);
    g_autoptr(GArray) filled = source_new_body();
    for (MacroFilling filling = {gnu, parameters, 0, line, filled}; filling.round < values->len; filling.round++) {
        g_free(parameter->value);
        parameter->value = g_steal_pointer(&values->pdata[filling.round]);
        if (!fill_in(&filling, body, false))
            return false;
    }
    return source_repeat(gnu->source, variant ? ".irpc" : ".irp", g_steal_pointer(&filled), 1);
}
