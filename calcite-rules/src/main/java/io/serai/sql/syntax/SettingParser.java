package io.serai.sql.syntax;

import io.serai.sql.syntax.Token.Kind;
import java.util.List;
import java.util.Locale;

/** SET, RESET, DISCARD and DEALLOCATE. */
final class SettingParser {
  private SettingParser() {}

  static Statement set(Tokens in) {
    if (in.accept("session characteristics")) {
      in.expect("as transaction");
      return new Statement.SetTransaction(TransactionParser.modes(in), true);
    }
    in.refuse("SET", "session authorization");
    boolean local = in.acceptAny("local", "session").equals("local");
    in.refuse(
        "SET", "role", "constraints", "xml option", "transaction snapshot", "time zone interval");
    if (in.accept("transaction")) {
      return new Statement.SetTransaction(TransactionParser.modes(in), false);
    }
    String name =
        switch (in.acceptAny("time zone", "schema", "names")) {
          case "time zone" -> "timezone";
          case "schema" -> "search_path";
          case "names" -> "client_encoding";
          default -> assignedName(in);
        };
    boolean toDefault = in.accept("default") || (name.equals("timezone") && in.accept("local"));
    List<String> values = toDefault ? List.of() : in.list(SettingParser::value);
    return new Statement.SetSetting(name, values, local, false);
  }

  static Statement reset(Tokens in) {
    return in.accept("all")
        ? new Statement.ResetSettings()
        : new Statement.SetSetting(name(in), List.of(), false, true);
  }

  static Statement discard(Tokens in) {
    in.refuse("DISCARD", "plans", "sequences", "temp", "temporary");
    in.expect("all");
    return new Statement.DiscardAll();
  }

  static Statement deallocate(Tokens in) {
    in.accept("prepare");
    return new Statement.Deallocate(in.accept("all") ? null : in.name());
  }

  /** The name of a setting, in lower case. */
  static String name(Tokens in) {
    return switch (in.acceptAny(
        "time zone", "transaction isolation level", "session authorization")) {
      case "time zone" -> "timezone";
      case "transaction isolation level" -> "transaction_isolation";
      case "session authorization" -> "session_authorization";
      default -> in.qualifiedName().toString().toLowerCase(Locale.ROOT);
    };
  }

  /** A string, a word or a number, as text. */
  static String value(Tokens in) {
    Token token = in.peek();
    if (in.at(Kind.STRING) || token.namesColumn() || token.namesFunction()) {
      return in.take().text();
    }
    String word = in.acceptAny("true", "false", "on");
    if (!word.isEmpty()) {
      return word;
    }
    String sign = in.acceptAny("-", "+").equals("-") ? "-" : "";
    return sign + in.expect(in.at(Kind.DECIMAL) ? Kind.DECIMAL : Kind.INTEGER).text();
  }

  private static String assignedName(Tokens in) {
    String name = name(in);
    in.refuse("SET …", "from current");
    in.expectAny("to", "=");
    return name;
  }
}
