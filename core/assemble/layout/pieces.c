/* From a piece and the symbols' present values to its size and bytes. Layout and emitting share this. */
#include "assemble/assembly.h"
#include "assemble/layout/padding.h"

#include <glib/gi18n-lib.h>

static bool is_relative(const PrismOperand *operand)
{
    return operand->kind == PRISM_OPERAND_TARGET || operand->flags & PRISM_VALUE_IS_ADDRESS;
}

/* `org 100h` is written for both NASM and MASM. There `mov dx, message` can only mean the address if MASM would
 * refuse it, as it does unless `message` names a word. */
static bool resolve_as_only_nasm_can(const PrismAssembly *assembly, PrismPlace place, ResolvedPiece *resolved)
{
    PrismStatement statement = resolved->written.statement;
    PrismExpression source = prism_statement_expression(&statement, 1);
    PrismValue value;
    if (statement.syntax != PRISM_SYNTAX_INTEL || statement.bare != 1 << 1 || !assembly->object->has_origin ||
        !prism_expression_evaluate(assembly->pool, &source, place, &value, NULL) ||
        value.data_size == prism_registers[statement.instruction.operands[0].reg].size)
        return false;
    statement.syntax = PRISM_SYNTAX_NASM;
    statement.bare = 0;
    return prism_statement_resolve(&statement, assembly->pool, place, &resolved->instruction, NULL);
}

static void find_placeholders(const PrismAssembly *assembly, const Section *section, ResolvedPiece *resolved)
{
    const PrismStatement *statement = &resolved->written.statement;
    for (unsigned i = 0; i < statement->instruction.operand_count; i++) {
        PrismExpression expression = prism_statement_expression(statement, i);
        PrismOperand *operand = &resolved->instruction.operands[i];
        bool is_open = unlinked_find_open(assembly, section, &expression, is_relative(operand),
                                          operand->flags & PRISM_VALUE_IS_SYMBOLIC) != PRISM_NO_SYMBOL;
        resolved->placeholders |= is_open << i;
        if (is_open && assembly->is_unlinked) {
            operand->value = 0;
            continue;
        }

        /* 32-bit PIC code adds this symbol to its own address to find the GOT, which we put at address 0. In
         * NASM's, it is the section's start that is added. */
        uint64_t base = statement->syntax == PRISM_SYNTAX_NASM ? section->address : resolved->address;
        uint32_t id;
        for (uint32_t cursor = 0; prism_expression_next_symbol(assembly->pool, &expression, &cursor, &id, NULL);) {
            if (assembly->symbols.all[id].kind == SYMBOL_GOT_BASE && !is_relative(operand))
                operand->value = (uint64_t)operand->value - base;
        }
    }
}

/* GNU as reads a text once, so it takes a constant that is not known yet for an address: the field gets its full
 * width, and in Intel syntax a bare one even means memory. */
static bool widen_unknown_constants(const PrismAssembly *assembly, const Section *section, unsigned line,
                                    ResolvedPiece *resolved, PrismDiagnostic *error)
{
    const PrismStatement *statement = &resolved->written.statement;
    for (unsigned rest = statement->symbolic; rest; rest &= rest - 1) {
        unsigned i = __builtin_ctz(rest);
        PrismOperand *operand = &resolved->instruction.operands[i];
        PrismExpression expression = prism_statement_expression(statement, i);
        if (operand->kind == PRISM_OPERAND_TARGET || operand->flags & PRISM_VALUE_IS_SYMBOLIC)
            continue;
        bool is_later = values_last_position(assembly, &expression) > line_position(assembly, line);
        if (!is_later && !values_fragments(assembly, &expression, false, section, resolved->written.writing.here))
            continue;
        if (is_later && statement->bare >> i & 1)
            return prism_diagnostic_set(error, resolved->written.writing.span,
                                        _("GNU as takes a constant that is defined further down for memory; write "
                                          "'offset' before it, or define it first"));
        operand->flags |= PRISM_VALUE_IS_SYMBOLIC;
    }
    return true;
}

/* NASM cannot tell how far away a plain number is, since it does not count from the section's start. */
static void keep_absolute_branch_near(const PrismAssembly *assembly, PrismPlace place, ResolvedPiece *resolved)
{
    PrismInstruction *branch = &resolved->instruction;
    PrismExpression expression = prism_statement_expression(&resolved->written.statement, 0);
    PrismValue value;
    if (!branch->operands[0].size && !branch->hints.displacement_size &&
        prism_expression_evaluate(assembly->pool, &expression, place, &value, NULL) && !value.addresses)
        branch->hints.displacement_size = resolved->written.mode == PRISM_MODE_16 ? 2 : 4;
}

