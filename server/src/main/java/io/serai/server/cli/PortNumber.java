package io.serai.server.cli;

import com.google.common.primitives.Ints;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads an option that names a TCP port. */
final class PortNumber implements ITypeConverter<Integer> {
  static final String SQL = "5480";
  static final String HTTP = "8480";

  private static final int HIGHEST = 65_535;

  @Override
  public Integer convert(String text) {
    Integer port = Ints.tryParse(text);
    if (port == null || port < 0 || port > HIGHEST) {
      throw new TypeConversionException("'" + text + "' is not a port from 0 to " + HIGHEST);
    }
    return port;
  }
}
