/* What the linker will put into a field whose symbol has no address yet. The letters are those of the System V ABI. */
#include "explain/placeholder.h"

#include "explain/specimen.h"
#include "text/parser.h"

char *prism_shown_hex(const uint8_t *bytes, size_t length)
{
    if (bytes)
        return prism_hex(bytes, length, TRUE);
    GString *marks = g_string_new(NULL);
    for (size_t i = 0; i < length; i++)
        g_string_append(marks, i ? " ??" : "??");
    return g_string_free(marks, FALSE);
}

unsigned prism_alternative_fields(const PrismExplanation *explanation, const PrismEncoding *encoding,
                                  PrismField fields[PRISM_MAX_LENGTH])
{
    unsigned count = prism_encoding_fields(encoding, fields);
    for (PrismField *field = fields; field < fields + count; field++) {
        for (const PrismExplainedField *own = explanation->fields; own < explanation->fields + explanation->field_count;
             own++) {
            if (own->state == PRISM_FIELD_PLACEHOLDER && own->kind == field->kind && own->size == field->size)
                field->operand = PRISM_OPEN_FIELD;
        }
    }
    return count;
}

/* A value that is one name and a number. */
typedef struct {
    PrismReference reference;
    unsigned name_count;
    int64_t number;
} NamedSum;

static uint32_t note_name(void *data, const PrismReference *reference)
{
    NamedSum *sum = data;
    sum->reference = *reference;
    return sum->name_count++;
}

static bool count_as_zero(void *data, uint32_t symbol, PrismValue *value)
{
    return true;
}

static bool read_sum(const PrismExplanation *out, const char *text, NamedSum *sum)
{
    g_autoptr(PrismExpressionPool) pool =
        prism_expression_pool_new(&(PrismSymbols){note_name, count_as_zero, .data = sum});
    PrismParser parser = {.pool = pool, .mode = out->mode};
    PrismExpression expression;
    prism_lexer_init(&parser.lexer, text, strlen(text), *text == '"' ? PRISM_SYNTAX_GNU_INTEL : PRISM_SYNTAX_INTEL);
    bool is_read = prism_parse_expression(&parser, &expression) && parser.lexer.token.kind == PRISM_TOKEN_END;
    prism_diagnostic_clear(&parser.error);
    if (!is_read || sum->name_count != 1 || sum->reference.kind != PRISM_REFERENCE_NAME || sum->reference.measure)
        return false;
    sum->number = expression.constant;
    return prism_expression_is_symbol(pool, &expression, &(uint32_t){0}) ||
           g_str_has_prefix(sum->reference.name, "_GLOBAL_OFFSET_TABLE_");
}

/* To the assembler, these are a part of the name. */
static const char *explain_other_suffix(const Specimen *specimen, const char *written)
{
    const char *at = strrchr(written, '@');
    const char *name = at ? SAY("%.*s", (int)(at - written), written) : NULL;
    if (at && g_ascii_strcasecmp(at, "@imgrel") == 0)
        return SAY(_("The linker will put S + A − B here: the address S of %s plus the addend A, less the address B at "
                     "which the file is loaded."),
                   name);
    if (at && g_ascii_strcasecmp(at, "@secrel32") == 0)
        return SAY(_("The linker will put the offset of %s in its section here, plus the addend A."), name);
    if (at && g_ascii_strcasecmp(at, "@size") == 0)
        return SAY(_("The linker will put Z + A here: the size Z of %s plus the addend A."), name);
    if (at && g_ascii_strcasecmp(at, "@pltoff") == 0)
        return SAY(_("The linker will put L − GOT + A here: how far the PLT entry L of %s is from the GOT, plus the "
                     "addend A."),
                   name);
    return NULL;
}

