package io.serai.sql.syntax;

import io.serai.sql.syntax.Statement.TransactionModes;

/** The statements that begin and end transactions. */
final class TransactionParser {
  private TransactionParser() {}

  static Statement begin(Tokens in) {
    in.acceptAny("work", "transaction");
    return new Statement.Begin(optionalModes(in), false);
  }

  static Statement start(Tokens in) {
    in.expect("transaction");
    return new Statement.Begin(optionalModes(in), true);
  }

  static Statement commit(Tokens in) {
    readEnding(in, "COMMIT");
    return new Statement.Commit();
  }

  static Statement rollback(Tokens in) {
    readEnding(in, "ROLLBACK");
    if (in.at("to")) {
      throw in.unsupported("ROLLBACK TO SAVEPOINT");
    }
    return new Statement.Rollback();
  }

  static TransactionModes modes(Tokens in) {
    String isolation = null;
    Boolean readOnly = null;
    do {
      if (in.accept("isolation level")) {
        isolation =
            in.expectAny("serializable", "repeatable read", "read committed", "read uncommitted");
      } else if (in.acceptAny("deferrable", "not deferrable").isEmpty()) {
        readOnly = in.expectAny("read only", "read write").equals("read only");
      }
    } while (in.accept(",") || !StatementParser.isAtEnd(in));
    return new TransactionModes(isolation, readOnly);
  }

  private static TransactionModes optionalModes(Tokens in) {
    return StatementParser.isAtEnd(in) ? new TransactionModes(null, null) : modes(in);
  }

  private static void readEnding(Tokens in, String statement) {
    in.acceptAny("work", "transaction");
    in.refuse(statement, "and chain", "prepared");
    in.accept("and no chain");
  }
}
