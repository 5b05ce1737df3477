#include "run/endings/fault.h"

#include "codec/decode.h"
#include "effects/needs.h"
#include "run/lines.h"
#include "run/steps/step.h"

#include <glib/gi18n-lib.h>

#define NULL_PAGE_SIZE 0x1000
#define STACK_GUARD_SIZE (1U << 20)

typedef struct {
    const PrismRunResult *result;
    const PrismWireReport *report;
    const PrismImage *image;
    bool decoded;
    PrismInstruction instruction;
    PrismEncoding encoding;
    const char *mnemonic;        /* "" unless decoded */
    const PrismMeaning *meaning; /* all zero unless decoded */
    const char *stack_pointer;
} Crash;

static bool moves_stack(const Crash *crash)
{
    return crash->meaning->traits & (PRISM_DOES_PUSHES | PRISM_DOES_POPS) &&
           !(crash->meaning->traits & PRISM_DOES_FRAME);
}

static bool is_on_stack(const PrismImage *image, uint64_t address)
{
    const PrismWireMap *map = prism_image_map_at(image, address);
    return map && map->is_stack;
}

static bool is_canonical(uint64_t address)
{
    return (uint64_t)prism_signed_bytes(address, 6) == address;
}

static char *describe_full_stack(void)
{
    return g_strdup(_("The stack is full. Does a function call itself without end, or a loop push without popping?"));
}

static char *describe_access(const Crash *crash)
{
    unsigned long long address = crash->report->detail;
    bool writes = crash->report->end == PRISM_END_WRITE;
    uint64_t pointer = crash->result->cpu.general[PRISM_CPU_SP];
    if (!is_on_stack(crash->image, address) && is_on_stack(crash->image, address + STACK_GUARD_SIZE))
        return describe_full_stack();
    if (moves_stack(crash) && !prism_image_map_at(crash->image, pointer))
        return g_strdup_printf(_("The stack is lost: %s is 0x%llx, where there is no memory."), crash->stack_pointer,
                               (unsigned long long)pointer);
    if (writes && prism_image_map_at(crash->image, address))
        return g_strdup_printf(_("The program tried to write to address 0x%llx, which holds code or read-only data."),
                               address);
    if (address < NULL_PAGE_SIZE)
        return g_strdup_printf(
            writes ? _("The program tried to write to address 0x%llx, through a null pointer or a number "
                       "that is not an address.")
                   : _("The program tried to read from address 0x%llx, through a null pointer or a number "
                       "that is not an address."),
            address);
    return g_strdup_printf(writes ? _("The program tried to write to address 0x%llx, where it has no memory.")
                                  : _("The program tried to read from address 0x%llx, where it has no memory."),
                           address);
}

static char *describe_bad_return(uint64_t target)
{
    return g_strdup_printf(
        _("ret took 0x%llx from the stack as its return address, and there is no code there. Is every "
          "push undone by a pop?"),
        (unsigned long long)target);
}

static char *describe_fetch(const Crash *crash)
{
    const PrismRunResult *result = crash->result;
    PrismInstruction last;
    PrismEncoding encoding;
    uint64_t target = crash->report->address - result->load_base;
    if (result->trace_is_whole && prism_step_decode(result, prism_trace_length(result->trace), &last, &encoding) &&
        last.mnemonic == PRISM_RET)
        return describe_bad_return(target);
    return g_strdup_printf(_("The program jumped to address 0x%llx, where there is no code."),
                           (unsigned long long)target);
}

static const PrismOperand *memory_operand(const Crash *crash)
{
    for (unsigned i = 0; crash->decoded && i < crash->instruction.operand_count; i++) {
        if (crash->instruction.operands[i].kind == PRISM_OPERAND_MEMORY)
            return &crash->instruction.operands[i];
    }
    return NULL;
}

