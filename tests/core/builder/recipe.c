#include "builder/fitting.h"
#include "builder/line.h"
#include "builder/proposals.h"
#include "builder/search.h"
#include "support/support.h"
#include "y86/source.h"

static PrismRecipe *recipe_of(const char *text, unsigned line, PrismMode mode)
{
    g_autoptr(PrismProgram) program = prism_program_assemble(text, -1, &(PrismProgramOptions){mode, .keep_mode = true});
    return prism_recipe_new(program, line);
}

static PrismControl control_named(const PrismRecipe *recipe, const char *name)
{
    for (PrismControl control = {0}; control.operand < PRISM_MAX_OPERANDS; control.operand++) {
        for (control.type = 0; control.type < PRISM_CONTROL_COUNT; control.type++) {
            g_autofree char *its_name = prism_control_name(control);
            if (g_str_equal(name, its_name) && prism_recipe_has_control(recipe, control))
                return control;
        }
    }
    g_error("there is no control %s", name);
}

static const PrismOffer *choice_named(const GArray *choices, const char *text)
{
    for (guint i = 0; i < choices->len; i++)
        if (g_str_equal(g_array_index(choices, PrismOffer, i).text, text))
            return &g_array_index(choices, PrismOffer, i);
    g_error("%s is not offered", text);
}

static void apply(PrismRecipe *recipe, const char *name, const char *text)
{
    PrismControl control = control_named(recipe, name);
    if (control.type == PRISM_CONTROL_MNEMONIC) {
        prism_recipe_choose(recipe, control, prism_mnemonic_find(text, strlen(text)));
    } else if (control.type == PRISM_CONTROL_VALUE || control.type == PRISM_CONTROL_DISPLACEMENT) {
        g_assert_true(prism_recipe_type(recipe, control, text));
    } else {
        g_autoptr(GArray) choices = prism_recipe_choices(recipe, control);
        prism_recipe_choose(recipe, control, choice_named(choices, text)->value);
    }
}

