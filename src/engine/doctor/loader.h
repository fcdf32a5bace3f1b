/* Troubles of the ICD loader, through which every program reaches the SDKs. */
#pragma once

#include "engine/doctor/checkup.h"

/* Says that there is none. It needs nothing of @checkup but the document. */
void cla_loader_report_missing(ClaCheckup *checkup);

/* Looks at its other name, at the variables that send it elsewhere, and at conda's own. */
void cla_loader_examine(ClaCheckup *checkup);
