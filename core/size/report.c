#include "size/report.h"

#include "explain/explain.h"

#include <glib/gi18n-lib.h>

PrismSizeReport *prism_size_report_new(void)
{
    PrismSizeReport *report = g_new0(PrismSizeReport, 1);
    for (PrismFieldKind kind = 0; kind <= PRISM_FIELD_IMM; kind++)
        report->titles[kind] = prism_field_title(kind);
    report->titles[PRISM_SHARE_PADDING] = _("Padding");
    report->titles[PRISM_SHARE_DATA] = _("Data");
    report->commonest = g_array_new(FALSE, TRUE, sizeof(PrismSizeGroup));
    report->longest = g_array_new(FALSE, TRUE, sizeof(PrismSizeExample));
    report->shorter = g_array_new(FALSE, TRUE, sizeof(PrismSizeGroup));
    report->features = g_array_new(FALSE, TRUE, sizeof(PrismSizeGroup));
    report->functions = g_array_new(FALSE, TRUE, sizeof(PrismSizeFunction));
    return report;
}

void prism_size_report_free(PrismSizeReport *report)
{
    g_array_unref(report->commonest);
    g_array_unref(report->longest);
    g_array_unref(report->shorter);
    g_array_unref(report->features);
    g_array_unref(report->functions);
    g_clear_pointer(&report->program, prism_program_unref);
    g_clear_pointer(&report->binary, prism_binary_unref);
    g_free(report);
}
