/* Writes an instruction: its hints, prefixes, mnemonic and operands. */
#include "text/printing/writing.h"

/* More than the longest instruction with every hint and prefix, before the caller's texts and padding. */
#define ROOM 1024

static char *write_hex_byte(char *at, uint8_t byte)
{
    *at++ = ' ';
    *at++ = "0123456789abcdef"[byte >> 4];
    *at++ = "0123456789abcdef"[byte & 15];
    return at;
}

/* "o16 ", "{disp8} " and the like, if there is a size. */
static char *write_bits(char *at, const char *before, unsigned size, const char *after)
{
    return size ? write_word(prism_number_write_decimal(write_text(at, before), 8 * size), after) : at;
}

static char *write_hints(const Printer *printer, char *at)
{
    const PrismHints *hints = &printer->instruction->hints;
    if (printer->instruction->no_flags)
        at = write_text(note(printer, &printer->spans->flags, at, write_text(at, "{nf}")), " ");
    for (unsigned i = 0; i < G_N_ELEMENTS(prism_hint_names); i++)
        if (hints->flags >> i & 1)
            at = write_word(write_text(write_text(at, "{"), prism_hint_names[i]), "}");
    at = write_bits(at, "{disp", printer->wording.displacement_size, "}");
    at = write_bits(at, "{imm", printer->wording.immediate_size, "}");
    if (hints->rex == 0x40)
        at = write_word(at, "{rex}");
    if (hints->flags & PRISM_HINT_REX2)
        at = write_word(at, "{rex2}");
    if (hints->flags & PRISM_HINT_OPCODE) {
        at = write_text(at, "{opcode");
        at = write_word(
            write_hex_byte(hints->opcode_prefix ? write_hex_byte(at, hints->opcode_prefix) : at, hints->opcode), "}");
    }
    if (hints->flags & PRISM_HINT_DIGIT)
        at = write_word(prism_number_write_decimal(write_text(at, "{digit "), hints->digit), "}");
    if (hints->flags & PRISM_HINT_PREFIXES) {
        at = write_text(at, "{prefixes");
        for (unsigned i = 0; i < hints->prefix_count; i++)
            at = write_hex_byte(at, hints->prefixes[i]);
        at = write_word(at, "}");
    }
    return at;
}

static char *write_prefixes(const Printer *printer, char *at)
{
    /* xacquire and xrelease go before lock. */
    static const uint8_t order[] = {3, 4, 0, 1, 2, 5, 6};
    const PrismInstruction *instruction = printer->instruction;
    const PrismWording *wording = &printer->wording;
    for (unsigned i = 0; i < wording->data_words; i++)
        at = write_word(at, printer->options->mode == PRISM_MODE_16 ? "data32" : "data16");
    if (wording->segment)
        at = write_word(at, prism_registers[wording->segment].name);
    at = write_bits(at, printer->is_nasm || wording->address_size == 8 ? "a" : "addr", wording->address_size, "");
    at = write_bits(at, "o", wording->operand_size > 1 ? wording->operand_size : 0, "");

    bool tests_flag = prism_first_form(instruction->mnemonic)->flags & PRISM_FORM_REPE;
    for (size_t i = 0; i < G_N_ELEMENTS(order); i++) {
        unsigned prefix = instruction->prefixes & 1 << order[i];
        if (prefix)
            at = write_word(at, prefix == PRISM_PREFIX_REP && tests_flag ? "repe" : prism_prefix_words[order[i]].name);
    }
    if (instruction->hints.rex & 15) {
        at = write_text(at, "rex.");
        for (unsigned i = 0; i < 4; i++)
            if (instruction->hints.rex & 8 >> i)
                *at++ = "WRXB"[i];
        *at++ = ' ';
    }
    return at;
}

static char *write_number(const Printer *printer, char *at, const PrismOperand *operand)
{
    PrismMnemonic mnemonic = printer->instruction->mnemonic;
    if (operand->kind == PRISM_OPERAND_TARGET && !printer->options->absolute_targets)
        return write_distance(printer, at, operand->value);
    /* Interrupts, ports and addresses are known by their hex, and a long bit pattern is not negative to anyone. */
    bool is_known_in_hex =
        mnemonic == PRISM_INT || mnemonic == PRISM_IN || mnemonic == PRISM_OUT || prism_is_far_branch(mnemonic);
    if (operand->kind == PRISM_OPERAND_TARGET || (is_known_in_hex && operand->value > 9) || operand->value < INT32_MIN)
        return prism_number_write_hex(at, operand->value);
    return prism_number_write(at, operand->value);
}