static void test_choices(void)
{
    static const char *const cases[][4] = {
        {"", "mnemonic", "mov", "mov rax, rcx"},
        {"mov rax, 0x12", "mnemonic", "add", "add rax, 0x12"},
        {"sub rax, 2", "mnemonic", "imul", "imul rax, 2"},
        {"push 5", "mnemonic", "ret", "ret"},
        {"a: nop\nb: dec ecx", "mnemonic", "jnz", "jnz b"},
        {"mov al, bl", "mnemonic", "movzx", "movzx rax, bl"},
        {"addps xmm3, [rsi]", "mnemonic", "mulps", "mulps xmm3, [rsi]"},
        {"mov r9d, ecx", "operand2-kind", "Number", "mov r9d, 1"},
        {"add ax, cx", "operand1-kind", "Memory", "add word [rbx], cx"},
        {"mov [rax], ecx", "operand2-kind", "Memory", "mov [rax], [rbx]"},
        {"imul eax, ecx", "operand3-kind", "Number", "imul eax, ecx, 1"},
        {"ret 8", "operand1-kind", "none", "ret"},
        {"add qword [rbx], rax", "operand2-register", "al", "add byte [rbx], al"},
        {"mov rax, r9", "operand1-register", "ecx", "mov ecx, r9d"},
        {"mov rax, rcx", "operand2-register", "ecx", "mov rax, ecx"},
        {"add al, ch", "operand1-register", "dx", "add dx, cx"},
        {"add eax, ecx", "operand1-register", "ah", "add ah, cl"},
        {"shl al, cl", "operand1-register", "eax", "shl eax, cl"},
        {"vaddps xmm0, xmm1, oword [rax]", "operand1-register", "ymm3", "vaddps ymm3, ymm1, yword [rax]"},
        {"vaddps xmm0, xmm1, [rax]{1to4}", "operand1-register", "zmm3", "vaddps zmm3, zmm1, [rax]{1to16}"},
        {"mov eax, SYS_write", "operand1-register", "ebx", "mov ebx, SYS_write"},
        {"inc byte [rsp]", "operand1-index", "r12", "inc byte [rsp+r12]"},
        {"inc byte [rsp+rcx*8+4]", "operand1-index", "none", "inc byte [rsp+4]"},
        {"inc byte [rax+4]", "operand1-displacement", "-0x10", "inc byte [rax-0x10]"},
        {"inc byte [rax+4]", "operand1-displacement", "", "inc byte [rax]"},
        {"inc byte [rax]", "operand1-segment", "gs", "inc byte [gs:rax]"},
        {"inc byte [rax]", "prefix", "lock", "lock inc byte [rax]"},
        {"x: db 0\nlea rax, [x]", "operand2-base", "rip", "lea rax, [rel x]"},
        {"x: db 0\nmov eax, 1", "operand2-value", "x+1", "mov eax, offset x+1"},
        {"add rcx, 4", "form", "ADD r/m64, imm32", "add rcx, strict dword 4"},
        {"{imm8} shl eax, 1", "operand2-value", "3", "shl eax, strict byte 3"},
        {"vaddps zmm1, zmm2, zword [rax]", "operand3-broadcast", "1to16", "vaddps zmm1, zmm2, [rax]{1to16}"},
        {"vaddps zmm1, zmm2, zmm3", "mask", "k3", "vaddps zmm1{k3}, zmm2, zmm3"},
        {"db 0x48, 0x89, 0xe5", "operand1-register", "rbx", "mov rbx, rsp"},
        {"movq $1, %rax", "operand1-register", "ecx", "mov $1, %ecx"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(PrismRecipe) recipe = recipe_of(cases[i][0], strchr(cases[i][0], '\n') != NULL, PRISM_MODE_64);
        apply(recipe, cases[i][1], cases[i][2]);
        g_autofree char *text = prism_recipe_text(recipe);
        g_assert_cmpstr(text, ==, cases[i][3]);
    }
}

static void test_refused_choices_name_their_rule(void)
{
    g_autoptr(PrismRecipe) recipe = recipe_of("mov al, [r8+rcx]", 0, PRISM_MODE_64);
    g_autoptr(GArray) registers = prism_recipe_choices(recipe, control_named(recipe, "operand1-register"));
    g_autoptr(GArray) indexes = prism_recipe_choices(recipe, control_named(recipe, "operand2-index"));
    g_assert_cmpstr(choice_named(registers, "ah")->note, ==, prism_status_message(PRISM_ERROR_HIGH_BYTE_WITH_REX));
    g_assert_false(choice_named(registers, "spl")->is_refused);
    g_assert_true(choice_named(indexes, "rsp")->is_refused);
    g_assert_false(choice_named(indexes, "r12")->is_refused);
}

static void test_only_expressions_are_typed(void)
{
    static const char *const bad[] = {"", "-", "1, 2", "1 ; 2", "1\nret", "[rax]", "rcx", "1/0"};
    g_autoptr(PrismRecipe) recipe = recipe_of("mov eax, 7", 0, PRISM_MODE_64);
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++)
        g_assert_false(prism_recipe_type(recipe, control_named(recipe, "operand2-value"), bad[i]));
    g_autofree char *text = prism_recipe_text(recipe);
    g_assert_cmpstr(text, ==, "mov eax, 7");
}

static void test_other_lines_are_left_alone(void)
{
    static const char *const lines[] = {"dd 1, 2", "section .data", "times 1 nop", "incl %eax; nop", "x equ 3"};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++)
        g_assert_null(recipe_of(lines[i], 0, PRISM_MODE_64));
}

static bool is_offered(const GArray *mnemonics, unsigned mnemonic)
{
    for (guint i = 0; i < mnemonics->len; i++)
        if (g_array_index(mnemonics, uint16_t, i) == mnemonic)
            return true;
    return false;
}

static void assert_reached(const PrismForm *form, PrismMode mode, const char *heading)
{
    g_autoptr(PrismRecipe) recipe = recipe_of(heading, 1, mode);
    apply(recipe, "mnemonic", prism_mnemonics[form->mnemonic].name);
    g_assert_nonnull(prism_recipe_form(recipe));

    PrismControl control = control_named(recipe, "form");
    g_autoptr(GArray) choices = prism_recipe_choices(recipe, control);
    for (guint i = 0; i < choices->len; i++)
        if (g_array_index(choices, PrismOffer, i).value == form - prism_forms)
            prism_recipe_choose(recipe, control, (int)(form - prism_forms));

    /* Through the text, as the window goes. */
    g_autofree char *text = prism_recipe_text(recipe);
    g_autofree char *whole = g_strconcat(heading, text, NULL);
    g_autoptr(PrismRecipe) again = recipe_of(whole, 1, mode);
    if (!again || prism_recipe_form(again) != form)
        g_test_fail_printf("%d-bit %s (%s) is not reached: %s", mode, prism_form_name(form), prism_form_notation(form),
                           whole);
}

