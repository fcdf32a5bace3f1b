/* What the kernel says of the GPUs on the PCI bus. CLARENA_SYSFS replaces /sys. */
#pragma once

#include "model/system.h"

/* Whether @context's address is from AMD's own query, which leaves the domain out. */
gboolean cla_pci_lacks_domain(const ClaContext *context);

/* Gives such contexts their `address`, where the kernel's topology shows it. They must be in the
 * order in which their SDKs list them. */
void cla_pci_add_domains(const GPtrArray *contexts);

/* Fills in @system's `unserved`. Its contexts' hardware and makers must be known. */
void cla_pci_find_unserved(ClaSystem *system);