static char *write_value(Printer *printer, char *at, unsigned i)
{
    const PrismOperand *operand = &printer->instruction->operands[i];
    const PrismPrintOptions *options = printer->options;
    PrismOperandSpans *spans = &printer->spans->operands[i];
    PrismWording *wording = &printer->wording;
    if (wording->value_size &&
        (operand->size || !wording->is_strict || printer->instruction->mnemonic == PRISM_MOVABS)) {
        char *start = at;
        at = write_text(at, wording->is_strict ? "strict " : "");
        at = write_text(
            note(printer, &spans->size, start, write_text(at, prism_size_word(wording->value_size, options->syntax))),
            " ");
        wording->value_size = 0;
    }
    if (printer->is_att && operand->kind != PRISM_OPERAND_TARGET)
        *at++ = '$';
    if (!options->values[i])
        return note(printer, &spans->value, at, write_number(printer, at, operand));

    if (operand->kind == PRISM_OPERAND_IMMEDIATE && operand->flags & PRISM_VALUE_IS_SYMBOLIC && !printer->is_att &&
        options->syntax != PRISM_SYNTAX_NASM && !prism_is_far_branch(printer->instruction->mnemonic))
        at = write_word(at, "offset");
    return note(printer, &spans->value, at, write_text(at, options->values[i]));
}

static char *write_mask(const Printer *printer, char *at)
{
    const PrismInstruction *instruction = printer->instruction;
    if (instruction->mask)
        at = note(printer, &printer->spans->mask, at,
                  write_text(write_register(printer, write_text(at, "{"), instruction->mask), "}"));
    return instruction->zeroing ? note(printer, &printer->spans->zeroing, at, write_text(at, "{z}")) : at;
}

static char *write_operand(Printer *printer, char *at, unsigned i)
{
    const PrismOperand *operand = &printer->instruction->operands[i];
    PrismMnemonic mnemonic = printer->instruction->mnemonic;
    char *start = at;
    if (i == 0 && printer->wording.distance)
        at = write_text(at, printer->wording.distance);
    if (printer->is_att && operand->kind <= PRISM_OPERAND_MEMORY && prism_is_far_branch(prism_far_branch(mnemonic)))
        *at++ = '*';

    if (operand->kind == PRISM_OPERAND_REGISTER)
        at = write_register(printer, at, operand->reg);
    else if (operand->kind == PRISM_OPERAND_MEMORY)
        at = prism_write_memory(printer, at, i);
    else
        at = write_value(printer, at, i);
    note(printer, &printer->spans->operands[i].whole, start, at);
    return i == 0 ? write_mask(printer, at) : at;
}

/* In Intel's order, rounding follows the last vector register. */
static unsigned rounding_position(const PrismInstruction *instruction, unsigned count)
{
    for (unsigned i = count; i > 0; i--) {
        const PrismOperand *operand = &instruction->operands[i - 1];
        if (operand->kind == PRISM_OPERAND_REGISTER && prism_registers[operand->reg].group == PRISM_CLASS_VECTOR)
            return i;
    }
    return count;
}

static char *write_default_flags(char *at, unsigned flags)
{
    at = write_text(at, "{dfv=");
    for (unsigned i = G_N_ELEMENTS(prism_default_flag_names); i-- > 0;)
        if (flags >> i & 1)
            at = write_text(write_text(at, at[-1] == '=' ? "" : ","), prism_default_flag_names[i]);
    return write_text(at, "}");
}

static char *write_operands(Printer *printer, char *at)
{
    const PrismInstruction *instruction = printer->instruction;
    if (prism_has_default_flags(instruction->mnemonic)) {
        char *end = write_default_flags(at, instruction->default_flags);
        at = write_text(note(printer, &printer->spans->flags, at, end), " ");
    }
    unsigned count = printer->wording.operand_count;
    unsigned rounding_at = instruction->rounding ? rounding_position(instruction, count) : UINT_MAX;
    unsigned items = count + (instruction->rounding != 0);
    bool is_reversed = printer->is_att && prism_att_reverses(instruction->mnemonic);

    for (unsigned n = 0; n < items; n++) {
        unsigned item = is_reversed ? items - 1 - n : n;
        if (n > 0)
            at = write_text(
                at, n == 1 && instruction->operands[0].kind == PRISM_OPERAND_SELECTOR && !printer->is_att ? ":" : ", ");
        if (item != rounding_at) {
            at = write_operand(printer, at, item - (item > rounding_at));
        } else {
            char *end = write_text(write_text(write_text(at, "{"), prism_rounding_names[instruction->rounding]), "}");
            at = note(printer, &printer->spans->rounding, at, end);
        }
    }
    return at;
}