static const char *explain_formula(const Specimen *specimen, const char *name, PrismModifier modifier, bool is_distance)
{
    const char *other = modifier ? NULL : explain_other_suffix(specimen, name);
    if (other)
        return other;
    if (modifier == PRISM_MODIFIER_THREAD)
        return is_distance ? SAY(_("Each thread has its own %s. The linker will put the distance to a GOT slot here, "
                                   "which tells where that is, or rewrite the code to do without the slot."),
                                 name)
                           : SAY(_("Each thread has its own %s. The linker will put an offset here that leads to it "
                                   "among the thread’s variables."),
                                 name);
    if (g_str_equal(name, "_GLOBAL_OFFSET_TABLE_"))
        return _("The linker will put GOT + A − P here: the address of the global offset table plus the addend A, less "
                 "this field’s own address P.");
    if (modifier == PRISM_MODIFIER_GOTOFF)
        return SAY(_("The linker will put S + A − GOT here: the address S of %s plus the addend A, less the address of "
                     "the global offset table."),
                   name);
    if (modifier && modifier != PRISM_MODIFIER_PLT)
        return is_distance
                   ? SAY(_("The linker will put G + GOT + A − P here: the address of the slot that holds that of "
                           "%s, at offset G in the global offset table, plus the addend A, less this field’s "
                           "own address P."),
                         name)
                   : SAY(_("The linker will put G + A here: the offset G of the slot that holds the address of "
                           "%s in the global offset table, plus the addend A."),
                         name);
    if (modifier && is_distance)
        return SAY(_("The linker will put L + A − P here: the address L of %1$s’s PLT entry, or of %1$s itself if it "
                     "needs none, plus the addend A, less this field’s own address P."),
                   name);
    return is_distance ? SAY(_("The linker will put S + A − P here: the address S of %s plus the addend A, less this "
                               "field’s own address P."),
                             name)
                       : SAY(_("The linker will put S + A here: the address S of %s plus the addend A."), name);
}

static const char *explain_addend(const Specimen *specimen, int64_t number, bool is_distance)
{
    unsigned to_end = specimen->out->length - specimen->field->offset;
    if (!is_distance)
        return SAY(_("A is %s."), specimen_number(specimen, number));
    const char *addend = specimen_number(specimen, (uint64_t)number - to_end);
    return SAY(_("A is %s, since the processor counts from the end of the instruction, %s past P."),
               number ? SAY("%s − %u = %s", specimen_number(specimen, number), to_end, addend) : addend,
               specimen_byte_count(specimen, to_end));
}

static const char *explain_linking(const Specimen *specimen, const NamedSum *sum, bool is_distance)
{
    const char *name = SAY("%.*s", (int)sum->reference.length, sum->reference.name);
    PrismModifier modifier = sum->reference.modifier;
    const char *why = explain_formula(specimen, name, modifier, is_distance);
    if (modifier != PRISM_MODIFIER_THREAD && !g_str_equal(name, "_GLOBAL_OFFSET_TABLE_"))
        why = specimen_join(specimen, why, explain_addend(specimen, sum->number, is_distance));
    if (!modifier && specimen->field->kind == PRISM_FIELD_REL && specimen->mode != PRISM_MODE_16)
        why =
            specimen_join(specimen, why, _("For a function in a shared library, its PLT entry takes the place of S."));
    return specimen_join(specimen, _("This field is a placeholder."), why);
}

void explain_placeholder(const Specimen *specimen, PrismSubject subject)
{
    PrismExplainedField *field = specimen->field;
    const char *symbol = specimen->out->symbols[subject.operand];
    bool is_distance =
        field->kind == PRISM_FIELD_REL || (field->kind == PRISM_FIELD_DISP && specimen->memory &&
                                           prism_registers[specimen->memory->reg].group == PRISM_CLASS_POINTER);
    prism_explanation_add_number(specimen->out, subject, symbol);
    field->state = PRISM_FIELD_PLACEHOLDER;
    NamedSum sum = {0};
    field->why = read_sum(specimen->out, symbol, &sum) ? explain_linking(specimen, &sum, is_distance)
                 : is_distance ? SAY(_("Where %s will be is not known yet, so this is a placeholder for its distance "
                                       "from the end of the instruction."),
                                     symbol)
                               : SAY(_("The value of %s is not known yet, so this is a placeholder for it."), symbol);
    for (unsigned i = 0; i < field->group_count; i++) {
        field->groups[i].label = "";
        field->groups[i].meaning = SAY(_("A placeholder for %s."), symbol);
    }
}
