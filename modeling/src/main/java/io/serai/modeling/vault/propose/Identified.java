package io.serai.modeling.vault.propose;

/** A table that a rule has decided on. */
record Identified(Candidate table, Identity identity) {
  String source() {
    return table.table().qualifiedName();
  }
}
