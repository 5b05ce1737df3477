/* A Y86 instruction's text, fields and reasons. */
#include "y86/y86.h"

#include "y86/instruction.h"

#include <glib/gi18n-lib.h>

#define say(self, ...) prism_explanation_printf((self)->explanation, __VA_ARGS__)

typedef struct {
    PrismExplanation *explanation;
    PrismY86Instruction instruction;
    PrismY86Dialect dialect;
    const char *constant; /* as the text shows it */
    bool has_label;       /* for that */
} Explainer;

static const PrismSubject mnemonic_subject = {PRISM_ASPECT_MNEMONIC, PRISM_ANY};
static const PrismSubject no_subject = {PRISM_ASPECT_NONE, PRISM_ANY};

static const struct {
    const char *family; /* where ifun chooses among several */
    const char *summary;
} operations[] = {
    [PRISM_Y86_HALT] = {NULL, N_("Stop the processor")},
    [PRISM_Y86_NOP] = {NULL, N_("Do nothing")},
    [PRISM_Y86_MOVE] = {"cmovXX", N_("Copy one register to another")},
    [PRISM_Y86_SET] = {NULL, N_("Put a constant into a register")},
    [PRISM_Y86_STORE] = {NULL, N_("Store a register in memory")},
    [PRISM_Y86_LOAD] = {NULL, N_("Load a register from memory")},
    [PRISM_Y86_ARITHMETIC] = {"OP", N_("Combine two registers, and set the condition codes")},
    [PRISM_Y86_JUMP] = {"jXX", N_("Continue at another address")},
    [PRISM_Y86_CALL] = {NULL, N_("Push the next instruction’s address, and jump")},
    [PRISM_Y86_RETURN] = {NULL, N_("Pop an address, and continue there")},
    [PRISM_Y86_PUSH] = {NULL, N_("Push a register onto the stack")},
    [PRISM_Y86_POP] = {NULL, N_("Pop the top of the stack into a register")},
    [PRISM_Y86_ADD_CONSTANT] = {NULL, N_("Add a constant to a register, and set the condition codes")},
    [PRISM_Y86_LEAVE] = {NULL, N_("Drop the stack frame, and restore the frame pointer")},
    [PRISM_Y86_DUMP] = {NULL, N_("Print the state of the machine")},
};

typedef struct {
    const char *label;
    const char *meaning;
} FunctionCode;

static const FunctionCode conditions[] = {
    {N_("always"), N_("ifun 0: it happens whatever the condition codes are.")},
    {"≤", N_("ifun 1: it happens only if the last result was less or equal (SF ≠ OF, or ZF = 1).")},
    {"<", N_("ifun 2: it happens only if the last result was less (SF ≠ OF).")},
    {"=", N_("ifun 3: it happens only if the last result was zero, or equal (ZF = 1).")},
    {"≠", N_("ifun 4: it happens only if the last result was not zero, or not equal (ZF = 0).")},
    {"≥", N_("ifun 5: it happens only if the last result was greater or equal (SF = OF).")},
    {">", N_("ifun 6: it happens only if the last result was greater (SF = OF, and ZF = 0).")},
};

static const FunctionCode arithmetic[] = {
    {"add", N_("ifun 0 chooses addition: rB becomes rB + rA.")},
    {"sub", N_("ifun 1 chooses subtraction: rB becomes rB − rA.")},
    {"and", N_("ifun 2 chooses AND: rB keeps the bits that are also set in rA.")},
    {"xor", N_("ifun 3 chooses exclusive OR: the bits that are set in rA are flipped in rB.")},
};

/* Y86 writes its destination last, and subjects count from the destination. */
static PrismSubject subject_of(const Explainer *self, const char *letters, PrismAspect aspect)
{
    const char *found = strpbrk(self->instruction.operands, letters);
    return found ? (PrismSubject){aspect, strlen(found) - 1} : no_subject;
}

static bool has_operand(const Explainer *self, char letter)
{
    return strchr(self->instruction.operands, letter);
}