static void test_every_form_is_reached(void)
{
    for (PrismMode mode = PRISM_MODE_16; mode <= PRISM_MODE_64; mode *= 2) {
        g_autoptr(GArray) mnemonics = prism_find_mnemonics(NULL, PRISM_FAMILY_ALL, mode, PRISM_LEVEL_NONE);
        for (const PrismForm *form = prism_forms; form < prism_forms + PRISM_FORM_COUNT; form++) {
            if (form->flags & PRISM_FORM_ALIAS || !(form->modes & mode))
                continue;
            g_assert_true(is_offered(mnemonics, form->mnemonic));
            assert_reached(form, mode, "\n");
            if (form->space == PRISM_SPACE_EVEX)
                continue;
            if (form->mnemonic != PRISM_MOVABS) /* which NASM calls mov */
                assert_reached(form, mode, "section .text\n");
            assert_reached(form, mode, "; encoding: masm\n");
        }
    }
}

static PrismRecipe *y86_recipe_of(const char *statement, PrismY86Dialect dialect)
{
    char *text = g_strconcat("top: nop\n", statement, "\nend: halt\n", NULL);
    g_autoptr(GBytes) bytes = g_bytes_new_take(text, strlen(text));
    g_autoptr(PrismProgram) program = prism_y86_assemble(bytes, &(PrismProgramOptions){0}, dialect);
    return prism_recipe_new(program, 1);
}

