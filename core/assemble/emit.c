/* Joins fixed bytes and pieces into the object's sections. */
#include "assemble/assembly.h"

#include "codec/encode.h"
#include "object/lookup.h"

#include <glib/gi18n-lib.h>

static void refuse_unsettled(PrismAssembly *assembly, const Piece *piece)
{
    prism_problems_say(&assembly->problems, piece->line, PRISM_SEVERITY_ERROR, "%s",
                       _("the size of this line never settles, because it depends on labels that it moves"));
}

static void add_fixups(PrismAssembly *assembly, unsigned index, const Piece *piece, const ResolvedPiece *resolved,
                       uint8_t *out)
{
    PrismField fields[PRISM_MAX_LENGTH];
    unsigned count = prism_encoding_fields(&resolved->encoding, fields);
    for (const PrismField *field = fields; field < fields + count; field++) {
        if (field->operand >= PRISM_MAX_OPERANDS || !(resolved->placeholders >> field->operand & 1))
            continue;
        const PrismOperand *operand = &resolved->instruction.operands[field->operand];
        PrismFixup fixup = {index, piece_offset(piece) + field->offset, field->size, .line = piece->line};
        /* A distance counts from the instruction's end. */
        fixup.is_relative = operand->kind == PRISM_OPERAND_TARGET || operand->flags & PRISM_VALUE_IS_ADDRESS;
        fixup.addend = fixup.is_relative ? (int)field->offset - (int)piece->size : 0;
        PrismExpression expression = prism_statement_expression(&resolved->written.statement, field->operand);
        const Section *section = assembly_section(assembly, index);
        fixup.symbol = unlinked_find_open(assembly, section, &expression, fixup.is_relative, true);
        if (assembly->is_unlinked)
            prism_store(out + field->offset, unlinked_held(assembly, piece->line), field->size);
        exports_add_fixup(assembly, fixup, &expression, writing_place(section, &resolved->written.writing));
    }
}

static void emit_instruction(PrismAssembly *assembly, unsigned index, const Piece *piece, uint8_t *out)
{
    ResolvedPiece resolved;
    PrismDiagnostic error = {0};
    if (!piece_resolve(assembly, assembly_section(assembly, index), piece, &resolved, &error)) {
        prism_problems_add(&assembly->problems, piece->line, &error);
    } else if (!piece_encode_final(piece, &resolved)) {
        if (!resolved.placeholders || !assembly->problems.lacks_definitions)
            refusals_add(assembly, piece->line, &resolved.written, &resolved.instruction, resolved.address);
    } else if (!manner_allows(resolved.manner, &resolved.instruction, &resolved.encoding)) {
        manner_refuse(assembly, piece->line, &resolved);
    } else if (resolved.encoding.length != piece->size) {
        refuse_unsettled(assembly, piece);
    } else if (out) {
        memcpy(out, resolved.encoding.bytes, piece->size);
        if (resolved.placeholders)
            add_fixups(assembly, index, piece, &resolved, out);
        else if (assembly->object->is_exe)
            segments_emit_instruction(assembly, &resolved);
        if (resolved.cut_value) {
            prism_diagnostic_set(&error, resolved.written.writing.span, _("%lld does not fit in its field"),
                                 (long long)resolved.cut_value);
            assembly_forgive_cut(assembly, assembly_section(assembly, index), piece->line, &error);
        }
    }
}

/* Returns whether the value waits for a symbol. */
static bool leave_value_open(PrismAssembly *assembly, unsigned index, const Piece *piece, uint8_t *out)
{
    const Section *section = assembly_section(assembly, index);
    const PieceValue *value = piece_value(assembly, piece);
    PrismPlace place = writing_place(section, &value->writing);
    PrismValue result = {0};
    if (assembly->is_unlinked)
        prism_expression_evaluate(assembly->pool, &value->expression, place, &result, NULL);
    PrismFixup fixup = {index, piece_offset(piece), piece->size, .line = piece->line,
                        .symbol = unlinked_find_open(assembly, section, &value->expression, false, result.addresses)};
    if (fixup.symbol == PRISM_NO_SYMBOL)
        return false;
    if (assembly->is_unlinked)
        prism_store(memset(out, 0, piece->size), unlinked_held(assembly, piece->line), MIN(piece->size, 8));
    exports_add_fixup(assembly, fixup, &value->expression, place);
    return true;
}

static void emit_piece(PrismAssembly *assembly, unsigned index, const Piece *piece, uint8_t *out)
{
    if (piece->kind <= PIECE_JUMP) {
        emit_instruction(assembly, index, piece, out);
        return;
    }
    const Section *section = assembly_section(assembly, index);
    PrismDiagnostic error = {0};
    uint32_t size = 0;
    /* A value has its size as soon as it is known, whether or not it fits. */
    if (!piece_make(assembly, section, piece, &size, out, &error) &&
        !(size && assembly_forgive_cut(assembly, section, piece->line, &error)))
        prism_problems_add(&assembly->problems, piece->line, &error);
    else if (size != piece->size)
        refuse_unsettled(assembly, piece);
    else if (out && piece->kind == PIECE_VALUE && !leave_value_open(assembly, index, piece, out) && section->group)
        segments_emit_value(assembly, section, piece, out);
}

static uint8_t *emit_section(PrismAssembly *assembly, unsigned index)
{
    const Section *section = assembly_section(assembly, index);
    uint8_t *bytes = section->kind >= PRISM_SECTION_BSS ? NULL : g_malloc0(MAX(1, section_size(section)));
    uint32_t copied = 0;
    uint32_t through = 0;
    for (unsigned i = 0; i < section->pieces->len; i++) {
        if (i % 8192 == 8191 && !assembly_go_on(assembly, 0.9))
            return bytes;
        const Piece *piece = &section_pieces(section)[i];
        if (bytes)
            memcpy(bytes + copied + through, section->fixed->str + copied, piece->fixed - copied);
        emit_piece(assembly, index, piece, bytes ? bytes + piece_offset(piece) : NULL);
        copied = piece->fixed;
        through = piece->through;
    }
    if (bytes)
        memcpy(bytes + copied + through, section->fixed->str + copied, section->fixed->len - copied);
    return bytes;
}

void assembly_emit(PrismAssembly *assembly, bool has_layout)
{
    for (unsigned i = 0; i < assembly->sections->len; i++) {
        const Section *section = assembly_section(assembly, i);
        PrismSection *made = prism_object_section(assembly->object, i);
        made->size = has_layout ? made->size : 0;
        made->bytes = has_layout ? emit_section(assembly, i) : NULL;
        if (made->size && section->start && section->address != section->start + assembly->moved_by)
            prism_problems_say(&assembly->problems, section->start_line, PRISM_SEVERITY_ERROR,
                               _("this section cannot start there, since others reach up to 0x%llx"),
                               (unsigned long long)(section->address - assembly->moved_by));
        made->executable |= section->has_code;
        made->writable |= section->kind == PRISM_SECTION_TEXT && section->has_data;
    }
    if (has_layout)
        values_report(assembly);
    else
        values_refresh(assembly);
    segments_check_sizes(assembly);
    exports_finish(assembly);
    if (has_layout)
        assembly_place_lines(assembly);
    for (unsigned i = 0; !has_layout && i < assembly->lines->count; i++)
        assembly->lines->all[i].offset = assembly->lines->all[i].size = 0;
}
