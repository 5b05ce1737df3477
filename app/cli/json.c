#include "json.h"

#include "explain/alternatives.h"
#include "explain/behaviour.h"
#include "explain/opinion.h"

#include <stdio.h>

/* JSON-GLib's strings end at a NUL, so until they are written it stands as two bytes that UTF-8 never has. */
#define NUL_STAND_IN "\xc0\x80"

/* Takes over `text`. g_string_replace() would move the rest of a megabyte for each one found. */
static char *replace(char *text, const char *old, const char *new)
{
    if (!strstr(text, old))
        return text;
    g_auto(GStrv) parts = g_strsplit(text, old, -1);
    g_free(text);
    return g_strjoinv(new, parts);
}

char *cli_json_text(JsonObject *object)
{
    g_autoptr(JsonNode) root = json_node_init_object(json_node_alloc(), object);
    /* JSON-GLib 1.6 leaves 1F unescaped. */
    g_autofree char *text = replace(replace(json_to_string(root, FALSE), "\x1f", "\\u001f"), NUL_STAND_IN, "\\u0000");
    return g_utf8_make_valid(text, -1);
}

void cli_json_print(JsonObject *object)
{
    g_autofree char *text = cli_json_text(object);
    puts(text);
}

void cli_json_set_bytes_as_text(JsonObject *object, const char *name, const GString *bytes)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (const char *part = bytes->str; part <= bytes->str + bytes->len; part += strlen(part) + 1) {
        g_autofree char *valid = g_utf8_make_valid(part, -1);
        g_string_append_printf(text, "%s%s", part == bytes->str ? "" : NUL_STAND_IN, valid);
    }
    json_object_set_string_member(object, name, text->str);
}

JsonObject *cli_json_error(const PrismDiagnostic *diagnostic, const char *line, size_t length)
{
    JsonObject *error = json_object_new();
    json_object_set_int_member(error, "line", diagnostic->line);
    json_object_set_int_member(error, "column", prism_diagnostic_character_column(diagnostic, line, length));
    json_object_set_string_member(error, "message", diagnostic->message);
    return error;
}

static void set_bytes(JsonObject *object, const uint8_t *bytes, size_t length)
{
    g_autofree char *hex = prism_hex(bytes, length, FALSE);
    json_object_set_string_member(object, "bytes", hex);
}

static JsonArray *add_array(JsonObject *object, const char *name)
{
    JsonArray *array = json_array_new();
    json_object_set_array_member(object, name, array);
    return array;
}

static JsonObject *add_object(JsonArray *array)
{
    JsonObject *object = json_object_new();
    json_array_add_object_element(array, object);
    return object;
}

static void add_field(JsonArray *fields, const PrismExplanation *explanation, const PrismExplainedField *field)
{
    JsonObject *object = add_object(fields);
    json_object_set_string_member(object, "kind", prism_field_kind_name(field->kind));
    set_bytes(object, explanation->bytes + field->offset, field->size);
    json_object_set_string_member(object, "why", field->why);
    if (field->state == PRISM_FIELD_IGNORED)
        json_object_set_boolean_member(object, "ignored", TRUE);
    if (field->state == PRISM_FIELD_PLACEHOLDER)
        json_object_set_string_member(object, "placeholder", field->label);
    JsonArray *groups = add_array(object, "bits");
    for (const PrismBitGroup *group = field->groups; group < field->groups + field->group_count; group++) {
        JsonObject *bits = add_object(groups);
        json_object_set_string_member(bits, "name", group->name);
        json_object_set_int_member(bits, "width", group->width);
        json_object_set_int_member(bits, "value", group->value);
        json_object_set_string_member(bits, "meaning", group->meaning);
        if (group->subject.operand != PRISM_ANY)
            json_object_set_int_member(bits, "operand", group->subject.operand);
    }
}

static void add_alternatives(JsonObject *object, const PrismExplanation *explanation)
{
    g_autoptr(GPtrArray) alternatives = prism_alternatives(explanation);
    JsonArray *encodings = add_array(object, "alternatives");
    JsonArray *instructions = add_array(object, "equivalents");
    for (unsigned i = 0; i < alternatives->len; i++) {
        const PrismAlternative *alternative = alternatives->pdata[i];
        JsonObject *entry = add_object(alternative->is_other_instruction ? instructions : encodings);
        set_bytes(entry, alternative->encoding.bytes, alternative->encoding.length);
        json_object_set_string_member(entry, "text", alternative->text);
        json_object_set_string_member(entry, "why", alternative->why);
    }
}

