package io.serai.sql.syntax;

import io.serai.core.error.SqlState;
import io.serai.sql.syntax.VaultStatement.Export.Format;
import java.util.List;

/** CREATE VAULT, with the lists in its options, and EXPORT VAULT. */
final class VaultParser {
  private VaultParser() {}

  static VaultStatement.Create create(Tokens in, boolean ifNotExists) {
    return create(in, in.name(), ifNotExists);
  }

  static VaultStatement.Export export(Tokens in) {
    in.expect("vault");
    Name name = in.name();
    VaultStatement.Create proposal = in.at("from") ? create(in, name, false) : null;
    in.expect("as");
    Format format = format(in.label());
    List<Statement.Option> options = in.accept("with") ? CreateParser.options(in) : List.of();
    boolean isStreamed = in.accept("to");
    if (isStreamed && in.at(Token.Kind.STRING)) {
      throw in.unsupported("EXPORT to a file of the server")
          .hint("Use TO STDOUT, and have the client save it: psql -c '…' > FILE");
    }
    if (isStreamed) {
      in.expect("stdout");
    }
    return new VaultStatement.Export(name, proposal, format, options, isStreamed);
  }

  private static Format format(Name word) {
    return switch (word.text()) {
      case "postgres", "postgresql" -> Format.POSTGRES;
      case "oracle" -> Format.ORACLE;
      case "teradata" -> Format.TERADATA;
      case "mapping" -> Format.MAPPING;
      case "routes" -> Format.ROUTES;
      default ->
          throw SqlState.SYNTAX_ERROR
              .error("a vault cannot be exported as \"" + word.text() + '"')
              .hint("Give postgres, oracle, teradata, mapping or routes.")
              .at(word.position());
    };
  }

  private static VaultStatement.Create create(Tokens in, Name name, boolean ifNotExists) {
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