static const char *register_text(const Explainer *self, unsigned number)
{
    const char *name = prism_y86_register_name(self->dialect, number);
    return name ? say(self, "%%%s", name) : NULL;
}

static void explain_first_byte(Explainer *self)
{
    const PrismY86Instruction *instruction = &self->instruction;
    PrismExplainedField *field = prism_explanation_add_field(self->explanation, PRISM_FIELD_OPCODE, "icode:ifun", 1);
    const char *family = say(self, "%s", instruction->mnemonic), *label = "", *function;
    if (instruction->has_functions) {
        bool computes = instruction->operation == PRISM_Y86_ARITHMETIC;
        const FunctionCode *chosen = &(computes ? arithmetic : conditions)[instruction->ifun];
        family = operations[instruction->operation].family;
        label = computes ? chosen->label : _(chosen->label);
        function = _(chosen->meaning);
    } else if (instruction->ifun == 0) {
        function = _("It has no variants, so ifun is 0.");
    } else {
        function = say(self, _("It has no variants, so ifun %X is ignored; an assembler writes 0."), instruction->ifun);
    }
    const char *code = say(self,
                           ngettext("icode %X stands for %s, which is always %u byte long.",
                                    "icode %X stands for %s, which is always %u bytes long.", instruction->length),
                           instruction->icode, family, instruction->length);
    prism_explanation_add_group(self->explanation, "icode", 4, mnemonic_subject, family, code);
    prism_explanation_add_group(self->explanation, "ifun", 4,
                                instruction->has_functions ? mnemonic_subject : no_subject, label, function);
    field->why = say(self, "%s %s", code, function);
}

static const char *explain_register(Explainer *self, const char *name, unsigned number, PrismSubject subject)
{
    const char *text = register_text(self, number), *meaning;
    unsigned none = prism_y86_no_register(self->dialect);
    if (subject.aspect == PRISM_ASPECT_NONE && number == none)
        meaning = say(self, _("%s is not needed, so it holds %X: no register."), name, none);
    else if (subject.aspect == PRISM_ASPECT_NONE)
        meaning = say(self, _("%s is not needed and is ignored; an assembler writes %X."), name, none);
    else if (subject.aspect == PRISM_ASPECT_BASE && !text)
        meaning = say(self, _("%s holds %X, no register: the constant alone is the address."), name, none);
    else if (subject.aspect == PRISM_ASPECT_BASE)
        meaning = say(self, _("%s holds %X, the number of %s, which is the base of the address."), name, number, text);
    else if (subject.operand > 0 || self->instruction.operation == PRISM_Y86_PUSH)
        meaning = say(self, _("%s holds %X, the number of %s, which is the source."), name, number, text);
    else
        meaning = say(self, _("%s holds %X, the number of %s, which gets the result."), name, number, text);
    const char *label = text && subject.aspect != PRISM_ASPECT_NONE ? text : _("none");
    prism_explanation_add_group(self->explanation, name, 4, subject, label, meaning);
    return meaning;
}

static void explain_registers(Explainer *self)
{
    PrismExplainedField *field = prism_explanation_add_field(self->explanation, PRISM_FIELD_MODRM, "rA:rB", 1);
    PrismAspect b_aspect = has_operand(self, 'M') ? PRISM_ASPECT_BASE : PRISM_ASPECT_OPERAND;
    const char *a = explain_register(self, "rA", self->instruction.a, subject_of(self, "A", PRISM_ASPECT_OPERAND));
    const char *b = explain_register(self, "rB", self->instruction.b, subject_of(self, "BM", b_aspect));
    field->why = say(self, "%s %s", a, b);
}

static const char *constant_name(const Explainer *self)
{
    return has_operand(self, 'T') ? "Dest" : has_operand(self, 'M') ? "D" : "V";
}

static PrismSubject constant_subject(const Explainer *self)
{
    return subject_of(self, "VMT", has_operand(self, 'M') ? PRISM_ASPECT_DISPLACEMENT : PRISM_ASPECT_OPERAND);
}

