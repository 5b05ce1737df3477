#include "explain/specimen.h"

#include "codec/decode.h"
#include "text/printer.h"

static void print(GString *text, const PrismExplanation *explanation, const PrismInstruction *instruction,
                  PrismSpans *spans)
{
    PrismPrintOptions options = {.syntax = explanation->syntax,
                                 .mode = explanation->mode,
                                 .address = explanation->address,
                                 .default_rel = explanation->default_rel,
                                 .assembler = explanation->assembler};
    memcpy(options.values, explanation->symbols, sizeof options.values);
    prism_print(text, instruction, &options, spans);
}

char *explanation_print(const PrismExplanation *explanation, const PrismInstruction *instruction)
{
    GString *text = g_string_new(NULL);
    print(text, explanation, instruction, NULL);
    return g_string_free(text, FALSE);
}

/* Where 3E puts a branch's operand in ds, that is what it was written for. */
static void drop_incidental_notrack(PrismInstruction *decoded)
{
    if (decoded->operands[0].segment == PRISM_DS)
        decoded->prefixes &= ~PRISM_PREFIX_NOTRACK;
}

void explanation_restore(const PrismExplanation *explanation, PrismInstruction *decoded)
{
    drop_incidental_notrack(decoded);
    for (unsigned i = 0; i < decoded->operand_count; i++) {
        PrismOperand *operand = &decoded->operands[i];
        const PrismOperand *shown = &explanation->instruction.operands[i];
        if (operand->kind == shown->kind && (explanation->symbols[i] || operand->kind == PRISM_OPERAND_IMMEDIATE)) {
            operand->flags = shown->flags;
            operand->value = shown->value;
        }
    }
}

/* The decoder knows only numbers. This brings back the symbols, and the -1 that it would show as 0xffffffff. */
static void restore_written_values(const Specimen *specimen)
{
    PrismExplanation *out = specimen->out;
    const PrismInstruction *written = specimen->options->written;
    if (written && written->operand_count != out->instruction.operand_count)
        written = NULL;
    for (unsigned i = 0; i < out->instruction.operand_count; i++) {
        PrismOperand *operand = &out->instruction.operands[i];
        const PrismOperand *original =
            written && written->operands[i].kind == operand->kind ? &written->operands[i] : NULL;
        if (original && operand->kind == PRISM_OPERAND_IMMEDIATE && original->value < 0)
            operand->value = original->value;
        if (!specimen->options->symbols[i] || operand->kind == PRISM_OPERAND_REGISTER)
            continue;
        out->symbols[i] = g_string_chunk_insert(out->strings, specimen->options->symbols[i]);
        operand->flags = original ? original->flags & ~PRISM_VALUE_IS_LABEL : PRISM_VALUE_IS_SYMBOLIC;
        if (operand->kind != PRISM_OPERAND_MEMORY || prism_registers[operand->reg].group != PRISM_CLASS_POINTER)
            continue;
        if (!original)
            operand->flags |= PRISM_VALUE_IS_ADDRESS;
        if (operand->flags & PRISM_VALUE_IS_ADDRESS)
            operand->value += (int64_t)(out->address + out->length);
    }
}

static const char *value_as_printed(const Specimen *specimen, const char *text, PrismSpan span, int64_t value)
{
    g_autofree char *printed = g_strndup(text + span.start, span.length);
    uint64_t size = value < 0 ? -(uint64_t)value : (uint64_t)value;
    if (strstr(printed, "0x") && size > 0)
        return SAY("%s0x%llx", value < 0 ? "−" : "", (unsigned long long)size);
    return specimen_number(specimen, value);
}

