#include "builder/line.h"

#include "builder/fixed.h"
#include "builder/forms.h"
#include "document/machine.h"
#include "program/outline.h"
#include "text/parser.h"

#include <glib/gi18n-lib.h>

/* The nearest label above comes first, since most branches that people build close a loop. */
static GPtrArray *list_labels(const PrismProgram *program, unsigned line)
{
    g_autoptr(GArray) names = prism_program_list_names(program);
    GPtrArray *labels = g_ptr_array_new_with_free_func(g_free);
    guint nearest = 0;
    unsigned nearest_line = 0;
    for (guint i = 0; i < names->len; i++) {
        const PrismName *name = &g_array_index(names, PrismName, i);
        if (name->kind != PRISM_NAME_CODE && name->kind != PRISM_NAME_EXTERNAL)
            continue;
        if (name->kind == PRISM_NAME_CODE && name->line <= line && name->line >= nearest_line) {
            nearest = labels->len;
            nearest_line = name->line;
        }
        g_ptr_array_add(labels, g_strdup(name->name));
    }
    if (nearest)
        g_ptr_array_insert(labels, 0, g_ptr_array_steal_index(labels, nearest));
    return labels;
}

bool prism_is_buildable(const PrismProgram *program)
{
    return prism_machine_of(program)->has_forms || !program->is_records;
}

PrismRecipe *prism_recipe_new(const PrismProgram *program, unsigned line)
{
    const PrismLine *source = &program->lines[line];
    if (!prism_is_buildable(program) || line >= program->line_count || prism_outline_is_call(program, line) ||
        source->flags & (PRISM_LINE_IN_COMMENT | PRISM_LINE_SET_ASIDE))
        return NULL;
    size_t length;
    PrismLineParts parts = prism_program_line_parts(program, line);
    g_autofree char *statement = g_strndup(prism_program_line_text(program, line, &length) + parts.statement_start,
                                           parts.statement_end - parts.statement_start);
    bool is_open = !*statement || (source->flags & PRISM_LINE_HAS_ERROR && source->kind != PRISM_LINE_DATA &&
                                   source->kind != PRISM_LINE_DIRECTIVE);

    g_autoptr(PrismRecipe) recipe = g_new(PrismRecipe, 1);
    *recipe = (PrismRecipe){.rules = prism_machine_of(program)->has_forms ? &prism_form_rules : &prism_fixed_rules,
                            .mode = source->mode,
                            .syntax = source->syntax,
                            .assembler = prism_program_line_assembler(program, line),
                            .address = prism_program_line_address(program, line),
                            .default_rel = source->flags & PRISM_LINE_DEFAULT_REL,
                            .limit = PRISM_LEVEL_NONE,
                            .program = prism_program_ref(program)};
    if (!recipe->rules->read(recipe, line, statement, is_open))
        return NULL;
    recipe->labels = list_labels(program, line);
    return g_steal_pointer(&recipe);
}

const char *prism_label_objection(const PrismProgram *program, unsigned line, const char *name)
{
    PrismParser parser = {.mode = program->mode};
    PrismName other;
    size_t length = strlen(name);
    prism_lexer_init(&parser.lexer, name, length, program->syntax);
    if (!length)
        return NULL;
    if (parser.lexer.token.kind != PRISM_TOKEN_NAME || parser.lexer.token.span.length != length)
        return _("A label is one word of letters, digits and _ that does not start with a digit");
    if (prism_register_find(name, length) || prism_lexer_size_word(&parser.lexer))
        return _("That is the name of a register or a size");
    if (prism_program_find_name(program, name, &other) && other.line != PRISM_NO_LINE && other.line != line)
        return _("Another line has that label");
    return NULL;
}
