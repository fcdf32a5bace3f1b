/* What a document says of many hosts. */
#pragma once

#include "present/document/document.h"

/* Adds sections for the odd hosts out, those that were not reached or did not finish, and Slurm's
 * nodes that showed no GPU. For one machine they are empty. */
void cla_host_findings_add(ClaDocument *document);
