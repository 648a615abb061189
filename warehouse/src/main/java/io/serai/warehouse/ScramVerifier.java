package io.serai.warehouse;

/** What SCRAM-SHA-256 needs to check a password, which cannot be had back from it. */
public record ScramVerifier(int iterations, byte[] salt, byte[] storedKey, byte[] serverKey) {}
