#include "assemble/assemble.h"

#include "assemble/reader/reader.h"
#include "source/links.h"
#include "source/switches.h"

/* The line that the survey went by. One of an included file may never be read, so it is added for the purpose. */
static unsigned sign_line(PrismAssembly *assembly, const PrismSurvey *survey)
{
    PrismLines *lines = assembly->lines;
    if (survey->sign.file == 0)
        return survey->sign.number;
    unsigned line = prism_lines_add(lines, &survey->sign);
    lines->all[line].kind = PRISM_LINE_DIRECTIVE;
    lines->all[line].position = survey->sign.caller == PRISM_NO_LINE ? 0 : lines->all[survey->sign.caller].position;
    return line;
}

/* A lone `push eax` is more likely a slip than a 32-bit program. */
static void offer_64_bits(const PrismAssembly *assembly, PrismProblem *note)
{
    PrismLexer lexer;
    prism_lines_start_statement(assembly->lines, note->line, &lexer);
    const char *start = prism_lexer_text(&lexer);
    if (!prism_lexer_take_word(&lexer, "push") && !prism_lexer_take_word(&lexer, "pop"))
        return;
    const PrismRegisterInfo *narrow =
        &prism_registers[prism_register_find(prism_lexer_text(&lexer), lexer.token.span.length)];
    if (narrow->group != PRISM_CLASS_GENERAL)
        return;
    note->fix = g_strdup_printf("%.*s%s", (int)(prism_lexer_text(&lexer) - start), start,
                                prism_registers[prism_general_register(8, narrow->number)].name);
    note->fix_label = g_strdup_printf(_("Use %s"), note->fix);
    g_autofree char *message = note->diagnostic.message;
    note->diagnostic.message = g_strdup_printf(_("%s; in 64-bit code, write '%s'"), message, note->fix);
}

static void tell_survey(PrismAssembly *assembly, const PrismSurvey *survey)
{
    static const char *const reasons[] = {
        [PRISM_MODE_SHOWN_BY_STACK_POINTER] = N_(
            "the text names no mode, and reaches the stack through a 32-bit register, so it is taken as %d-bit code"),
        [PRISM_MODE_SHOWN_BY_ADDRESS] =
            N_("the text names no mode, and has 32-bit addresses like this one, so it is taken as %d-bit code"),
        [PRISM_MODE_SHOWN_BY_STACK] = N_(
            "the text names no mode, and reaches the stack through a 32-bit register, so it is taken as %d-bit code"),
        [PRISM_MODE_SHOWN_BY_INSTRUCTION] =
            N_("the text names no mode and is not 64-bit code, so it is taken as %d-bit code"),
        [PRISM_MODE_SHOWN_BY_LINUX] =
            N_("the text names no mode, and calls Linux with int 80h, so it is taken as %d-bit code"),
        [PRISM_MODE_SHOWN_BY_PORT] = N_(
            "the text names no mode, and uses a port with only 8- and 16-bit registers, so it is taken as %d-bit code"),
        [PRISM_MODE_SHOWN_BY_ADDRESS_16] =
            N_("the text names no mode, and has 16-bit addresses like this one, so it is taken as %d-bit code"),
        [PRISM_MODE_SHOWN_BY_EMU8086] =
            N_("the text names no mode and is written for emu8086, so it is taken as %d-bit code"),
        [PRISM_MODE_SHOWN_BY_DOS] =
            N_("the text names no mode, and calls DOS or the BIOS, so it is taken as %d-bit code"),
        [PRISM_MODE_SHOWN_BY_SIGNATURE] =
            N_("the text names no mode and makes a boot sector, so it is taken as %d-bit code"),
        [PRISM_MODE_SHOWN_BY_ORIGIN] =
            N_("the text names no mode, and its origin is that of %d-bit code, so it is taken as that"),
    };
    if (survey->dialect == PRISM_DIALECT_FASM) {
        unsigned line = sign_line(assembly, survey);
        prism_problems_say(&assembly->problems, line, PRISM_SEVERITY_ERROR, "%s",
                           _("this text is written for FASM, whose language is not supported"));
        assembly->problems.lacks_definitions = true;
    } else if (survey->mode_reason &&
               (survey->sign.file || assembly->lines->all[survey->sign.number].mode == survey->mode)) {
        unsigned line = sign_line(assembly, survey);
        PrismProblem *note = prism_problems_say(&assembly->problems, line, PRISM_SEVERITY_NOTE,
                                                _(reasons[survey->mode_reason]), survey->mode);
        if (note && survey->mode_sign_count == 1 && survey->mode_reason == PRISM_MODE_SHOWN_BY_INSTRUCTION)
            offer_64_bits(assembly, note);
    }
}

static unsigned add_linked_files(PrismAssembly *assembly, const PrismSwitches *switches)
{
    const PrismProject *project = assembly->options.project;
    for (unsigned i = 0; project && i < project->linked->len; i++) {
        const PrismSourceFile *file = project->linked->pdata[i];
        prism_lines_add_file(assembly->lines, file);
    }
    if (!assembly->options.language)
        prism_links_add_files(assembly->lines, project, switches->folders, &assembly->problems);
    return assembly->lines->files->len;
}

