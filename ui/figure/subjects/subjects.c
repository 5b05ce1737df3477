#include "figure/subjects/subjects.h"

#include <glib/gi18n-lib.h>

const PrismSubjectRow prism_subjects[] = {
    [PRISM_FIGURE_INSTRUCTION] = {"instruction", N_("This Instruction"), prism_sketch_instruction,
                                  PRISM_NEEDS_INSTRUCTION | PRISM_TAKES_DETAIL | PRISM_TAKES_CALLOUTS,
                                  PRISM_DETAIL_BITS},
    [PRISM_FIGURE_ENCODINGS] = {"encodings", N_("Its Encodings"), prism_sketch_encodings,
                                PRISM_NEEDS_INSTRUCTION | PRISM_NEEDS_FORMS | PRISM_TAKES_DETAIL |
                                    PRISM_TAKES_CALLOUTS},
    [PRISM_FIGURE_LANES] = {"lanes", N_("What It Does"), prism_sketch_lanes,
                            PRISM_NEEDS_INSTRUCTION | PRISM_NEEDS_FORMS | PRISM_TAKES_STEPS},
    [PRISM_FIGURE_FORMAT] = {"format", N_("Blank Format"), prism_sketch_format,
                             PRISM_NEEDS_FORMS | PRISM_TAKES_DETAIL | PRISM_TAKES_CALLOUTS, PRISM_DETAIL_BITS},
    [PRISM_FIGURE_PROGRAM] = {"program", N_("Program or Function"), prism_sketch_program,
                              PRISM_NEEDS_PROGRAM | PRISM_TAKES_DETAIL | PRISM_TAKES_PAPER | PRISM_TAKES_EXCERPT |
                                  PRISM_TAKES_CALLOUTS},
    [PRISM_FIGURE_STACK] = {"stack", N_("Stack at a Step"), prism_sketch_stack,
                            PRISM_NEEDS_PROGRAM | PRISM_TAKES_STEPS | PRISM_NEEDS_STEPS | PRISM_TAKES_CALLOUTS},
    [PRISM_FIGURE_MACHINE] = {"machine", N_("Machine at a Step"), prism_sketch_machine,
                              PRISM_NEEDS_PROGRAM | PRISM_TAKES_STEPS | PRISM_NEEDS_STEPS | PRISM_TAKES_CALLOUTS},
    [PRISM_FIGURE_SIZE] = {"size", N_("Where the Bytes Go"), prism_sketch_size,
                           PRISM_NEEDS_PROGRAM | PRISM_TAKES_DETAIL | PRISM_TAKES_EXCERPT},
    [PRISM_FIGURE_READINGS] = {"readings", N_("Overlapping Readings"), prism_sketch_readings,
                               PRISM_NEEDS_PROGRAM | PRISM_NEEDS_FORMS | PRISM_TAKES_EXCERPT},
    [PRISM_FIGURE_MODRM] = {"modrm", N_("ModRM Table"), prism_sketch_reference, PRISM_NEEDS_FORMS},
    [PRISM_FIGURE_SIB] = {"sib", N_("SIB Table"), prism_sketch_reference, PRISM_NEEDS_FORMS},
    [PRISM_FIGURE_REGISTERS] = {"registers", N_("Register Table"), prism_sketch_reference, PRISM_NEEDS_FORMS},
    [PRISM_FIGURE_OPCODES] = {"opcodes", N_("Opcode Map"), prism_sketch_reference, PRISM_NEEDS_FORMS},
};
