"""Makes a scheme of a SUPERCOP, NIST or PQClean crypto_sign folder."""