/* A place that is written as a number, and reached by its distance, moves with the code around it. */
static void move_numbered_places(const PrismAssembly *assembly, PrismPlace place, ResolvedPiece *resolved)
{
    for (unsigned i = 0; i < resolved->instruction.operand_count; i++) {
        PrismOperand *operand = &resolved->instruction.operands[i];
        PrismExpression expression = prism_statement_expression(&resolved->written.statement, i);
        PrismValue value = {0};
        if (is_relative(operand) && prism_expression_evaluate(assembly->pool, &expression, place, &value, NULL) &&
            !value.moves)
            operand->value = (uint64_t)operand->value + assembly->moved_by;
    }
}

bool piece_resolve(const PrismAssembly *assembly, const Section *section, const Piece *piece, ResolvedPiece *resolved,
                   PrismDiagnostic *error)
{
    assembly_unpack_statement(assembly, piece, &resolved->written);
    resolved->address = section->address + piece_offset(piece);
    resolved->placeholders = 0;
    resolved->may_cut = section->is_lenient;
    resolved->cut_value = 0;
    resolved->manner = manner_at(assembly, piece->line);
    PrismPlace place = writing_place(section, &resolved->written.writing);
    if (!prism_statement_resolve(&resolved->written.statement, assembly->pool, place, &resolved->instruction, error)) {
        if (!resolve_as_only_nasm_can(assembly, place, resolved))
            return false;
        if (error)
            prism_diagnostic_clear(error);
    }
    if (assembly->moved_by && !section->has_virtual_start)
        move_numbered_places(assembly, place, resolved);
    PrismOperand *target = &resolved->instruction.operands[0];
    if (target->kind == PRISM_OPERAND_TARGET && section->has_virtual_start)
        target->value = (uint64_t)target->value + section->segment.frame;
    if (target->kind == PRISM_OPERAND_TARGET && resolved->manner->assembler == PRISM_ASSEMBLER_NASM)
        keep_absolute_branch_near(assembly, place, resolved);
    if (prism_syntax_is_gnu(resolved->written.statement.syntax) &&
        !widen_unknown_constants(assembly, section, piece->line, resolved, error))
        return false;
    if ((section->group || assembly->object->is_exe) &&
        !segments_apply(assembly, section, piece->line, resolved, error))
        return false;
    if (resolved->written.statement.syntax == PRISM_SYNTAX_MASM && !variables_apply(assembly, resolved, error))
        return false;
    if (assembly->has_placeholders || assembly->is_unlinked)
        find_placeholders(assembly, section, resolved);
    return true;
}

/* Keeps as many of the value's low bytes as its field holds. */
static bool encode_cut(ResolvedPiece *resolved, PrismOperandKind kind)
{
    const PrismInstruction whole = resolved->instruction;
    for (unsigned bits = 32; bits >= (kind == PRISM_OPERAND_MEMORY ? 16 : 8); bits /= 2) {
        for (unsigned i = 0; i < whole.operand_count; i++) {
            PrismOperand *operand = &resolved->instruction.operands[i];
            if (operand->kind != kind || is_relative(operand))
                continue;
            operand->value = (int64_t)((uint64_t)operand->value << (64 - bits)) >> (64 - bits);
            if (manner_encode(resolved) == PRISM_OK) {
                /* ~0x80 is -129, and no surprise as a byte. */
                int64_t value = whole.operands[i].value;
                bool is_widened =
                    bits == 32 && MAX(prism_registers[whole.operands[0].reg].size, whole.operands[0].size) == 8;
                resolved->cut_value = value >> bits == -1 && !is_widened ? 0 : value;
                return true;
            }
            resolved->instruction = whole;
        }
    }
    return manner_encode(resolved) == PRISM_OK;
}

static bool encode(ResolvedPiece *resolved)
{
    PrismStatus status = manner_encode(resolved);
    if (resolved->may_cut && status == PRISM_ERROR_IMMEDIATE_RANGE)
        return encode_cut(resolved, PRISM_OPERAND_IMMEDIATE);
    if (resolved->may_cut && status == PRISM_ERROR_DISPLACEMENT_RANGE)
        return encode_cut(resolved, PRISM_OPERAND_MEMORY);
    return status == PRISM_OK;
}

static bool encode_wide(ResolvedPiece *resolved)
{
    PrismInstruction plain = resolved->instruction;
    PrismInstruction *instruction = &resolved->instruction;
    for (unsigned i = 0; i < instruction->operand_count; i++) {
        PrismOperand *operand = &instruction->operands[i];
        if (operand->kind == PRISM_OPERAND_TARGET && !operand->size && !instruction->hints.displacement_size)
            instruction->hints.displacement_size = resolved->written.mode == PRISM_MODE_16 ? 2 : 4;
        else if (operand->kind != PRISM_OPERAND_TARGET && resolved->written.statement.symbolic >> i & 1)
            operand->flags |= PRISM_VALUE_IS_SYMBOLIC;
    }
    if (encode(resolved))
        return true;
    *instruction = plain;
    return encode(resolved);
}

