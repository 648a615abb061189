package io.serai.modeling.vault.export.sheet;

import static java.util.stream.Collectors.joining;

import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.source.SheetReader;
import io.serai.core.source.SheetReader.Line;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A row of a mapping sheet as a person has left it, by its headings. */
record SheetRow(String place, Map<Heading, String> cells) {
  private static final int MAX_CELLS = 2_000_000;

  /** A row with fewer of the headings is a title or a note. */
  private static final int LEAST_HEADINGS = 4;

  private static final Pattern POSITION = Pattern.compile("0*([1-9]\\d{0,3})([.,]0*)?");

  /** The rows below a header, on every sheet that has one. */
  static List<SheetRow> read(byte[] file) throws IOException {
    SheetReader reader =
        ServiceLoader.load(SheetReader.class, SheetReader.class.getClassLoader())
            .findFirst()
            .orElseThrow(() -> SeraiException.unsupported("a mapping sheet without serai-routes"));
    Map<String, Map<Heading, Integer>> headers = new HashMap<>();
    List<SheetRow> rows = new ArrayList<>();
    for (Line line : reader.read(file, MAX_CELLS)) {
      Map<Heading, Integer> header = headers.get(line.sheet());
      SheetRow row = header == null ? null : of(line, header);
      if (row == null || row.isHeader()) {
        findHeader(line, headers);
      } else if (row.cells.keySet().stream().anyMatch(it -> !row.text(it).isEmpty())) {
        rows.add(row);
      }
    }
    if (rows.isEmpty()) {
      throw SqlState.INVALID_PARAMETER_VALUE
          .error("the mapping has no " + (headers.isEmpty() ? "header" : "rows"))
          .hint("Start from EXPORT VAULT … AS mapping. " + headings());
    }
    return rows;
  }

  /** Exactly as it is, since a source's names may have spaces around them. */
  String cell(Heading heading) {
    return cells.getOrDefault(heading, "");
  }

  String text(Heading heading) {
    return Spelling.trim(cell(heading));
  }

  Role role() {
    String text = text(Heading.ROLE);
    Role role = Spelling.word(text, Role.values());
    if (role == null) {
      throw error(text.isEmpty() ? "the role is missing" : "there is no role \"" + text + '"')
          .hint(
              Arrays.stream(Role.values())
                  .map(Role::toString)
                  .collect(joining(", ", "The roles are ", ".")));
    }
    return role;
  }

  /** A row without one comes after all that have one. */
  int position() {
    String text = text(Heading.POSITION);
    if (text.isEmpty()) {
      return Integer.MAX_VALUE;
    }
    Matcher number = POSITION.matcher(text);
    if (!number.matches()) {
      throw error("the position \"" + text + "\" is not a whole number from 1 to 9999");
    }
    return Integer.parseInt(number.group(1));
  }

  SeraiException error(String cause) {
    return SqlState.INVALID_PARAMETER_VALUE.error("mapping, " + place + ": " + cause);
  }

  /** An error of the proposal, as this row's. */
  SeraiException error(Problem cause) {
    String message = error(cause.message()).problem().message();
    return new Problem(cause.state(), message, cause.detail(), cause.hint(), 0).toException();
  }

  private boolean isHeader() {
    return Spelling.word(cell(Heading.ROLE), Heading.values()) == Heading.ROLE;
  }

  private static SheetRow of(Line line, Map<Heading, Integer> header) {
    Map<Heading, String> cells = new EnumMap<>(Heading.class);
    header.forEach(
        (heading, at) -> cells.put(heading, at < line.cells().size() ? line.cells().get(at) : ""));
    return new SheetRow(line.place(), cells);
  }

  private static void findHeader(Line line, Map<String, Map<Heading, Integer>> headers) {
    Map<Heading, Integer> header = new EnumMap<>(Heading.class);
    Heading twice = null;
    for (int at = 0; at < line.cells().size(); at++) {
      Heading heading = Spelling.word(line.cells().get(at), Heading.values());
      if (heading != null && header.put(heading, at) != null) {
        twice = heading;
      }
    }
    if (header.size() < LEAST_HEADINGS) {
      return;
    }
    SheetRow row = new SheetRow(line.place(), Map.of());
    if (twice != null) {
      throw row.error("the header has \"" + twice + "\" twice");
    }
    for (Heading heading : Heading.values()) {
      if (heading.isRequired() && !header.containsKey(heading)) {
        throw row.error("the header has no \"" + heading + '"').hint(headings());
      }
    }
    headers.put(line.sheet(), header);
  }

  private static String headings() {
    return Arrays.stream(Heading.values())
        .map(Heading::toString)
        .collect(joining(", ", "The headings are ", "."));
  }
}