/* Files that are linked have one mode: a function that shows none goes by the file that calls it, and the other way. */
static GArray *survey_files(PrismAssembly *assembly, PrismIncludes *includes, unsigned count)
{
    const PrismProgramOptions *options = &assembly->options;
    PrismMode given = options->mode ? options->mode : options->keep_mode ? PRISM_MODE_64 : 0;
    PrismMode shown = PRISM_MODE_64;
    GArray *surveys = g_array_new(FALSE, FALSE, sizeof(PrismSurvey));
    for (unsigned file = 0; file < count; file++) {
        PrismSurvey survey = options->language ? (PrismSurvey){options->language->dialect, PRISM_SYNTAX_ATT,
                                                               .is_lenient = true, .mode = PRISM_MODE_64}
                                               : prism_survey(assembly->lines, includes, file, given, options->syntax);
        shown = MIN(shown, survey.mode);
        g_array_append_val(surveys, survey);
    }
    for (unsigned file = 0; file < count; file++) {
        PrismSurvey *survey = &g_array_index(surveys, PrismSurvey, file);
        survey->mode = survey->mode_reason ? survey->mode : shown;
    }
    return surveys;
}

static void read_files(PrismAssembly *assembly, PrismInsertion *insertions, PrismSurvey *first)
{
    const PrismProject *project = assembly->options.project;
    g_auto(PrismSwitches) switches = prism_switches_read(assembly->lines, project, &assembly->problems);
    PrismIncludes *includes = prism_includes_new(assembly->lines, project, switches.folders);
    g_autoptr(GArray) surveys = survey_files(assembly, includes, add_linked_files(assembly, &switches));
    for (unsigned file = 0; file < surveys->len && !assembly->is_cancelled; file++) {
        const PrismSurvey *survey = &g_array_index(surveys, PrismSurvey, file);
        PrismSourceSetting setting = {assembly->lines, &assembly->problems, includes, switches.definitions,
                                      file == 0 ? insertions : NULL};
        uint32_t first_symbol = assembly->symbols.count;
        reader_read(assembly, &setting, file, survey);
        if (assembly->is_cancelled)
            break;
        tell_survey(assembly, survey);
        assembly_link_file(assembly, first_symbol, survey);
    }
    *first = g_array_index(surveys, PrismSurvey, 0);
    prism_includes_free(includes);
}

static bool assemble_once(GBytes *text, const PrismProgramOptions *options, PrismInsertion *insertions,
                          const GArray *answers, PrismAssembled *result)
{
    PrismSourceFile document = {options->project ? options->project->path : NULL, text, options->charset};
    PrismAssembly *assembly = assembly_new(prism_lines_new(&document), options);
    assembly->answers = answers;
    *result = (PrismAssembled){assembly->lines, assembly->object, .assembly = assembly};
    if (g_bytes_get_size(text) > PRISM_MAX_SOURCE_SIZE)
        prism_problems_say(&assembly->problems, 0, PRISM_SEVERITY_ERROR, _("the text is larger than %u MiB"),
                           PRISM_MAX_SOURCE_SIZE >> 20);
    if (assembly->lines->has_too_many)
        prism_problems_say(&assembly->problems, 0, PRISM_SEVERITY_ERROR, _("the text has more than %u lines"),
                           PRISM_MAX_LINES);

    read_files(assembly, insertions, &result->survey);
    if (assembly->is_cancelled)
        return false;
    assembly->loader = prism_loader_for(assembly->mode, options->for_running);
    assembly_link_program(assembly);
    assembly_emit(assembly, assembly_lay_out(assembly));
    refusals_offer_suggestions(assembly);
    prism_problems_finish(&assembly->problems);
    result->problems = g_array_ref(assembly->problems.list);
    result->error_count = assembly->problems.error_count;
    result->mode = assembly->mode;
    result->syntax = assembly->syntax;
    return !assembly->is_cancelled;
}

/* Only a text that asks for a distance across jumps before they have their sizes, as `%assign size $ - $$` does, is
 * read more than once. */
bool prism_assemble(GBytes *text, const PrismProgramOptions *options, PrismInsertion *insertions,
                    PrismAssembled *result)
{
    enum {
        MOST_REPEATS = 3
    };
    bool is_done = assemble_once(text, options, insertions, NULL, result);
    for (int repeat = 0; is_done && result->assembly->has_wrong_estimate && repeat < MOST_REPEATS; repeat++) {
        g_autoptr(GArray) answers = g_array_ref(result->assembly->estimates);
        prism_assembled_clear(result);
        for (int i = 0; insertions && i < 2; i++)
            insertions[i].first = 0;
        is_done = assemble_once(text, options, insertions, answers, result);
    }
    return is_done;
}

void prism_assembled_clear(PrismAssembled *assembled)
{
    g_clear_pointer(&assembled->assembly, assembly_free);
    g_clear_pointer(&assembled->problems, g_array_unref);
    g_clear_pointer(&assembled->object, prism_object_free);
    g_clear_pointer(&assembled->lines, prism_lines_free);
}
