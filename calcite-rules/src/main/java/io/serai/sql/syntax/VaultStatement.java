package io.serai.sql.syntax;

import java.util.List;

/** The statements that only a Data Vault has. */
public sealed interface VaultStatement extends Statement {
  /** CREATE VAULT, from sources or local schemas. */
  record Create(Name name, boolean ifNotExists, List<Name> from, List<Option> options)
      implements VaultStatement {}

  /** EXPLAIN CREATE VAULT. */
  record ExplainCreate(Create create) implements VaultStatement {}

  /** SHOW VAULT. */
  record Show(Name name) implements VaultStatement {}
}
