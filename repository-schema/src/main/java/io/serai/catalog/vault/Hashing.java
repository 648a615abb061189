package io.serai.catalog.vault;

/** How a vault spells values before it hashes them, and with which function. */
public record Hashing(Convention convention, Algorithm algorithm) {
  public static final Hashing DEFAULT = new Hashing(Convention.AUTOMATEDV, Algorithm.MD5);

  /** The dbt package whose defaults the hashes equal. */
  public enum Convention {
    AUTOMATEDV,
    DATAVAULT4DBT
  }

  /** The digest, which is stored as lower-case hexadecimal text. */
  public enum Algorithm {
    MD5,
    SHA256
  }
}
