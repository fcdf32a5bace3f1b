/* What stands between this process and the hardware. */
#pragma once

typedef enum {
    CLA_SURROUNDINGS_NONE,
    CLA_SURROUNDINGS_FLATPAK,
    CLA_SURROUNDINGS_CONTAINER,
    CLA_SURROUNDINGS_WSL,
} ClaSurroundings;

ClaSurroundings cla_surroundings_find(void);
