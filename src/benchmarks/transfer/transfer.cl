/* Changes the buffer on the device, so that a driver cannot answer a map with its last copy. */
KERNEL stamp(uint value, OUTPUT(uchar) bytes, TALLY)
{
    COUNT_LAUNCH

    bytes[0] = value;
}

/* Makes the next copy of the buffer differ from the last. */
KERNEL invert_ends(uint last, OUTPUT(uchar) bytes, TALLY)
{
    COUNT_LAUNCH

    bytes[0] = ~bytes[0];
    if (last > 0)
        bytes[last] = ~bytes[last];
}