static void write_text(Specimen *specimen, PrismSpans *spans)
{
    PrismExplanation *out = specimen->out;
    out->instruction = specimen->instruction;
    drop_incidental_notrack(&out->instruction);
    restore_written_values(specimen);
    out->is_spelled = prism_spell_like(out->assembler, &out->instruction, specimen->encoding, out->address);

    /* A branch to an unknown place is near without being asked. */
    PrismInstruction shown = out->instruction;
    if (specimen->out->is_unknown[0] && shown.operands[0].kind == PRISM_OPERAND_TARGET) {
        shown.hints.displacement_size = 0;
        shown.operands[0].size = 0;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    print(text, out, &shown, spans);
    out->text = g_string_chunk_insert(out->strings, text->str);

    for (unsigned i = 0; i < shown.operand_count; i++) {
        PrismSpan span = spans->operands[i].whole;
        bool is_symbol = out->symbols[i] && shown.operands[i].kind == PRISM_OPERAND_MEMORY;
        specimen->values[i] = value_as_printed(specimen, text->str, spans->operands[i].value,
                                               (is_symbol ? specimen->instruction : shown).operands[i].value);
        if (shown.operands[i].kind == PRISM_OPERAND_REGISTER)
            specimen->operands[i] = specimen_name(specimen, register_name(shown.operands[i].reg));
        else
            specimen->operands[i] = g_string_chunk_insert_len(out->strings, text->str + span.start, span.length);
    }
}

/* The last field with bits for the subject, so that r9 leads to ModRM and not to REX. */
static int field_for(const PrismExplanation *out, PrismSubject subject)
{
    int found = -1;
    for (unsigned f = 0; f < out->field_count; f++) {
        const PrismExplainedField *field = &out->fields[f];
        for (unsigned g = 0; g < field->group_count; g++) {
            PrismSubject other = field->groups[g].subject;
            if (other.aspect != subject.aspect || other.operand != subject.operand)
                continue;
            if ((field->kind == PRISM_FIELD_REX || field->kind == PRISM_FIELD_REX2) && !field->groups[g].value)
                continue; /* a bit that is 0 asks for nothing */
            /* A size is best shown by the prefix that sets it, and a mnemonic by its opcode. */
            bool settled = found >= 0 &&
                           (subject.aspect == PRISM_ASPECT_SIZE ||
                            (subject.aspect == PRISM_ASPECT_MNEMONIC && out->fields[found].kind == PRISM_FIELD_OPCODE));
            if (!settled)
                found = (int)f;
        }
    }
    return found;
}

static void link_span(PrismExplanation *out, PrismSpan span, PrismSubject subject)
{
    if (span.length == 0)
        return;
    for (unsigned i = 0; i < out->link_count; i++) {
        const PrismTextLink *link = &out->links[i];
        if (span.start < link->start + link->length && link->start < prism_span_end(span))
            return; /* an AT&T suffix, or a predicate, inside the mnemonic */
    }
    int field = field_for(out, subject);
    if (field < 0 && subject.aspect != PRISM_ASPECT_SEGMENT)
        field = field_for(out, WHOLE(MNEMONIC)); /* the opcode implies it */
    prism_explanation_add_link(out, (PrismTextLink){span.start, span.length, subject, field});
}

static void link_text(PrismExplanation *out, const PrismSpans *spans)
{
    link_span(out, spans->prefixes, WHOLE(PREFIX));
    link_span(out, spans->mnemonic, WHOLE(MNEMONIC));
    link_span(out, spans->mask, WHOLE(MASK));
    link_span(out, spans->zeroing, WHOLE(ZEROING));
    link_span(out, spans->rounding, WHOLE(ROUNDING));
    link_span(out, spans->flags, WHOLE(FLAGS));
    for (unsigned i = 0; i < out->instruction.operand_count; i++) {
        const PrismOperandSpans *operand = &spans->operands[i];
        if (out->instruction.operands[i].kind != PRISM_OPERAND_MEMORY) {
            link_span(out, operand->whole, PART(OPERAND, i));
            continue;
        }
        link_span(out, operand->size, PART(SIZE, i));
        link_span(out, operand->segment, PART(SEGMENT, i));
        link_span(out, operand->base, PART(BASE, i));
        link_span(out, operand->index, PART(INDEX, i));
        link_span(out, operand->scale, PART(SCALE, i));
        link_span(out, operand->value, PART(DISPLACEMENT, i));
        link_span(out, operand->broadcast, PART(BROADCAST, i));
    }
}

static void explain_field(Specimen *specimen, PrismField field)
{
    specimen->field = prism_explanation_add_field(specimen->out, field.kind, prism_field_title(field.kind), field.size);
    bool is_3dnow_opcode = specimen->form->map == PRISM_MAP_3DNOW && field.offset + 1 == specimen->encoding->length;
    switch (is_3dnow_opcode ? PRISM_FIELD_OPCODE : field.kind) {
    case PRISM_FIELD_PREFIX: explain_prefix(specimen); break;
    case PRISM_FIELD_REX: explain_rex(specimen); break;
    case PRISM_FIELD_REX2: explain_rex2(specimen); break;
    case PRISM_FIELD_OPCODE: explain_opcode(specimen); break;
    case PRISM_FIELD_MODRM: explain_modrm(specimen); break;
    case PRISM_FIELD_SIB: explain_sib(specimen); break;
    case PRISM_FIELD_DISP: explain_displacement(specimen, field.operand); break;
    case PRISM_FIELD_REL: explain_distance(specimen, field.operand); break;
    case PRISM_FIELD_IMM: explain_immediate(specimen, field.operand); break;
    default: explain_vex(specimen); break;
    }
}

static const char *summarize(const Specimen *specimen)
{
    const PrismOperand *source = &specimen->instruction.operands[1];
    unsigned size = source->kind == PRISM_OPERAND_MEMORY ? source->size : prism_registers[source->reg].size;
    if (specimen_is(specimen, "movsx movsxd movzx") && size >= specimen->form->operand_size)
        return _("Copy a value; the destination is no wider, so nothing is extended");
    return prism_mnemonic_summary(specimen->instruction.mnemonic);
}

static void explain_instruction(Specimen *specimen)
{
    PrismExplanation *out = specimen->out;
    specimen->encoding = &out->encoding;
    specimen->form = out->encoding.form;
    specimen->mnemonic = specimen_name(specimen, specimen_mnemonic_label(specimen));
    if (out->encoding.modrm_size) {
        uint8_t modrm = out->bytes[prism_modrm_offset(&out->encoding)];
        specimen->mod = modrm >> 6;
        specimen->reg = modrm >> 3 & 7;
        specimen->rm = modrm & 7;
    }
    unsigned in_rm = specimen_operand_with(specimen, PRISM_ROLE_RM);
    if (in_rm != PRISM_ANY && specimen->instruction.operands[in_rm].kind == PRISM_OPERAND_MEMORY)
        specimen->memory = &specimen->instruction.operands[in_rm];

    out->summary = summarize(specimen);
    out->form = prism_form_name(specimen->form);
    out->notation = prism_form_notation(specimen->form);
    PrismSpans spans = {0};
    write_text(specimen, &spans);

    PrismField fields[PRISM_MAX_LENGTH];
    unsigned count = prism_encoding_fields(&out->encoding, fields);
    for (unsigned i = 0; i < count; i++)
        explain_field(specimen, fields[i]);
    link_text(out, &spans);
    explain_notation(specimen);
    explain_notes(specimen);
}

PrismExplanation *prism_explain(const uint8_t *bytes, size_t length, const PrismExplainOptions *options)
{
    g_return_val_if_fail(length > 0, NULL);
    Specimen specimen = {.options = options, .mode = options->mode};
    PrismEncoding encoding = {0};
    PrismStatus status = prism_decode(bytes, length, options->mode, options->address, &specimen.instruction, &encoding);

    size_t taken = status == PRISM_OK ? encoding.length : MIN(length, PRISM_MAX_LENGTH);
    PrismExplanation *out = specimen.out = prism_explanation_new(bytes, taken, options->address);
    out->is_x86 = true;
    out->mode = options->mode;
    out->syntax = options->syntax;
    out->assembler = options->assembler;
    if (options->written)
        out->written = *options->written;
    memcpy(out->is_unknown, options->is_unknown, sizeof out->is_unknown);
    out->default_rel = options->default_rel;
    out->accumulator = options->accumulator;
    out->site = options->site ? g_atomic_rc_box_acquire(options->site) : NULL;
    out->status = status;
    out->encoding = encoding;
    if (status == PRISM_OK)
        explain_instruction(&specimen);
    else
        explain_failure(out);
    return out;
}
