package io.serai.server.cli;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads the value of {@code --memory} as the start script does, and gives its bytes. */
final class MemorySize implements ITypeConverter<Long> {
  private static final Pattern SIZE =
      Pattern.compile("(\\d+(?:\\.\\d+)?) ?([mg])b?", Pattern.CASE_INSENSITIVE);
  private static final long LEAST_BYTES = 256L << 20;

  @Override
  public Long convert(String text) {
    Matcher size = SIZE.matcher(text);
    if (!size.matches()) {
      throw new TypeConversionException("'" + text + "' is not a size such as 512MB or 1.5GB");
    }
    long unit = size.group(2).equalsIgnoreCase("g") ? 1L << 30 : 1L << 20;
    long bytes = (long) (Double.parseDouble(size.group(1)) * unit);
    if (bytes < LEAST_BYTES) {
      throw new TypeConversionException("Serai needs at least 256MB");
    }
    return bytes;
  }
}
