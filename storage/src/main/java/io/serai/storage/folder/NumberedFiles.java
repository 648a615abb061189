package io.serai.storage.folder;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A directory of files that are named by sixteen hexadecimal digits, as a writer sees it. */
public record NumberedFiles(Path directory, WorkDirectory work) {
  private static final Logger LOG = LoggerFactory.getLogger(NumberedFiles.class);
  private static final Pattern NAME = Pattern.compile("[0-9a-f]{16}");

  public Path file(long number) {
    return file(directory, number);
  }

  public static Path file(Path directory, long number) {
    return directory.resolve(HexFormat.of().toHexDigits(number));
  }

  /** In rising order. */
  public List<Long> numbers() throws IOException {
    return numbers(directory);
  }

  public static List<Long> numbers(Path directory) throws IOException {
    List<Long> numbers = new ArrayList<>();
    for (Path file : Disk.list(directory)) {
      String name = file.getFileName().toString();
      if (NAME.matcher(name).matches()) {
        numbers.add(HexFormat.fromHexDigitsToLong(name));
      }
    }
    return numbers;
  }

  /** Deletes files that nothing needs. One that will not go is left for the next time. */
  public void deleteIf(LongPredicate obsolete) throws IOException {
    for (long number : numbers()) {
      try {
        if (obsolete.test(number)) {
          work.delete(file(number));
        }
      } catch (IOException e) {
        LOG.warn("could not delete {}: {}", file(number), e.toString());
      }
    }
  }
}