/* A general-protection fault comes with no cause, so it is worked out from the instruction. */
static char *describe_protection(const Crash *crash)
{
    const PrismRunResult *result = crash->result;
    const PrismOperand *memory = memory_operand(crash);
    const PrismOperand *first = &crash->instruction.operands[0];
    uint64_t address = memory ? prism_cpu_offset(&result->cpu, &crash->encoding, memory) : 0;
    uint64_t pointer = result->cpu.general[PRISM_CPU_SP];
    if ((result->engine == PRISM_ENGINE_NATIVE || prism_system_has_kernel(crash->image->system)) &&
        crash->meaning->faults & PRISM_FAULTS_OUTSIDE_KERNEL)
        return g_strdup_printf(_("%s is a privileged instruction: only the operating system may run it."),
                               crash->mnemonic);
    if (crash->instruction.mnemonic == PRISM_INTO)
        return g_strdup(_("into raised an overflow trap, because OF is set."));
    if (crash->instruction.mnemonic == PRISM_BOUND)
        return g_strdup(_("bound raised a fault, because the index lies outside its bounds."));
    if (crash->instruction.mnemonic == PRISM_INT)
        return g_strdup_printf(
            _("A program under Linux may not use interrupt 0x%x. The services of DOS and the BIOS need "
              "16-bit mode."),
            (unsigned)first->value & 0xff);
    if (moves_stack(crash) && !is_canonical(pointer))
        return g_strdup_printf(_("The stack is lost: %s is 0x%llx, where there is no memory."), crash->stack_pointer,
                               (unsigned long long)pointer);
    if (!memory && (crash->meaning->flow == PRISM_FLOW_JUMP || crash->meaning->flow == PRISM_FLOW_CALL) &&
        first->kind == PRISM_OPERAND_REGISTER)
        address = prism_cpu_register(&result->cpu, first->reg);
    if (!is_canonical(address))
        return g_strdup_printf(
            _("0x%llx is not an address that the processor accepts: its upper bits must all be equal."),
            (unsigned long long)address);
    if (memory && crash->meaning->alignment && address % crash->meaning->alignment)
        return g_strdup_printf(_("%s needs an address that is a multiple of %u, and 0x%llx is not."), crash->mnemonic,
                               crash->meaning->alignment, (unsigned long long)address);
    if (crash->instruction.mnemonic == PRISM_RET)
        return g_strdup(_("ret found no valid address on top of the stack. Is every push undone by a pop?"));
    return g_strdup(_("The processor does not allow a program to do this (a general-protection fault)."));
}

static char *describe_in_library(const Crash *crash)
{
    const PrismOperand *memory = memory_operand(crash);
    if (crash->report->end == PRISM_END_ABORTED)
        return g_strdup(_("The C library aborted the program. Its output may say why."));
    if (crash->report->end == PRISM_END_MISALIGNED_CALL ||
        (crash->report->end == PRISM_END_PROTECTION && memory && memory->size >= 16 &&
         (memory->reg == PRISM_RSP || memory->reg == PRISM_RBP)))
        return g_strdup(_("The C library function that is called here failed, because rsp was not a multiple of 16 at "
                          "the call. One more push, or sub rsp, 8, before it would align the stack."));
    if (crash->report->end == PRISM_END_READ || crash->report->end == PRISM_END_WRITE)
        return g_strdup_printf(
            _("The C library function that is called here failed on address 0x%llx. Are its arguments "
              "right?"),
            (unsigned long long)crash->report->detail);
    return g_strdup(_("The C library function that is called here failed. Are its arguments right?"));
}

/* The line of the data that was being run, or PRISM_NO_LINE. */
static unsigned data_line_at(const Crash *crash)
{
    const PrismProgram *program = crash->result->program;
    uint64_t address = crash->report->address;
    unsigned line = prism_program_line_at(program, address - crash->result->load_base);
    return crash->report->end == PRISM_END_INTO_DATA || prism_line_is_named_variable(program, line) ? line
                                                                                                    : PRISM_NO_LINE;
}

