package io.serai.sql.syntax;

import java.util.List;

/** CREATE VAULT, with the lists in its options. */
final class VaultParser {
  private VaultParser() {}

  static VaultStatement.Create create(Tokens in, boolean ifNotExists) {
    Name name = in.name();
    in.expect("from");
    List<Name> from = in.list(Tokens::name);
    List<Statement.Option> options = in.accept("with") ? CreateParser.options(in) : List.of();
    return new VaultStatement.Create(name, ifNotExists, from, options);
  }

  static OptionItem item(Tokens in) {
    QualifiedName name = in.qualified(in.label());
    List<String> columns =
        in.at("(") ? in.listInParentheses(tokens -> tokens.label().text()) : List.of();
    return new OptionItem(name, columns, in.accept("as") ? in.label().text() : "");
  }
}
