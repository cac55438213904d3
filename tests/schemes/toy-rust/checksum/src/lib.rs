const WEIGHT: u8 = 3;

/// # Safety
/// The message has that many bytes.
#[no_mangle]
pub unsafe extern "C" fn toy_checksum(
    sum: &mut [u8; 8],
    key: &[u8; 8],
    message: *const u8,
    bytes: usize,
) {
    *sum = *key;
    for index in 0..bytes {
        let term = WEIGHT.wrapping_mul(*message.add(index));
        sum[index % 8] = sum[index % 8].wrapping_add(term);
    }
}