static char *write_head(const Printer *printer, char *at)
{
    const PrismInstruction *instruction = printer->instruction;
    const PrismHints *hints = &instruction->hints;
    const PrismWording *wording = &printer->wording;
    PrismSpans *spans = printer->spans;
    if (instruction->no_flags | hints->flags | hints->rex | wording->displacement_size | wording->immediate_size) {
        at = note(printer, &spans->hints, at, write_hints(printer, at));
        spans->hints.length -= spans->hints.length > 0;
    }
    if (instruction->prefixes | hints->rex | wording->data_words | wording->segment | wording->operand_size |
        wording->address_size) {
        at = note(printer, &spans->prefixes, at, write_prefixes(printer, at));
        spans->prefixes.length -= spans->prefixes.length > 0;
    }
    return note(printer, &spans->mnemonic, at, write_text(write_text(at, wording->name), wording->suffix));
}

/* The parts of operands that the mnemonic spells. */
static void note_parts_in_mnemonic(const Printer *printer)
{
    const PrismInstruction *instruction = printer->instruction;
    PrismSpans *spans = printer->spans;
    uint32_t suffix_length = strlen(printer->wording.suffix);
    if (printer->wording.name_has_predicate) {
        PrismOperandSpans *predicate = &spans->operands[instruction->operand_count - 1];
        predicate->whole = predicate->value = spans->mnemonic;
    }
    for (unsigned i = 0; i < instruction->operand_count && printer->wording.suffix_sizes_memory; i++)
        if (instruction->operands[i].kind == PRISM_OPERAND_MEMORY)
            spans->operands[i].size = (PrismSpan){prism_span_end(spans->mnemonic) - suffix_length, suffix_length};
}

static char *make_room(GString *out, const PrismInstruction *instruction, const PrismPrintOptions *options)
{
    size_t length = out->len;
    size_t room = ROOM + options->mnemonic_width;
    for (unsigned i = 0; i < instruction->operand_count; i++)
        room += options->values[i] ? strlen(options->values[i]) : 0;
    if (length + room >= out->allocated_len)
        g_string_truncate(g_string_set_size(out, length + room), length);
    return out->str + length;
}

/* NASM's habits heed how a value is written: a sum can make it swap base and index, and a number makes a jump near. */
static PrismInstruction guard_from_nasm(const PrismInstruction *instruction, const PrismPrintOptions *options)
{
    PrismInstruction guarded = *instruction;
    for (unsigned i = 0; i < guarded.operand_count; i++) {
        PrismOperand *operand = &guarded.operands[i];
        const char *text = options->values[i];
        const PrismRegisterInfo *base = &prism_registers[operand->reg], *index = &prism_registers[operand->index];
        PrismEncoding encoding;
        bool is_sum = text && strpbrk(text + (*text == '-'), "+-");
        bool moves_index = operand->reg ? is_sum && base->number != 4 && strcmp(index->name, base->name) < 0
                                        : index->number % 8 == 4; /* r12, whatever `nosplit` says */
        if (moves_index && index->group == PRISM_CLASS_GENERAL && index->size > 2 && operand->scale <= 1)
            guarded.hints.flags |= PRISM_HINT_SIB;
        if (text && operand->kind == PRISM_OPERAND_TARGET && g_ascii_isdigit(*text) &&
            prism_encode(instruction, options->mode, options->address, &encoding) == PRISM_OK &&
            encoding.immediate_size == 1 && encoding.form->flags & PRISM_FORM_BND)
            operand->size = 1;
    }
    return guarded;
}

void prism_print(GString *out, const PrismInstruction *instruction, const PrismPrintOptions *options, PrismSpans *spans)
{
    PrismSpans unwanted;
    Printer printer;
    PrismInstruction guarded;
    if (options->assembler == PRISM_ASSEMBLER_NASM) {
        guarded = guard_from_nasm(instruction, options);
        instruction = &guarded;
    }
    char *start = make_room(out, instruction, options);
    printer.instruction = instruction;
    printer.options = options;
    printer.origin = out->str;
    printer.spans = spans ? spans : &unwanted;
    printer.is_att = options->syntax == PRISM_SYNTAX_ATT;
    printer.is_nasm = prism_prints_as_nasm(options->syntax);
    prism_choose_wording(instruction, options, &printer.wording);
    if (spans)
        *spans = (PrismSpans){0};

    char *at = write_head(&printer, start);
    if (printer.wording.operand_count) {
        do
            *at++ = ' ';
        while (at - start <= options->mnemonic_width);
        at = write_operands(&printer, at);
    }
    *at = '\0';
    out->len = at - out->str;
    if (spans) {
        note(&printer, &spans->whole, start, at);
        note_parts_in_mnemonic(&printer);
    }
}

char *prism_instruction_text(const PrismInstruction *instruction, PrismSyntax syntax, PrismMode mode)
{
    g_autoptr(GString) text = g_string_new(NULL);
    prism_print(text, instruction, &(PrismPrintOptions){syntax, mode}, NULL);
    return g_strdup(text->str);
}
