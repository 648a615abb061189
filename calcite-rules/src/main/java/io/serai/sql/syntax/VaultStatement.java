package io.serai.sql.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The statements that only a Data Vault has. */
public sealed interface VaultStatement extends Statement {
  int MAX_MAPPING_BYTES = 16 << 20;

  /** CREATE VAULT, from sources or local schemas. */
  record Create(Name name, boolean ifNotExists, List<Name> from, List<Option> options)
      implements VaultStatement {
    /** The option that brings a mapping sheet. */
    public @Nullable Option mapping() {
      return options.stream()
          .filter(it -> it.name().text().equals("mapping"))
          .findAny()
          .orElse(null);
    }

    /** Whether the client sends that sheet as it does the data of a COPY. */
    public boolean readsStdin() {
      Option mapping = mapping();
      return mapping != null && mapping.value().equalsIgnoreCase("stdin");
    }
  }

  /**
   * EXPORT VAULT.
   *
   * @param proposal null for a vault that exists
   * @param isStreamed whether the file goes to the client as the data of a COPY does
   */
  record Export(
      Name name, @Nullable Create proposal, Format format, List<Option> options, boolean isStreamed)
      implements VaultStatement {
    /** What follows AS. */
    public enum Format {
      POSTGRES,
      ORACLE,
      TERADATA,
      MAPPING,
      ROUTES
    }
  }

  /** EXPLAIN CREATE VAULT. */
  record ExplainCreate(Create create) implements VaultStatement {}

  /** ALTER VAULT … RESUME. */
  record Resume(Name name) implements VaultStatement {}

  /** SHOW VAULT. */
  record Show(Name name) implements VaultStatement {}

  /** SHOW VAULT … VERSIONS. */
  record ShowVersions(Name name) implements VaultStatement {}
}