static char *describe_fault(const Crash *crash)
{
    switch (crash->report->end) {
    case PRISM_END_READ:
    case PRISM_END_WRITE: return describe_access(crash);
    case PRISM_END_STACK_FULL: return describe_full_stack();
    case PRISM_END_NO_DOLLAR:
        return g_strdup(_("DOS prints the text at ds:dx up to a “$”, and there is none. Is it missing from the text?"));
    case PRISM_END_FETCH: return describe_fetch(crash);
    case PRISM_END_PROTECTION:
    case PRISM_END_INTERRUPT: return describe_protection(crash);
    case PRISM_END_ALIGNMENT_CHECK:
        return g_strdup(_("This access is not aligned, and the program has set the AC flag, which forbids that."));
    case PRISM_END_DIVIDE:
        return g_strdup(
            _("Division failed: the divisor is zero, or the quotient does not fit. The dividend is twice as "
              "wide as the divisor, so its upper half must be set too."));
    case PRISM_END_FLOATING_POINT:
        return g_strdup(_("A floating-point exception that the program had unmasked occurred."));
    case PRISM_END_TRAP: return g_strdup(_("The program raised a debugger’s trap, as int3 does."));
    case PRISM_END_INVALID:
    case PRISM_END_NOT_EMULATED:
        if (crash->decoded)
            return g_strdup_printf(_("%s raises an invalid-opcode fault, which is its purpose."), crash->mnemonic);
        return g_strdup_printf(_("These bytes are not an instruction in %u-bit mode."), crash->result->bits);
    default: return g_strdup(_("The program damaged its own process so badly that its end could not be examined."));
    }
}

/* "AVX512_FP16, AVX512VL": the features that the instruction needs and may lack. The emulator does not say which. */
static char *list_missing_features(const Crash *crash)
{
    PrismNeeds needs = prism_needs(&crash->instruction, &crash->encoding);
    GString *list = g_string_new(NULL);
    for (unsigned i = 0; i < needs.feature_count; i++) {
        PrismFeature feature = needs.features[i];
        if (feature != PRISM_FEATURE_FPU && (crash->result->engine != PRISM_ENGINE_NATIVE || !prism_host_has(feature)))
            g_string_append_printf(list, "%s%s", list->len ? ", " : "", prism_features[feature].name);
    }
    return g_string_free(list, FALSE);
}

/* A valid instruction that is refused is this machine's lack, not the program's fault. */
static bool describe_unsupported(PrismRunResult *result, const Crash *crash)
{
    PrismWireEnd end = crash->report->end;
    if ((end != PRISM_END_INVALID && end != PRISM_END_NOT_EMULATED) || !crash->decoded ||
        crash->meaning->faults & PRISM_FAULT_ALWAYS)
        return false;
    bool is_native = result->engine == PRISM_ENGINE_NATIVE;
    g_autofree char *missing = list_missing_features(crash);
    if (end == PRISM_END_INVALID && *missing)
        prism_run_result_end(result, PRISM_RUN_UNSUPPORTED, result->line,
                             is_native ? _("This %s needs %s, which this processor lacks.")
                                       : _("This %s needs %s, which the emulator lacks."),
                             crash->mnemonic, missing);
    else
        prism_run_result_end(result, PRISM_RUN_UNSUPPORTED, result->line,
                             is_native ? _("This processor does not offer %s in this form to programs.")
                                       : _("The emulator cannot run this %s as a processor would."),
                             crash->mnemonic);
    return true;
}

void prism_fault_describe(PrismRunResult *result, const PrismWireReport *report, const PrismImage *image)
{
    Crash crash = {result, report, image, .stack_pointer = prism_run_register_name(result, PRISM_CPU_SP)};
    crash.decoded = prism_decode(report->code, sizeof report->code, image->mode, result->cpu.pc, &crash.instruction,
                                 &crash.encoding) == PRISM_OK;
    if (!crash.decoded)
        crash.instruction = (PrismInstruction){0};
    crash.meaning = crash.decoded ? prism_form_meaning(crash.encoding.form) : &(const PrismMeaning){};
    crash.mnemonic = crash.decoded ? prism_mnemonics[crash.instruction.mnemonic].name : "";

    unsigned data_line = data_line_at(&crash);
    bool in_library =
        report->library_return && report->end != PRISM_END_FETCH && !prism_image_map_at(image, report->address);
    g_autofree char *message = NULL;
    if (data_line != PRISM_NO_LINE)
        message = g_strdup_printf(_("The program ran on into the data of line %u. Is a ret, a jump or an exit missing "
                                    "before it?"),
                                  prism_line_number(result->program, data_line));
    else if (in_library)
        message = describe_in_library(&crash);
    else if (describe_unsupported(result, &crash))
        return;
    else
        message = describe_fault(&crash);
    prism_run_result_end(result, PRISM_RUN_FAULT, result->line, "%s", message);
}
