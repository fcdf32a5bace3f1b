/* Changes the buffer on the device, so that a driver cannot answer a map with its last copy. */
KERNEL stamp(uint value, OUTPUT(uchar) bytes, TALLY)
{
    COUNT_LAUNCH

    bytes[0] = value;
}
