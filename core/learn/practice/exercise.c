#include "learn/practice/exercise.h"

#include "codec/encode.h"
#include "explain/explain.h"
#include "learn/practice/patterns.h"
#include "learn/practice/y86.h"
#include "text/parser.h"
#include "y86/instruction.h"
#include "y86/y86.h"

#include <glib/gi18n-lib.h>

static const struct {
    const char *id;
    const char *title;
} topics[PRISM_TOPIC_COUNT] = {
    [PRISM_TOPIC_MIXED] = {"mixed", N_("A Bit of Everything")},
    [PRISM_TOPIC_REGISTERS] = {"registers", N_("Registers")},
    [PRISM_TOPIC_IMMEDIATES] = {"immediates", N_("Immediates")},
    [PRISM_TOPIC_MEMORY] = {"memory", N_("Memory Operands")},
    [PRISM_TOPIC_SIB] = {"sib", N_("Index and Scale")},
    [PRISM_TOPIC_PREFIXES] = {"prefixes", N_("Prefixes")},
    [PRISM_TOPIC_BRANCHES] = {"branches", N_("Jumps and Calls")},
    [PRISM_TOPIC_16_BIT] = {"16-bit", N_("16-bit Mode")},
    [PRISM_TOPIC_VECTORS] = {"vectors", N_("SSE and AVX")},
    [PRISM_TOPIC_APX] = {"apx", N_("APX")},
    [PRISM_TOPIC_Y86] = {"y86", N_("Y86")},
};

const char *const prism_exercise_kind_names[] = {"any", "encode", "decode", "fill", NULL};

const char *prism_topic_id(PrismTopic topic)
{
    return topics[topic].id;
}

const char *prism_topic_title(PrismTopic topic)
{
    return _(topics[topic].title);
}

static PracticeDice dice_for(const PrismPracticeOptions *options, unsigned number)
{
    PracticeDice dice = {options->seed};
    practice_roll(&dice, 1);
    dice.state ^= (dice.state >> 29) + number * 0x9e3779b97f4a7c15U;
    practice_roll(&dice, 1);
    dice.state ^= dice.state >> 31;
    return dice;
}

/* If a register served twice, a student could put it in the wrong field and still be right. */
static bool registers_differ(const PrismInstruction *instruction)
{
    uint64_t seen = 0;
    for (unsigned i = 0; i < 2U * instruction->operand_count; i++) {
        const PrismOperand *operand = &instruction->operands[i / 2];
        const PrismRegisterInfo *info = &prism_registers[i % 2 ? operand->index : operand->reg];
        if (info->group != PRISM_CLASS_GENERAL && info->group != PRISM_CLASS_VECTOR)
            continue;
        uint64_t bit = 1ULL << (info->number + (info->group == PRISM_CLASS_VECTOR ? 32 : 0));
        if (seen & bit)
            return false;
        seen |= bit;
    }
    return true;
}

static int y86_dialect_of(const PrismPracticeOptions *options)
{
    return options->y86_dialect ? options->y86_dialect : PRISM_Y86_ED3;
}

/* The patterns are for the third edition. What an older one lacks gives way to the next pattern. */
static PrismExplanation *draw_y86(PracticeDice *dice, const PrismPracticeOptions *options, unsigned turn)
{
    int dialect = y86_dialect_of(options);
    for (;;) {
        g_autofree char *drawn = practice_draw(dice, PRISM_TOPIC_Y86, CLAMP(options->level, 1, PRISM_MAX_LEVEL), turn);
        g_autoptr(GString) text = g_string_new(drawn);
        if (prism_y86_word_size(dialect) == 4) {
            g_string_replace(text, "%r", "%e", 0);
            g_string_replace(text, "q ", "l ", 1);
        }
        g_autoptr(PrismExplanation) solution = practice_read_y86(text->str, dialect, NULL);
        if (!solution) {
            turn++;
            continue;
        }
        PrismY86Instruction instruction = prism_y86_decode(solution->bytes, solution->length, dialect);
        if (!instruction.has_registers || instruction.a != instruction.b)
            return g_steal_pointer(&solution);
    }
}