static void add_opinion(JsonObject *object, const PrismExplanation *explanation)
{
    static const char *const verdicts[] = {"agrees", "differs", "unknown"};
    g_autoptr(PrismOpinion) opinion = prism_opinion_new(explanation);
    if (!opinion)
        return;
    JsonObject *capstone = json_object_new();
    json_object_set_string_member(capstone, "verdict", verdicts[opinion->agreement]);
    json_object_set_string_member(capstone, "text", opinion->text);
    if (opinion->agreement == PRISM_OPINION_DIFFERS)
        json_object_set_string_member(capstone, "why", opinion->sentence);
    json_object_set_object_member(object, "capstone", capstone);
}

static void add_names(JsonObject *object, const char *member, GStrv names)
{
    JsonArray *array = add_array(object, member);
    for (; *names; names++)
        json_array_add_string_element(array, *names);
}

static void add_behaviour(JsonObject *object, const PrismExplanation *explanation)
{
    g_autoptr(PrismBehaviour) behaviour = prism_behaviour_new(explanation);
    if (!behaviour)
        return;
    json_object_set_string_member(object, "summary", explanation->summary);
    json_object_set_string_member(object, "operation", behaviour->operation);
    if (*behaviour->service)
        json_object_set_string_member(object, "service", behaviour->service);
    add_names(object, "reads", behaviour->reads);
    add_names(object, "writes", behaviour->writes);
    JsonObject *flags = json_object_new();
    json_object_set_object_member(object, "flags", flags);
    add_names(flags, "read", behaviour->flags_read);
    add_names(flags, "written", behaviour->flags_written);
    add_names(flags, "undefined", behaviour->flags_undefined);
    json_object_set_string_member(object, "faults", behaviour->faults);
    add_names(object, "features", behaviour->features);
    json_object_set_string_member(object, "needs", behaviour->needs);
}

void cli_json_add_explanation(JsonObject *object, const PrismExplanation *explanation, bool all)
{
    json_object_set_string_member(object, "text", explanation->text);
    set_bytes(object, explanation->bytes, explanation->length);
    json_object_set_string_member(object, "form", explanation->form);
    json_object_set_string_member(object, "notation", explanation->notation);
    add_behaviour(object, explanation);
    JsonArray *fields = add_array(object, "fields");
    for (unsigned i = 0; i < explanation->field_count; i++)
        add_field(fields, explanation, &explanation->fields[i]);
    JsonArray *notes = add_array(object, "notes");
    for (unsigned i = 0; i < explanation->note_count; i++)
        json_array_add_string_element(notes, explanation->notes[i]);
    if (all) {
        add_alternatives(object, explanation);
        add_opinion(object, explanation);
    }
}

void cli_json_set_place(JsonObject *object, const PrismProgram *program, unsigned line)
{
    PrismOrigin origin = prism_lines_origin(program->source, line);
    if (origin.kind == PRISM_ORIGIN_HEADER)
        return;
    json_object_set_int_member(object, "line", origin.number + 1);
    g_autofree char *name =
        origin.file ? g_filename_display_name(prism_lines_file(program->source, origin.file)->path) : NULL;
    if (name)
        json_object_set_string_member(object, "file", name);
}

JsonObject *cli_json_problem(const PrismProgram *program, const PrismProblem *problem)
{
    PrismOrigin origin = prism_lines_origin(program->source, problem->line);
    PrismDiagnostic diagnostic = {0, problem->span.start + 1, .message = problem->diagnostic.message};
    JsonObject *error = cli_json_error(&diagnostic, origin.text, origin.length);
    cli_json_set_place(error, program, problem->line);
    JsonArray *calls = NULL;
    for (; origin.caller != PRISM_NO_LINE; origin = prism_lines_origin(program->source, origin.caller)) {
        if (origin.kind != PRISM_ORIGIN_REWRITE)
            cli_json_set_place(add_object(calls = calls ? calls : add_array(error, "calls")), program, origin.caller);
    }
    return error;
}
