/* How much of the processor other programs take, by the kernel's own accounts. */
#pragma once

/* A moment. All of it is in seconds. */
typedef struct {
    double now;
    double idle; /* of the cores that this process may use; 0 if the kernel does not say */
    double own;  /* of this process and the compilers that it has run */
} ClaHostLoad;

/* The kernel counts in hundredths of a second, so a shorter stretch shows nothing. */
#define CLA_HOST_LOAD_LEAST_SECONDS 0.04

ClaHostLoad cla_host_load_now(void);

/* The share of the cores' time since @start that surely went neither to this process nor unused.
 * Time that a hypervisor took away counts too. */
double cla_host_load_since(ClaHostLoad start);