static PrismExplanation *draw_solution(PracticeDice *dice, PrismTopic topic, const PrismPracticeOptions *options,
                                       unsigned turn)
{
    PrismInstruction instruction;
    PrismEncoding encoding;
    PrismExplainOptions how = {topic == PRISM_TOPIC_16_BIT ? PRISM_MODE_16 : PRISM_MODE_64, options->syntax,
                               .written = &instruction};
    for (;;) {
        g_autofree char *text = practice_draw(dice, topic, CLAMP(options->level, 1, PRISM_MAX_LEVEL), turn);
        if (!prism_parse_text(text, PRISM_SYNTAX_NASM, how.mode, 0, &instruction, NULL, NULL) ||
            prism_encode(&instruction, how.mode, 0, &encoding) != PRISM_OK)
            g_error("The pattern for “%s” is faulty", text);
        if (registers_differ(&instruction))
            return prism_explain(encoding.bytes, encoding.length, &how);
    }
}

/* The field that the topic is about, if there is one; otherwise any that the student can work out. */
static int pick_field(const PrismExplanation *solution, PrismTopic topic, PracticeDice *dice)
{
#define KIND(name) (1U << PRISM_FIELD_##name)
    static const unsigned subjects[PRISM_TOPIC_COUNT] = {
        [PRISM_TOPIC_REGISTERS] = KIND(REX) | KIND(MODRM),
        [PRISM_TOPIC_IMMEDIATES] = KIND(IMM),
        [PRISM_TOPIC_MEMORY] = KIND(MODRM) | KIND(DISP),
        [PRISM_TOPIC_SIB] = KIND(SIB),
        [PRISM_TOPIC_PREFIXES] = KIND(PREFIX) | KIND(REX),
        [PRISM_TOPIC_BRANCHES] = KIND(REL) | KIND(MODRM),
        [PRISM_TOPIC_16_BIT] = KIND(PREFIX) | KIND(MODRM) | KIND(IMM),
        [PRISM_TOPIC_VECTORS] = KIND(VEX) | KIND(EVEX) | KIND(MODRM) | KIND(DISP),
        [PRISM_TOPIC_APX] = KIND(REX2) | KIND(EVEX),
    };
    const unsigned choices[] = {subjects[topic], ~KIND(OPCODE), KIND(OPCODE)};
#undef KIND
    for (size_t i = 0; i < G_N_ELEMENTS(choices); i++) {
        int fields[G_N_ELEMENTS(solution->fields)];
        unsigned count = 0;
        for (unsigned f = 0; f < solution->field_count; f++) {
            if (choices[i] >> solution->fields[f].kind & 1 && solution->fields[f].state == PRISM_FIELD_IN_USE)
                fields[count++] = (int)f;
        }
        if (count > 0)
            return fields[practice_roll(dice, count)];
    }
    return 0;
}

static void ask_for_field(PrismExercise *exercise)
{
    const PrismExplanation *solution = exercise->solution;
    const PrismExplainedField *field = &solution->fields[exercise->hidden_field];
    exercise->answer = prism_hex(solution->bytes + field->offset, field->size, TRUE);
    exercise->question = prism_hex(solution->bytes, solution->length, TRUE);
    for (unsigned i = field->offset; i < field->offset + field->size; i++)
        exercise->question[3 * i] = exercise->question[3 * i + 1] = '?';
}

static char *word_prompt(const PrismExercise *exercise)
{
    const PrismExplanation *solution = exercise->solution;
    const char *y86 = exercise->y86_dialect ? prism_y86_dialect_title(exercise->y86_dialect) : NULL;
    if (exercise->kind == PRISM_EXERCISE_ENCODE)
        return y86 ? g_strdup_printf(_("Encode this instruction (%s)."), y86)
                   : g_strdup_printf(_("Encode this instruction for %u-bit mode."), solution->mode);
    if (exercise->kind == PRISM_EXERCISE_DECODE)
        return y86 ? g_strdup_printf(_("Which instruction are these bytes (%s)?"), y86)
                   : g_strdup_printf(_("Which instruction are these bytes in %u-bit mode?"), solution->mode);
    const char *name = solution->fields[exercise->hidden_field].name;
    return y86 ? g_strdup_printf(_("Fill in the missing field, %s (%s)."), name, y86)
               : g_strdup_printf(_("Fill in the missing field, %s, for %u-bit mode."), name, solution->mode);
}