static void test_y86_choices(void)
{
    static const char *const cases[][4] = {
        {"", "operation", "irmovq", "irmovq $0, %rbx"},
        {"irmovq $0x10,%rsi", "operation", "iaddq", "iaddq $0x10, %rsi"},
        {"irmovq $5, %rsi", "operation", "subq", "subq %rax, %rsi"},
        {"irmovq $5, %rsi", "operand1-value", "end", "irmovq end, %rsi"},
        {"irmovq end, %rsi", "operand1-value", "$-3", "irmovq $-3, %rsi"},
        {"rmmovq %r14, 8( %rsp )", "operation", "mrmovq", "mrmovq 8(%rsp), %r14"},
        {"mrmovq 8(%rsp), %rax", "operand1-register", "none", "mrmovq 8, %rax"},
        {"mrmovq 8(%rsp), %rax", "operand1-value", "", "mrmovq (%rsp), %rax"},
        {"mrmovq (%rsp), %rax", "operand1-register", "none", "mrmovq 0, %rax"},
        {"addq %rcx, %rdx", "operand2-register", "r8", "addq %rcx, %r8"},
        {"pushq %rbp", "operation", "jne", "jne top"},
        {"jne top", "operand1-target", "end", "jne end"},
        {"jne end", "operation", "call", "call end"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(PrismRecipe) recipe = y86_recipe_of(cases[i][0], PRISM_Y86_ED3);
        apply(recipe, cases[i][1], cases[i][2]);
        g_autofree char *text = prism_recipe_text(recipe);
        g_assert_cmpstr(text, ==, cases[i][3]);
    }
    g_autoptr(PrismRecipe) recipe = y86_recipe_of("irmovq $5, %rsi", PRISM_Y86_ED3);
    g_assert_false(prism_recipe_type(recipe, control_named(recipe, "operand1-value"), "1+2"));
    g_assert_null(y86_recipe_of(".quad 5", PRISM_Y86_ED3));
    g_assert_null(y86_recipe_of("pushq %rax and more", PRISM_Y86_ED3));
}

/* In every dialect, each instruction leads to each other one, and the result assembles and reads back. */
static void test_y86_reaches_all(void)
{
    for (PrismY86Dialect dialect = PRISM_Y86_ED1; dialect <= PRISM_Y86_ED3; dialect++) {
        g_autoptr(PrismRecipe) recipe = y86_recipe_of("nop", dialect);
        PrismControl control = control_named(recipe, "operation");
        g_autoptr(GArray) all = prism_recipe_choices(recipe, control);
        g_assert_cmpuint(all->len, >, 20);
        for (guint i = 0; i < 3 * all->len; i++) {
            const PrismOffer *offer =
                &g_array_index(all, PrismOffer, i < all->len ? i : (guint)g_test_rand_int() % all->len);
            prism_recipe_choose(recipe, control, offer->value);
            g_autofree char *text = prism_recipe_text(recipe);
            g_autoptr(PrismRecipe) again = y86_recipe_of(text, dialect);
            g_autofree char *same = prism_recipe_text(again);
            g_assert_true(g_str_has_prefix(text, offer->text));
            g_assert_cmpuint(again->program->problem_count, ==, 0);
            g_assert_cmpstr(same, ==, text);
        }
    }
}

static void test_search(void)
{
    g_autoptr(GArray) everyday = prism_find_mnemonics("", PRISM_FAMILY_EVERYDAY, PRISM_MODE_64, PRISM_LEVEL_NONE);
    g_autoptr(GArray) by_name = prism_find_mnemonics(" ADD", PRISM_FAMILY_EVERYDAY, PRISM_MODE_64, PRISM_LEVEL_NONE);
    g_autoptr(GArray) by_summary =
        prism_find_mnemonics("square root", PRISM_FAMILY_EVERYDAY, PRISM_MODE_64, PRISM_LEVEL_NONE);
    g_autoptr(GArray) not_in_mode = prism_find_mnemonics("pusha", PRISM_FAMILY_ALL, PRISM_MODE_64, PRISM_LEVEL_NONE);
    g_assert_cmpuint(g_array_index(everyday, uint16_t, 0), ==, PRISM_MOV);
    g_assert_cmpuint(g_array_index(everyday, uint16_t, 1), ==, PRISM_ADD);
    g_assert_cmpuint(g_array_index(everyday, uint16_t, 4), ==, PRISM_JMP);
    g_assert_true(is_offered(everyday, PRISM_INT));
    g_assert_false(is_offered(everyday, PRISM_VADDPS));
    g_assert_cmpuint(g_array_index(by_name, uint16_t, 0), ==, PRISM_ADD);
    g_assert_true(is_offered(by_name, PRISM_VADDPS));
    g_assert_true(is_offered(by_summary, PRISM_FSQRT));
    g_assert_cmpuint(not_in_mode->len, ==, 0);
}

static void test_proposals(void)
{
    static const struct {
        const char *program, *typed, *offered, *withheld;
    } cases[] = {
        {"", "mo", "mov", "add"},
        {"", "again: MOVZ", "movzx", "mov"},
        {"", "rep st", "stosb", "st0"},
        {"", "aa", NULL, "aaa"},
        {"bits 32\n", "aa", "aaa", NULL},
        {"", "add r", "r9", "ret"},
        {"bits 32\n", "mov eax, [e", "ebx", "rax"},
        {"bits 32\n", "inc r", NULL, "rax"},
        {"done: ret\n", "jmp d", "done", "dec"},
        {"nopl (%rax)\n", "incq %r", "rax", NULL},
        {"nopl (%rax)\n", "incq r", NULL, "rax"},
        {"%macro putc 1\n%endmacro\n%define putty 1\n", " pu", "putc", "putty"},
        {"%macro putc 1\n%endmacro\n%define putty 1\n", "int pu", "putty", "putc"},
        {"%macro m 0\n%%a: nop\n%endmacro\nm\n", "jmp .", NULL, "..@1.a"},
        {"", "  %ma", "%macro", "maxss"},
        {".text\nnopl (%rax)\n", ".ma", ".macro", NULL},
        {".model small\n", "inv", "invoke", NULL},
        {"", "inv", "invd", "invoke"},
        {"", "nop ; mo", NULL, "mov"},
        {"", "db 'ra", NULL, "rax"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(PrismProgram) program = prism_program_assemble(cases[i].program, -1, NULL);
        g_autoptr(GArray) found = prism_proposals_find(program, program->line_count - 1, cases[i].typed);
        gboolean is_offered = cases[i].offered == NULL;
        for (guint j = 0; j < found->len; j++) {
            const PrismProposal *proposal = &g_array_index(found, PrismProposal, j);
            is_offered |= g_strcmp0(proposal->word, cases[i].offered) == 0;
            g_assert_cmpstr(proposal->word, !=, cases[i].withheld);
            g_assert_cmpstr(proposal->summary, !=, "");
        }
        if (!is_offered)
            g_error("“%s” does not offer %s", cases[i].typed, cases[i].offered);
    }
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/recipe/choices", test_choices);
    g_test_add_func("/recipe/refused-choices", test_refused_choices_name_their_rule);
    g_test_add_func("/recipe/typing", test_only_expressions_are_typed);
    g_test_add_func("/recipe/other-lines", test_other_lines_are_left_alone);
    g_test_add_func("/recipe/every-form", test_every_form_is_reached);
    g_test_add_func("/recipe/y86-choices", test_y86_choices);
    g_test_add_func("/recipe/y86-reaches-all", test_y86_reaches_all);
    g_test_add_func("/recipe/search", test_search);
    g_test_add_func("/builder/proposals", test_proposals);
    return g_test_run();
}