static void explain_constant(Explainer *self)
{
    unsigned size = prism_y86_word_size(self->dialect);
    int64_t value = self->instruction.constant;
    const char *hex = say(self, "0x%0*" G_GINT64_MODIFIER "X", (int)size * 2, value & UINT64_MAX >> (64 - 8 * size));
    PrismFieldKind kind = has_operand(self, 'T')   ? PRISM_FIELD_REL
                          : has_operand(self, 'M') ? PRISM_FIELD_DISP
                                                   : PRISM_FIELD_IMM;
    PrismExplainedField *field = prism_explanation_add_field(self->explanation, kind, constant_name(self), size);
    if (kind == PRISM_FIELD_REL)
        field->why = say(self,
                         _("The target is %s, stored low byte first. It is the address itself, where x86 would "
                           "store a distance."),
                         hex);
    else if (value < 0)
        field->why = say(self, _("%s is %s in two’s complement, stored low byte first."), self->constant, hex);
    else
        field->why = say(self, _("%s is %s, stored low byte first. A Y86 constant always takes a whole word."),
                         self->constant, hex);
    prism_explanation_add_number(self->explanation, constant_subject(self), self->constant);
}

static void append_linked(Explainer *self, GString *text, const char *part, PrismSubject subject, unsigned field)
{
    prism_explanation_add_link(self->explanation, (PrismTextLink){text->len, strlen(part), subject, (int)field});
    g_string_append(text, part);
}

static void append_operand(Explainer *self, GString *text, GString *form, char letter)
{
    const PrismY86Instruction *instruction = &self->instruction;
    const char letters[] = {letter, '\0'};
    if (letter == 'A' || letter == 'B') {
        append_linked(self, text, register_text(self, letter == 'A' ? instruction->a : instruction->b),
                      subject_of(self, letters, PRISM_ASPECT_OPERAND), 1);
        g_string_append_printf(form, "r%c", letter);
        return;
    }
    bool has_dollar = letter == 'V' && instruction->operation != PRISM_Y86_DUMP;
    append_linked(self, text, say(self, "%s%s", has_dollar && !self->has_label ? "$" : "", self->constant),
                  constant_subject(self), 1 + instruction->has_registers);
    g_string_append(form, letter == 'M' ? "D(rB)" : constant_name(self));
    const char *base = letter == 'M' ? register_text(self, instruction->b) : NULL;
    if (base)
        append_linked(self, text, say(self, "(%s)", base), subject_of(self, letters, PRISM_ASPECT_BASE), 1);
}

static void write_text(Explainer *self)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GString) form = g_string_new(self->instruction.mnemonic);
    append_linked(self, text, self->instruction.mnemonic, mnemonic_subject, 0);
    for (const char *letter = self->instruction.operands; *letter; letter++) {
        const char *separator = letter == self->instruction.operands ? " " : ", ";
        append_operand(self, g_string_append(text, separator), g_string_append(form, separator), *letter);
    }
    self->explanation->text = say(self, "%s", text->str);
    self->explanation->form = say(self, "%s", form->str);
}

static void write_notation(Explainer *self)
{
    const PrismY86Instruction *instruction = &self->instruction;
    PrismExplanation *explanation = self->explanation;
    const char *notation = say(self, "%X%X", instruction->icode, instruction->has_functions ? instruction->ifun : 0);
    prism_explanation_add_term(explanation, notation, _("The first byte: icode, then ifun."));
    if (instruction->has_registers) {
        const char *none = say(self, "%X", prism_y86_no_register(self->dialect));
        const char *term = say(self, "%s:%s", has_operand(self, 'A') ? "rA" : none,
                               strpbrk(instruction->operands, "BM") ? "rB" : none);
        prism_explanation_add_term(explanation, term, _("One byte with two register numbers of four bits each."));
        notation = say(self, "%s %s", notation, term);
    }
    if (instruction->has_constant) {
        prism_explanation_add_term(explanation, constant_name(self), _("A constant of one word, low byte first."));
        notation = say(self, "%s %s", notation, constant_name(self));
    }
    explanation->notation = notation;
}