static PrismExercise *ask(PrismExplanation *solution, const PrismPracticeOptions *options, PrismExerciseKind kind,
                          int field)
{
    PrismExercise *exercise = g_new0(PrismExercise, 1);
    exercise->kind = kind;
    exercise->solution = prism_explanation_ref(solution);
    exercise->hidden_field = kind == PRISM_EXERCISE_FILL ? field : -1;
    exercise->y86_dialect = solution->is_x86 ? 0 : y86_dialect_of(options);
    exercise->prompt = word_prompt(exercise);
    exercise->hint = g_strdup_printf("%s  ·  %s", solution->form, solution->notation);
    if (kind == PRISM_EXERCISE_ENCODE) {
        exercise->question = g_strdup(solution->text);
        exercise->answer = prism_hex(solution->bytes, solution->length, TRUE);
    } else if (kind == PRISM_EXERCISE_DECODE) {
        exercise->question = prism_hex(solution->bytes, solution->length, TRUE);
        exercise->answer = g_strdup(solution->text);
    } else {
        ask_for_field(exercise);
    }
    return exercise;
}

static PrismExerciseKind kind_for(const PrismPracticeOptions *options, unsigned number)
{
    static const PrismExerciseKind in_turn[] = {PRISM_EXERCISE_FILL, PRISM_EXERCISE_ENCODE, PRISM_EXERCISE_DECODE};
    return options->kind ? options->kind : in_turn[number % G_N_ELEMENTS(in_turn)];
}

PrismExercise *prism_exercise_new(const PrismPracticeOptions *options, unsigned number)
{
    PracticeDice dice = dice_for(options, number);
    PrismTopic topic = options->topic;
    unsigned turn = number + options->seed;
    if (topic == PRISM_TOPIC_MIXED) {
        /* Another mode and vectors wait for the top level. */
        unsigned last = options->level < PRISM_MAX_LEVEL ? PRISM_TOPIC_BRANCHES : PRISM_TOPIC_VECTORS;
        topic = PRISM_TOPIC_REGISTERS + (number + number / last) % last;
        turn = practice_roll(&dice, G_MAXINT);
    }
    g_autoptr(PrismExplanation) solution =
        topic == PRISM_TOPIC_Y86 ? draw_y86(&dice, options, turn) : draw_solution(&dice, topic, options, turn);
    return ask(solution, options, kind_for(options, number), pick_field(solution, topic, &dice));
}

PrismExercise *prism_exercise_new_for(PrismExplanation *solution, const PrismPracticeOptions *options, unsigned number,
                                      int field)
{
    g_return_val_if_fail(!solution->problem, NULL);
    /* A student sees no other line, so labels give way to numbers, and the instruction stands at address 0. */
    PrismExplainOptions how = {solution->mode, solution->syntax, .written = &solution->instruction};
    g_autoptr(PrismExplanation) alone =
        solution->is_x86 ? prism_explain(solution->bytes, solution->length, &how)
                         : prism_y86_explain(solution->bytes, solution->length, 0, y86_dialect_of(options));
    PracticeDice dice = dice_for(options, number);
    return ask(alone, options, kind_for(options, number),
               field >= 0 ? field : pick_field(alone, PRISM_TOPIC_MIXED, &dice));
}

void prism_exercise_free(PrismExercise *exercise)
{
    prism_explanation_unref(exercise->solution);
    g_free(exercise->prompt);
    g_free(exercise->question);
    g_free(exercise->hint);
    g_free(exercise->answer);
    g_free(exercise);
}
