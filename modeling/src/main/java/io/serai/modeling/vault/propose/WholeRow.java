package io.serai.modeling.vault.propose;

import io.serai.core.error.SqlState;

/**
 * Where nothing less identifies a row, all of it does. An update is then a delete and an insert.
 */
final class WholeRow implements Rule {
  @Override
  public Identity apply(Candidate table) {
    if (table.columns().isEmpty()) {
      throw SqlState.INVALID_PARAMETER_VALUE
          .error("every column of table \"" + table.table().qualifiedName() + "\" is left out")
          .hint("Leave the table out with exclude_tables.");
    }
    return Identity.guess(
        table.columns(), "it has no declared key, and none was found, so the whole row serves");
  }
}
