/* A template must fit every instruction of its form, and leave open only what those differ in. */
#include "codec/encode.h"
#include "codec/sample.h"
#include "explain/explain.h"
#include "stencil/of-form.h"
#include "stencil/stencil.h"
#include "support/support.h"

#define TRIES 40

static const PrismExplainedField *counterpart(const PrismExplanation *real, const PrismExplainedField *field)
{
    for (const PrismExplainedField *own = real->fields; own < real->fields + real->field_count; own++) {
        if (own->kind == field->kind && own->group_count == field->group_count)
            return own;
    }
    return NULL;
}

static unsigned bits_at(const uint8_t *bytes, const PrismBitGroup *group, unsigned first_bit)
{
    return bytes[first_bit / 8] >> (8 - first_bit % 8 - group->width) & ((1U << group->width) - 1);
}

/* `start` is where the field stands in `bytes`. Bit n of `varied` is set if group n differs from the stencil's. */
static void check_field(const PrismExplanation *stencil, const PrismExplainedField *field, const uint8_t *bytes,
                        unsigned start, uint64_t *varied)
{
    for (const PrismBitGroup *group = field->groups; group < field->groups + field->group_count; group++) {
        bool differs = bits_at(bytes, group, group->first_bit + 8 * (start - field->offset)) != group->value;
        if (differs && !group->is_open)
            g_error("%s (%s): %s.%s is not fixed", stencil->text, stencil->notation, field->name, group->name);
        *varied |= (uint64_t)differs << (group - stencil->groups);
    }
}

static void check_encoding(const PrismExplanation *stencil, const PrismEncoding *encoding, uint64_t *varied)
{
    PrismField fields[PRISM_MAX_LENGTH];
    unsigned count = prism_encoding_fields(encoding, fields), at = 0;
    /* A template shows REX, and says nothing of REX2, which takes the escape byte too. */
    if (encoding->extension_size == 2 && encoding->form->space == PRISM_SPACE_LEGACY &&
        !(encoding->form->flags & PRISM_FORM_NEEDS_REX2))
        return;
    for (const PrismField *field = fields; field < fields + count; field++) {
        while (at < stencil->field_count && stencil->fields[at].kind != field->kind)
            at++;
        if (at == stencil->field_count)
            g_error("%s (%s) lacks a %s", stencil->text, stencil->notation, prism_field_kind_name(field->kind));
        check_field(stencil, &stencil->fields[at++], encoding->bytes, field->offset, varied);
    }
}

static void vary(PrismInstruction *instruction, const PrismForm *form, PrismMode mode, GRand *random)
{
    int most = form->space == PRISM_SPACE_EVEX || form->flags & PRISM_FORM_NEEDS_REX2 ? 32 : 16;
    for (unsigned at = 0; at < form->operand_count; at++) {
        PrismOperand *operand = &instruction->operands[at];
        const PrismSlot *slot = &form->slots[at];
        unsigned number = g_rand_int_range(random, 0, mode == PRISM_MODE_64 ? most : 8);
        if (operand->kind == PRISM_OPERAND_REGISTER && slot->role != PRISM_ROLE_FIXED) {
            for (unsigned reg = slot->reg;
                 reg < PRISM_REGISTER_LIMIT && prism_registers[reg].group == prism_registers[slot->reg].group &&
                 prism_registers[reg].size == prism_registers[slot->reg].size;
                 reg++)
                operand->reg = prism_registers[reg].number <= number ? reg : operand->reg;
        } else if (slot->role == PRISM_ROLE_RM && !(slot->flags & PRISM_SLOT_ONLY_RIP)) {
            unsigned size = prism_registers[operand->reg].size,
                     index = g_rand_int_range(random, 0, mode == PRISM_MODE_64 ? most : 8);
            operand->reg = prism_general_register(size, number);
            operand->index = form->vector_index ? form->vector_index + index : prism_general_register(size, index);
            operand->scale = 1 << g_rand_int_range(random, 0, 4);
            operand->value = g_rand_boolean(random) ? 0 : 0x12345;
        }
    }
    if (form->flags & (PRISM_FORM_MASK | PRISM_FORM_NEEDS_MASK))
        instruction->mask = PRISM_K1 + g_rand_int_range(random, 0, 7);
    instruction->zeroing = form->flags & PRISM_FORM_ZEROING && g_rand_boolean(random);
    instruction->hints.flags |= form->space == PRISM_SPACE_VEX ? PRISM_HINT_VEX3 : 0;
}