static void explain_fault(Explainer *self)
{
    PrismExplanation *explanation = self->explanation;
    g_autofree char *problem = prism_y86_describe_fault(&self->instruction, self->dialect);
    g_autoptr(GString) text = g_string_new(".byte");
    explanation->problem = say(self, "%s", problem);
    for (unsigned i = 0; i < explanation->length; i++)
        g_string_append_printf(text, "%s 0x%02x", i ? "," : "", explanation->bytes[i]);
    explanation->text = say(self, "%s", text->str);

    PrismY86Validity validity = self->instruction.validity;
    bool in_first_byte = validity == PRISM_Y86_BAD_ICODE || validity == PRISM_Y86_BAD_IFUN || explanation->length == 1;
    if (!in_first_byte)
        explain_first_byte(self);
    bool in_registers = !in_first_byte && self->instruction.has_registers;
    PrismFieldKind kind = in_first_byte ? PRISM_FIELD_OPCODE : in_registers ? PRISM_FIELD_MODRM : PRISM_FIELD_IMM;
    const char *name = in_first_byte ? "icode:ifun" : in_registers ? "rA:rB" : constant_name(self);
    for (unsigned at = !in_first_byte, size = 1; at < explanation->length;
         at += size, size = explanation->length - at) {
        bool is_culprit = at == (unsigned)!in_first_byte;
        PrismExplainedField *field =
            prism_explanation_add_field(explanation, kind, is_culprit ? name : _("Rest"), size);
        field->state = is_culprit ? PRISM_FIELD_AT_FAULT : PRISM_FIELD_UNREAD;
        field->why = is_culprit ? explanation->problem : _("The processor stops before it uses these bytes.");
        for (unsigned i = 0; i < size; i++)
            prism_explanation_add_group(explanation, "byte", 8, no_subject, "", field->why)->shows_name = false;
    }
}

static const char *write_constant(const Explainer *self)
{
    int64_t value = self->instruction.constant;
    if (has_operand(self, 'T') || (has_operand(self, 'M') && !register_text(self, self->instruction.b)))
        return say(self, "0x%" G_GINT64_MODIFIER "x", self->dialect == PRISM_Y86_ED3 ? value : value & UINT32_MAX);
    return say(self, "%" G_GINT64_FORMAT, value);
}

PrismExplanation *prism_y86_explain(const uint8_t *bytes, size_t length, uint64_t address, PrismY86Dialect dialect)
{
    return prism_y86_explain_with_label(bytes, length, address, dialect, NULL);
}

PrismExplanation *prism_y86_explain_with_label(const uint8_t *bytes, size_t length, uint64_t address,
                                               PrismY86Dialect dialect, const char *label)
{
    Explainer self = {.instruction = prism_y86_decode(bytes, length, dialect), .dialect = dialect, .has_label = label};
    self.explanation = prism_explanation_new(bytes, MIN(length, self.instruction.length), address);
    if (self.instruction.validity != PRISM_Y86_VALID) {
        explain_fault(&self);
        return self.explanation;
    }
    bool is_conditional = self.instruction.has_functions && self.instruction.ifun != 0;
    if (is_conditional && self.instruction.operation == PRISM_Y86_MOVE)
        self.explanation->summary = _("Copy one register to another, if a condition holds");
    else if (is_conditional && self.instruction.operation == PRISM_Y86_JUMP)
        self.explanation->summary = _("Continue at another address, if a condition holds");
    else
        self.explanation->summary = _(operations[self.instruction.operation].summary);
    self.explanation->is_spelled = self.instruction.is_usual;
    self.constant = label ? say(&self, "%s", label) : write_constant(&self);
    explain_first_byte(&self);
    if (self.instruction.has_registers)
        explain_registers(&self);
    if (self.instruction.has_constant)
        explain_constant(&self);
    write_text(&self);
    write_notation(&self);
    return self.explanation;
}
