package io.serai.routes.format.csv;

import io.serai.routes.format.Decoding;
import io.serai.routes.format.NotData;
import io.serai.routes.format.Row;
import io.serai.routes.format.Tape;
import io.serai.routes.format.grid.Grid;
import io.serai.routes.format.grid.Heading;
import io.serai.routes.format.grid.ReadAhead;
import io.serai.routes.format.grid.Rows;
import io.serai.routes.option.Options;
import io.serai.routes.record.Input;
import io.serai.routes.record.RecordReader;
import io.serai.routes.record.Records;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads text whose values are parted by a separator. */
final class DelimitedReader implements RecordReader {
  static final List<String> OPTIONS =
      Stream.concat(
              Stream.of(Decoding.OPTION, "delimiter", "quote", "fill_short_rows"),
              Grid.OPTIONS.stream())
          .toList();

  private static final int HEAD_CHARS = 32 << 10;
  private static final char NO_QUOTE = '\uFFFF';
  private static final Pattern JSON = Pattern.compile("\\s*(\\[\\s*)?\\{\\s*\"[^\"]*\"\\s*:");

  /** The first line by which a file tells Excel its separator. */
  private static final Pattern SEPARATOR_LINE =
      Pattern.compile("(?i)\"?sep=([^\"\\r\\n])\"?\\1*\\R");

  private final Decoding decoding;
  private final Grid grid;
  private final char quote;
  private final Optional<String> delimiter;
  private final String usualDelimiter;

  DelimitedReader(Options options, String usualDelimiter) {
    this.decoding = Decoding.of(options);
    this.grid = new Grid(options);
    this.quote = quote(options);
    this.delimiter = options.text("delimiter").map(it -> it.matches("(?i)tab|\\\\t") ? "\t" : it);
    this.usualDelimiter = usualDelimiter;
    if (delimiter
        .filter(it -> !it.matches("[^\\r\\n]{1,8}") || it.indexOf(quote) >= 0)
        .isPresent()) {
      throw options.invalidValue("delimiter").hint("Give a character such as ';', or 'tab'.");
    }
  }

  @Override
  public void read(Input input, Records records) throws IOException {
    scan(input, (rows, separator) -> grid.read(rows, separator, records));
  }

  /** Takes a file's rows, and what parts their values. */
  interface Scan {
    void of(Rows rows, String separator) throws IOException;
  }

  void scan(Input input, Scan scan) throws IOException {
    try (Tape tape = new Tape(decoding.open(input))) {
      String head = tape.head(NotData.HEAD_CHARS);
      NotData.checkText(head);
      if (JSON.matcher(head).lookingAt()) {
        throw NotData.error("the file is JSON, and not CSV: " + NotData.quote(head))
            .hint("If it is data, set the option format to 'json'.");
      }
      Matcher stated = SEPARATOR_LINE.matcher(head);
      Optional<String> known =
          stated.lookingAt() ? delimiter.or(() -> Optional.of(stated.group(1))) : delimiter;
      int skipped = Math.max(grid.skipRows(), stated.lookingAt() ? 1 : 0);
      long place = 0;
      for (int i = 0; i < skipped; i++) {
        place = tape.nextLine(tape.lineEnd(place));
        tape.keepFrom(place);
      }
      String separator =
          known.isPresent()
              ? known.get()
              : Delimiters.choose(tape.head(HEAD_CHARS), usualDelimiter, quote);
      try (ReadAhead rows =
          new ReadAhead(new CsvRows(tape, place, skipped + 1, separator, quote))) {
        scan.of(rows, separator);
      }
    }
  }

  @Override
  public void reread(String raw, String context, Records records) throws IOException {
    Heading heading = grid.heading(context);
    CsvRows rows = new CsvRows(raw, heading.delimiter(), quote);
    for (Row row = rows.nextFilled(); row != null; row = rows.nextFilled()) {
      grid.reread(row, heading, records);
    }
  }

  private static char quote(Options options) {
    String quote = options.text("quote").orElse("\"");
    if (quote.isEmpty() || quote.equalsIgnoreCase("none")) {
      return NO_QUOTE;
    }
    if (!quote.matches("[^\\s,;|]") || quote.length() > 1) {
      throw options.invalidValue("quote").hint("Give one character, or 'none'.");
    }
    return quote.charAt(0);
  }
}