static void aim_placeholders(ResolvedPiece *resolved, uint64_t address)
{
    for (unsigned i = 0; i < resolved->instruction.operand_count; i++) {
        if (resolved->placeholders >> i & 1 && is_relative(&resolved->instruction.operands[i]))
            resolved->instruction.operands[i].value = address;
    }
}

bool piece_encode(ResolvedPiece *resolved, bool wide)
{
    if (!resolved->placeholders)
        return wide ? encode_wide(resolved) : encode(resolved);

    /* As in an object file, a distance that is not known is zero: it leads to the end of the instruction. */
    aim_placeholders(resolved, resolved->address);
    if (!encode_wide(resolved))
        return false;
    aim_placeholders(resolved, resolved->address + resolved->encoding.length);
    return encode(resolved);
}

bool piece_encode_final(const Piece *piece, ResolvedPiece *resolved)
{
    return piece_encode(resolved, false) && (resolved->encoding.length == piece->size || piece_encode(resolved, true));
}

static uint32_t store_leb128(uint8_t *out, int64_t number, bool is_signed)
{
    for (uint32_t size = 1;; size++) {
        uint8_t low = number & 0x7f;
        number = is_signed ? number >> 7 : (int64_t)((uint64_t)number >> 7);
        bool is_last = number == (is_signed && low & 0x40 ? -1 : 0);
        if (out)
            *out++ = is_last ? low : low | 0x80;
        if (is_last)
            return size;
    }
}

void repeat_pattern(uint8_t *out, size_t size, const void *pattern, size_t width)
{
    size_t done = MIN(size, width);
    memcpy(out, pattern, done);
    for (; done < size; done *= 2)
        memcpy(out + done, out, MIN(done, size - done));
}

uint32_t piece_padding(const PieceValue *alignment, uint32_t offset)
{
    uint32_t padding = -offset & (alignment->expression.constant - 1);
    return padding <= alignment->most ? padding : 0;
}

static bool measure_filler(const Section *section, const Piece *piece, const PieceValue *value, int64_t number,
                           uint32_t *size, PrismDiagnostic *error)
{
    PrismSpan span = value->writing.span;
    if (piece->kind == PIECE_ALIGN) {
        *size = piece_padding(value, piece_offset(piece));
        return true;
    }
    if (piece->kind == PIECE_ORG) {
        number = (uint64_t)number - (value->is_address ? section_start(section) : 0) - piece_offset(piece);
        if (number < 0)
            return prism_diagnostic_set(error, span, _("this would move backwards, over bytes that are already there"));
    } else if (number < 0) {
        return prism_diagnostic_set(error, span, _("this count is %lld, but it cannot be negative"), (long long)number);
    }
    if (number > PRISM_MAX_PROGRAM_SIZE / value->width) {
        g_autofree char *message = problem_too_large();
        return prism_diagnostic_set(error, span, "%s", message);
    }
    *size = number * value->width;
    return true;
}

bool piece_make(const PrismAssembly *assembly, const Section *section, const Piece *piece, uint32_t *size, uint8_t *out,
                PrismDiagnostic *error)
{
    PieceValue value = *piece_value(assembly, piece);
    PrismValue result;
    if (!prism_expression_evaluate(assembly->pool, &value.expression, writing_place(section, &value.writing), &result,
                                   error))
        return false;

    if (piece->kind == PIECE_VALUE) {
        *size = value.width;
        return !out || store_number(out, result.number, value.width, value.writing.span, error);
    }
    if (values_find_placeholder(assembly, &value.expression) != PRISM_NO_SYMBOL &&
        !assembly->problems.lacks_definitions)
        return prism_diagnostic_set(error, value.writing.span, _("a size cannot depend on an external symbol"));
    if (piece->kind == PIECE_LEB128) {
        *size = store_leb128(NULL, result.number, value.is_signed);
        if (out && *size == piece->size)
            store_leb128(out, result.number, value.is_signed);
        return true;
    }
    value.is_address |= result.addresses == 1;
    if (!measure_filler(section, piece, &value, result.number, size, error))
        return false;
    if (out && *size == piece->size && value.width)
        repeat_pattern(out, *size, assembly->packed->str + value.pattern, value.width);
    else if (out && *size == piece->size && value.mode != PRISM_MODE_64 &&
             manner_at(assembly, piece->line)->assembler == PRISM_ASSEMBLER_MASM)
        prism_pad_like_masm(out, *size, value.mode);
    else if (out && *size == piece->size)
        padding_fill(out, *size, value.mode);
    return true;
}
