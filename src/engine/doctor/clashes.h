/* SDKs that work alone, and break each other in one process. */
#pragma once

#include "engine/doctor/checkup.h"
#include "engine/doctor/vendors.h"

/* For programs that crash or hang in asking for the devices: finds the SDKs or the layer to blame.
 */
void cla_clashes_explain_crash(ClaCheckup *checkup, const ClaVendors *vendors);

/* For an @sdk that the loader finds, and that has its devices alone with @settings: finds the SDKs
 * beside which it loses them. FALSE if there are none. */
gboolean cla_clashes_explain_loss(ClaCheckup *checkup, const ClaVendors *vendors, const ClaSdk *sdk,
                                  char *const *settings);

/* Whether @sdk could be registered too, at no cost to any device. */
gboolean cla_clashes_allow(const ClaCheckup *checkup, const ClaVendors *vendors, const ClaSdk *sdk,
                           char *const *settings);

/* Finds the contexts whose SDK needs a newer C++ library than a program has loaded already. */
void cla_clashes_examine_cxx(ClaCheckup *checkup);
