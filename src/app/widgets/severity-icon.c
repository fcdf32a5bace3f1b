#include "app/widgets/severity-icon.h"

void cla_severity_icon_set(GtkImage *icon, const ClaFinding *finding)
{
    static const struct {
        const char *icon;
        const char *style;
    } looks[] = {
        [CLA_SEVERITY_GOOD] = {"object-select-symbolic", "success"},
        [CLA_SEVERITY_NOTE] = {"dialog-information-symbolic", "dim-label"},
        [CLA_SEVERITY_WARNING] = {"dialog-warning-symbolic", "warning"},
        [CLA_SEVERITY_PROBLEM] = {"dialog-error-symbolic", "error"},
    };
    gboolean starred = finding->advice && finding->severity == CLA_SEVERITY_NOTE;

    g_object_set(icon, "icon-name", starred ? "starred-symbolic" : looks[finding->severity].icon,
                 "css-classes",
                 (const char *[]){starred ? "accent" : looks[finding->severity].style, NULL}, NULL);
}