static void test_forms(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    unsigned open = 0, seen = 0;
    for (const PrismForm *form = prism_forms; form < prism_forms + PRISM_FORM_COUNT; form++) {
        PrismMode mode = form->modes & PRISM_MODE_64   ? PRISM_MODE_64
                         : form->modes & PRISM_MODE_32 ? PRISM_MODE_32
                                                       : PRISM_MODE_16;
        g_autoptr(PrismExplanation) stencil = prism_stencil_of_form(form, PRISM_MODE_64);
        PrismInstruction samples[2];
        PrismEncoding encoding;
        for (unsigned kind = 0; kind < 2; kind++)
            g_assert_true(prism_sample_form(form, mode, kind, &samples[kind], &encoding));
        uint64_t varied = 0;
        for (unsigned i = 0; i < TRIES; i++) {
            PrismInstruction instruction = samples[i % 2];
            vary(&instruction, form, mode, random);
            if (prism_encode_as(&instruction, form, mode, 0, &encoding) == PRISM_OK)
                check_encoding(stencil, &encoding, &varied);
        }
        for (unsigned i = 0; i < stencil->group_count; i++) {
            const PrismBitGroup *group = &stencil->groups[i];
            bool is_tried = strchr("RXBVrvia", *group->name) != NULL;
            open += group->is_open && is_tried;
            seen += group->is_open && is_tried && varied >> i & 1;
        }
    }
    g_test_message("%u of %u open groups varied", seen, open);
    g_assert_cmpuint(seen, >, open - open / 1000);
}

/* A blank has the groups that the explanation finds in GNU as's bytes. */
static void test_blanks(void)
{
    static const struct {
        const char *name;
        unsigned which;
        const char *hex;
    } cases[] = {
        {"rex", 0, "4f 01 54 4c f0"},        {"modrm", 0, "4f 01 54 4c f0"}, {"SIB", 0, "4f 01 54 4c f0"},
        {"rex2", 0, "d5 10 01 c1"},          {"vex", 0, "c5 6c 58 cb"},      {"vex", 1, "c4 61 6c 58 cb"},
        {" evex\n", 0, "62 71 6c 28 58 cb"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GPtrArray) stencils = prism_stencils_named(cases[i].name, PRISM_MODE_64);
        g_autoptr(GByteArray) bytes = support_bytes(cases[i].hex);
        g_autoptr(PrismExplanation) real =
            prism_explain(bytes->data, bytes->len, &(PrismExplainOptions){PRISM_MODE_64});
        const PrismExplanation *blank = stencils->pdata[cases[i].which];
        const PrismExplainedField *field = counterpart(real, blank->fields);
        g_assert_nonnull(field);
        for (unsigned j = 0; j < field->group_count; j++) {
            g_assert_cmpstr(blank->groups[j].name, ==, field->groups[j].name);
            g_assert_cmpuint(blank->groups[j].width, ==, field->groups[j].width);
            g_assert_cmpint(blank->groups[j].is_inverted, ==, field->groups[j].is_inverted);
            g_assert_true(blank->groups[j].is_open || blank->groups[j].value == field->groups[j].value);
        }
    }
}

/* The boxes are as Intel's manual has these forms. */
static void test_names(void)
{
    static const char *const cases[][2] = {
        {"ADD r/m64, imm32", "4_ 81 /0 __ 0, 1 or 4 bytes 4 bytes"},
        {"push  R64", "4_ 50+r"},
        {"imul r16,r/m16,imm8", "66 4_ 6B /r __ 0, 1 or 4 bytes 1 byte"},
        {"jz rel8", "74 1 byte"},
        {"JMP m16:32", "4_ FF /5 __ 0, 1 or 4 bytes"},
        {"AAA", "37"},
        {"enter imm16, imm8", "C8 2 bytes 1 byte"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GPtrArray) stencils = prism_stencils_named(cases[i][0], PRISM_MODE_64);
        g_assert_cmpuint(stencils->len, ==, 1);
        const PrismExplanation *stencil = stencils->pdata[0];
        g_autoptr(GString) boxes = g_string_new(NULL);
        for (unsigned j = 0; j < stencil->length; j++) {
            g_autofree char *digits = prism_hex(stencil->bytes + j, 1, TRUE);
            g_string_append_printf(boxes, j ? " %s" : "%s", stencil->stand_ins[j] ? stencil->stand_ins[j] : digits);
        }
        g_assert_cmpstr(boxes->str, ==, cases[i][1]);
    }
    for (unsigned i = 0; i < PRISM_FORM_COUNT; i += 19) {
        const PrismForm *form = &prism_forms[i];
        g_autoptr(GPtrArray) stencils = prism_stencils_named(prism_form_name(form), PRISM_MODE_64);
        if (stencils->len != 1)
            g_error("%s is not found", prism_form_name(form));
    }
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_func("/stencil/forms", test_forms);
    g_test_add_func("/stencil/blanks", test_blanks);
    g_test_add_func("/stencil/names", test_names);
    return g_test_run();
}
