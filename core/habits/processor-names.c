/* What each assembler calls the processors and their extensions. */
#include "habits/processor.h"

#include <glib.h>

typedef struct {
    const char *names;
    PrismLevel level;
    const char *features; /* that it has beyond its level */
} ProcessorModel;

static bool lists(const char *words, const char *word)
{
    size_t length = strlen(word);
    for (const char *at = words; length && (at = strstr(at, word)); at++) {
        if ((at == words || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
            return true;
    }
    return false;
}

static void set_feature(PrismProcessor *processor, PrismFeature feature, bool is_present)
{
    uint64_t bit = UINT64_C(1) << feature % 64;
    (is_present ? &processor->added : &processor->removed)->words[feature / 64] |= bit;
    (is_present ? &processor->removed : &processor->added)->words[feature / 64] &= ~bit;
}

static void set_features(PrismProcessor *processor, const char *names, bool is_present)
{
    for (PrismFeature feature = 1; feature < PRISM_FEATURE_COUNT; feature++) {
        if (lists(names, prism_features[feature].name))
            set_feature(processor, feature, is_present);
    }
}

/* Each model has the features of those before it too. */
static bool choose_model(PrismProcessor *processor, const ProcessorModel *models, size_t count, const char *word)
{
    PrismProcessor chosen = {0};
    for (const ProcessorModel *model = models; model < models + count; model++) {
        chosen.level = model->level;
        set_features(&chosen, model->features ? model->features : "", true);
        if (lists(model->names, word)) {
            *processor = chosen;
            return true;
        }
    }
    return false;
}

bool prism_processor_name_nasm(PrismProcessor *processor, const char *word)
{
    static const ProcessorModel models[] = {
        {"8086", PRISM_LEVEL_8086},
        {"186", PRISM_LEVEL_186},
        {"286", PRISM_LEVEL_286},
        {"386", PRISM_LEVEL_386},
        {"486", PRISM_LEVEL_486},
        {"586 pentium pentiummmx", PRISM_LEVEL_PENTIUM, "MMX 3DNOW 3DNOWEXT PREFETCHW"},
        {"686 p6 ppro pentiumpro p2 pentiumii", PRISM_LEVEL_PENTIUM_2, "SYSCALL"},
        {"p3 katmai", PRISM_LEVEL_PENTIUM_3},
        {"p4 willamette", PRISM_LEVEL_PENTIUM_4},
        {"prescott", PRISM_LEVEL_PENTIUM_4, "SSE3 MONITOR"},
        {"x64 x86-64", PRISM_LEVEL_X86_64, "CMPXCHG16B RDTSCP SSSE3 SSE4A SVM SKINIT VMX SMX LZCNT"},
        {"nehalem", PRISM_LEVEL_V2, "MOVBE XSAVE"},
        {"westmere", PRISM_LEVEL_V2, "AES PCLMULQDQ"},
        {"sandybridge", PRISM_LEVEL_V2, "AVX"},
        {"ivybridge ia64 ia-64 itanium itanic merced default any all", PRISM_LEVEL_NONE},
    };
    /* These choose between VEX and EVEX for a few recent instructions. */
    if (lists("vex evex latevex", word + (g_str_has_prefix(word, "no") ? strlen("no") : 0)))
        return true;
    bool is_known = choose_model(processor, models, G_N_ELEMENTS(models), word);
    processor->goes_by_form = true;
    return is_known;
}

static bool is_simd(PrismFeature feature)
{
    const char *name = prism_features[feature].name;
    return strstr(name, "MMX") || strstr(name, "SSE") || strstr(name, "AVX") || strstr(name, "3DNOW");
}

/* The 686 is the last that MASM has a word for, so it stands for all that follow. SIMD is asked for separately. */
bool prism_processor_name_masm(PrismProcessor *processor, const char *word)
{
    static const ProcessorModel models[] = {
        {".8086 p8086", PRISM_LEVEL_8086},          {".186 p186", PRISM_LEVEL_186},
        {".286 .286c .286p p286", PRISM_LEVEL_286}, {".386 .386c .386p p386", PRISM_LEVEL_386},
        {".486 .486p p486", PRISM_LEVEL_486},       {".586 .586p", PRISM_LEVEL_PENTIUM},
        {".686 .686p", PRISM_LEVEL_PENTIUM_PRO},    {".x64", PRISM_LEVEL_NONE},
    };
    static const char *const coprocessors[] = {[PRISM_LEVEL_8086] = ".8087", [PRISM_LEVEL_286] = ".287", ".387"};
    for (unsigned level = 0; level < G_N_ELEMENTS(coprocessors); level++) {
        if (g_strcmp0(coprocessors[level], word) == 0) {
            processor->x87_level = level;
            return true;
        }
    }
    if (lists(".mmx .k3d", word)) {
        set_features(processor, word[1] == 'k' ? "MMX 3DNOW 3DNOWEXT" : "MMX", true);
        return true;
    }

    PrismFeatureSet asked = processor->added;
    bool is_xmm = g_str_equal(word, ".xmm");
    if (!is_xmm && !choose_model(processor, models, G_N_ELEMENTS(models), word))
        return false;
    for (PrismFeature each = 1; each < PRISM_FEATURE_COUNT; each++) {
        if (is_simd(each) ? is_xmm || prism_feature_set_has(&asked, each) : processor->level == PRISM_LEVEL_PENTIUM_PRO)
            set_feature(processor, each, true);
    }
    return true;
}

/* Each of these builds on those before it. */
static const PrismFeature vector_generations[] = {
    PRISM_FEATURE_SSE,    PRISM_FEATURE_SSE2, PRISM_FEATURE_SSE3, PRISM_FEATURE_SSSE3,   PRISM_FEATURE_SSE4_1,
    PRISM_FEATURE_SSE4_2, PRISM_FEATURE_AVX,  PRISM_FEATURE_AVX2, PRISM_FEATURE_AVX512F,
};

/* The last generation that the feature is or needs, or -1. */
static int generation_of(PrismFeature feature)
{
    const char *name = prism_features[feature].name;
    PrismFeature base = g_str_has_prefix(name, "AVX512")                   ? PRISM_FEATURE_AVX512F
                        : g_str_has_prefix(name, "AVX_")                   ? PRISM_FEATURE_AVX2
                        : lists("FMA F16C FMA4 XOP VAES VPCLMULQDQ", name) ? PRISM_FEATURE_AVX
                        : lists("SSE4A", name)                             ? PRISM_FEATURE_SSE3
                        : lists("AES PCLMULQDQ SHA GFNI KL AESKLE", name)  ? PRISM_FEATURE_SSE2
                                                                           : feature;
    int generation = G_N_ELEMENTS(vector_generations) - 1;
    while (generation >= 0 && vector_generations[generation] != base)
        generation--;
    return generation;
}

static void add_extension(PrismProcessor *processor, PrismFeature feature)
{
    set_feature(processor, feature, true);
    for (int generation = generation_of(feature); generation >= 0; generation--)
        set_feature(processor, vector_generations[generation], true);
}

static void remove_extension(PrismProcessor *processor, PrismFeature feature)
{
    set_feature(processor, feature, false);
    int generation = generation_of(feature);
    for (PrismFeature other = 1; generation >= 0 && other < PRISM_FEATURE_COUNT; other++) {
        /* AVX outlives the SSE that it grew from. */
        bool is_kin = (generation_of(other) >= generation_of(PRISM_FEATURE_AVX)) ==
                      (generation >= generation_of(PRISM_FEATURE_AVX));
        if (vector_generations[generation] == feature && generation_of(other) >= generation && is_kin)
            set_feature(processor, other, false);
    }
}

/* Returns false if we know no feature by that name. */
static bool name_extension(PrismProcessor *processor, const char *word, bool is_wanted)
{
    /* Where GNU's word is not CPUID's, or stands for more. */
    static const char *const others[][2] = {
        {"87 8087 287 387 687", "FPU"},
        {"sse4.2 sse4", "SSE4_2 POPCNT"},
        {"sse", "SSE MMX"},
        {"bmi", "BMI1"},
        {"rdrnd", "RDRAND"},
        {"pclmul", "PCLMULQDQ"},
        {"cx16", "CMPXCHG16B"},
        {"abm", "LZCNT POPCNT"},
        {"3dnow", "3DNOW MMX PREFETCHW"},
    };
    g_autofree char *own = g_strdelimit(g_ascii_strup(word, -1), ".", '_');
    const char *names = own;
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        if (lists(others[i][0], word) && (is_wanted || !strchr(others[i][1], ' ')))
            names = others[i][1];
    }
    bool is_known = false;
    for (PrismFeature feature = 1; feature < PRISM_FEATURE_COUNT; feature++) {
        if (!lists(names, prism_features[feature].name))
            continue;
        (is_wanted ? add_extension : remove_extension)(processor, feature);
        is_known = true;
    }
    return is_known;
}

bool prism_processor_name_gnu(PrismProcessor *processor, const char *word)
{
    static const ProcessorModel models[] = {
        {"i8086", PRISM_LEVEL_8086},
        {"i186", PRISM_LEVEL_186},
        {"i286", PRISM_LEVEL_286},
        {"i386", PRISM_LEVEL_386},
        {"i486", PRISM_LEVEL_486},
        {"i586 pentium", PRISM_LEVEL_PENTIUM},
        {"i686 pentiumpro", PRISM_LEVEL_PENTIUM_PRO, "SEP FXSR"},
        {"pentiumii", PRISM_LEVEL_PENTIUM_2},
        {"pentiumiii", PRISM_LEVEL_PENTIUM_3},
        {"pentium4", PRISM_LEVEL_PENTIUM_4},
        {"prescott core yonah", PRISM_LEVEL_PENTIUM_4, "SSE3 MONITOR"},
        {"nocona", PRISM_LEVEL_X86_64, "CMPXCHG16B"},
        {"core2 merom", PRISM_LEVEL_X86_64, "SSSE3"},
        {"corei7", PRISM_LEVEL_V2, "RDTSCP"},
        {"default generic32 generic64 iamcu k6 k6_2 athlon opteron k8 amdfam10 bdver1 bdver2 bdver3 bdver4 znver1 "
         "znver2 znver3 znver4 znver5 btver1 btver2",
         PRISM_LEVEL_NONE},
    };
    if (lists("jumps nojumps", word)) {
        processor->keeps_jumps = *word == 'n';
        return true;
    }
    if (*word != '.')
        return choose_model(processor, models, G_N_ELEMENTS(models), word);
    bool is_removal = g_str_has_prefix(word, ".no") && !g_str_equal(word, ".nop");
    if (lists(".287 .387 .687", word))
        processor->x87_level = word[1] == '2'   ? PRISM_LEVEL_286
                               : word[1] == '3' ? PRISM_LEVEL_386
                                                : PRISM_LEVEL_PENTIUM_PRO;
    /* Rather than refuse what an extension that we do not know may bring, set no limit. */
    if (!name_extension(processor, word + strlen(is_removal ? ".no" : "."), !is_removal) && !is_removal)
        processor->level = PRISM_LEVEL_NONE;
    return true;
}
