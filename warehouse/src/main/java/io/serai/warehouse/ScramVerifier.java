package io.serai.warehouse;

/** What SCRAM-SHA-256 needs to check a password, which cannot be had back from it. */
@SuppressWarnings("ArrayRecordComponent") // Made anew for each login, and never compared.
public record ScramVerifier(int iterations, byte[] salt, byte[] storedKey, byte[] serverKey) {}
