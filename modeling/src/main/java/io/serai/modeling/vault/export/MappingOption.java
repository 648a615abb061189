package io.serai.modeling.vault.export;

import static io.serai.sql.syntax.VaultStatement.MAX_MAPPING_BYTES;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.sql.syntax.Statement.Option;
import io.serai.sql.syntax.VaultStatement;
import io.serai.warehouse.statement.Execution;
import java.io.IOException;
import java.io.InputStream;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The option by which CREATE VAULT takes a mapping sheet: as a bytea's text, or from the client.
 */
public final class MappingOption {
  private static final String HEX = "\\x";

  private MappingOption() {}

  /** Null if the statement has no mapping. */
  public static byte @Nullable [] file(VaultStatement.Create create) {
    Option option = create.mapping();
    if (option == null) {
      return null;
    }
    if (create.options().size() > 1) {
      throw SqlState.INVALID_PARAMETER_VALUE
          .error("a vault that is made from a mapping takes no other option")
          .hint("Edit the sheet instead.");
    }
    if (!option.value().startsWith(HEX)) {
      throw SeraiException.unsupported("a mapping in a file of the server")
          .hint("Give 'stdin' and send the file, or give its bytes as '\\x504b…'.")
          .at(option.name().position());
    }
    requireSmall(option.value().length() / 2 - 1);
    try {
      return HexFormat.of().parseHex(option.value().substring(HEX.length()));
    } catch (IllegalArgumentException malformed) {
      throw ExportOptions.invalid(option.name().text()).hint("Give two hex digits for each byte.");
    }
  }

  /** The same statement, with the bytes that the client sends in place of 'stdin'. */
  static VaultStatement.Create receive(VaultStatement.Create create, Execution execution) {
    byte[] file;
    try {
      InputStream in = execution.sink().copyIn(true, 1, execution.cancellation()::check);
      file = in.readNBytes(MAX_MAPPING_BYTES + 1);
    } catch (IOException e) {
      throw SqlState.IO_ERROR.error("could not take the mapping: " + e).causedBy(e);
    }
    requireSmall(file.length);
    String bytes = HEX + HexFormat.of().formatHex(file);
    List<Option> options =
        create.options().stream()
            .map(it -> it.equals(create.mapping()) ? new Option(it.name(), bytes) : it)
            .toList();
    return new VaultStatement.Create(create.name(), create.ifNotExists(), create.from(), options);
  }

  private static void requireSmall(int bytes) {
    if (bytes > MAX_MAPPING_BYTES) {
      throw SqlState.PROGRAM_LIMIT_EXCEEDED.error(
          "the mapping is larger than " + (MAX_MAPPING_BYTES >> 20) + " MB");
    }
  }
}
