package io.serai.modeling.vault.export.sheet;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Comparators;
import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.catalog.vault.Blueprint;
import io.serai.catalog.vault.Mapping;
import io.serai.catalog.vault.Vault;
import io.serai.modeling.vault.propose.Overrides;
import io.serai.modeling.vault.propose.Scope;
import io.serai.modeling.vault.propose.Wish;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/** Writes a vault's model as a workbook, with a row for each column of its sources. */
public final class SheetWriter {
  /** What XML would lose, and what a reader would take for the escape of that. */
  private static final Pattern ESCAPED =
      Pattern.compile("[\\p{Cntrl}\\x{FFFE}\\x{FFFF}]|_(?=x\\p{XDigit}{4}_)");

  private static final List<String> HELP =
      List.of(
          "Edit the sheet Mapping, and make a vault from it:",
          "psql -c \"CREATE VAULT dv FROM shop WITH (mapping = 'stdin')\" < mapping.xlsx",
          "To change a business key, change the roles of its columns. Position gives their order.",
          "To split a satellite, give some attributes another Vault table.",
          "To merge hubs, give their business keys the same Vault table.",
          "To rename something, change Vault table or Vault column. An empty cell means the default.",
          "A new name is folded to lower case, unless it is in double quotes.");

  private final Blueprint blueprint;
  private final Catalog catalog;
  private final List<Map<Heading, Object>> rows = new ArrayList<>();

  private SheetWriter(Blueprint blueprint, Catalog catalog) {
    this.blueprint = blueprint;
    this.catalog = catalog;
  }

  public static byte[] write(Blueprint blueprint, Catalog catalog) {
    SheetWriter writer = new SheetWriter(blueprint, catalog);
    writer.addAll();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (Workbook book = new Workbook(bytes, "Serai", "1.0")) {
      writer.fill(book.newWorksheet("Mapping"));
      explain(book.newWorksheet("Help"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private void addAll() {
    Vault vault = blueprint.vault();
    // What a row for each column cannot say: how tables and columns to come are treated.
    Overrides lasting =
        new Overrides(
            vault.hashing(),
            Overrides.parse(vault.options()).wishes().stream()
                .filter(it -> it.topic() == Wish.Topic.TABLES || it.table().isEmpty())
                .toList());
    Predicate<Relation> isAdmitted = Scope.admitting(catalog, lasting);
    for (String schema : vault.from()) {
      for (Relation table : catalog.requireSchema(schema).relations()) {
        Mapping mapping = vault.mapping(table.id());
        if (mapping != null && mapping.state() != Mapping.State.RETIRED) {
          List<Placement> all = Placement.of(table, mapping, blueprint);
          all.forEach(it -> add(table, it, all));
        } else if (isAdmitted.test(table)) {
          add(table, Role.LEFT_OUT);
        }
      }
    }
    Map<String, String> settings = lasting.options();
    settings.put("hash_convention", Overrides.spelling(vault.hashing().convention()));
    settings.put("hash_algorithm", Overrides.spelling(vault.hashing().algorithm()));
    settings.forEach(
        (name, value) ->
            rows.add(
                Map.of(Heading.ROLE, Role.SETTING, Heading.COLUMN, name, Heading.VALUE, value)));
  }

  private void add(Relation table, Placement placement, List<Placement> all) {
    Map<Heading, Object> row = add(table, placement.role());
    String names = Placement.names(placement.columns());
    row.put(Heading.COLUMN, names);
    if (placement.role() != Role.LINK) {
      Attribute column = placement.columns().get(0);
      row.put(Heading.TYPE, column.type());
    }
    List<Integer> order =
        all.stream()
            .filter(it -> it.table().equals(placement.table()))
            .map(Placement::position)
            .toList();
    if (placement.role() == Role.BUSINESS_KEY
        || !Comparators.isInOrder(order, Comparator.naturalOrder())) {
      row.put(Heading.POSITION, placement.position());
    }
    row.put(Heading.VAULT_TABLE, Spelling.cell(placement.table()));
    row.put(
        Heading.VAULT_COLUMN,
        placement.column().equals(names) ? names : Spelling.cell(placement.column()));
  }

  private Map<Heading, Object> add(Relation table, Role role) {
    Map<Heading, Object> row = new EnumMap<>(Heading.class);
    row.put(Heading.SOURCE, table.schema());
    row.put(Heading.TABLE, table.name());
    row.put(Heading.ROLE, role);
    rows.add(row);
    return row;
  }

  private void fill(Worksheet sheet) {
    List<Heading> headings = List.of(Heading.values());
    for (int column = 0; column < headings.size(); column++) {
      Heading heading = headings.get(column);
      sheet.value(0, column, heading.toString());
      sheet.style(0, column).bold().fillColor("E1F3F0").set();
      sheet.width(column, heading.width());
      for (int row = 1; row <= rows.size(); row++) {
        Object value = rows.get(row - 1).getOrDefault(heading, "");
        if (value instanceof Integer number) {
          sheet.value(row, column, number);
        } else if (!value.toString().isEmpty()) {
          sheet.value(row, column, escaped(value.toString()));
        }
      }
      if (heading != Heading.POSITION) {
        // So that a name such as =total stays text when its cell is edited, too.
        sheet.range(1, column, rows.size(), column).style().format("@").set();
      }
    }
    int role = headings.indexOf(Heading.ROLE);
    sheet
        .range(1, role, rows.size(), role)
        .validateWithListByFormula(
            Arrays.stream(Role.values()).map(Role::toString).collect(joining(",", "\"", "\"")));
    sheet.setAutoFilter(0, 0, rows.size(), headings.size() - 1);
    sheet.freezePane(0, 1);
  }

  private static void explain(Worksheet sheet) {
    int row = 0;
    for (String line : HELP) {
      sheet.value(row++, 0, line);
    }
    for (Role role : Role.values()) {
      sheet.value(++row, 0, role.toString());
      sheet.value(row, 1, role.meaning());
    }
    sheet.width(0, Heading.ROLE.width());
  }

  private static String escaped(String text) {
    return ESCAPED.matcher(text).replaceAll(it -> "_x%04X_".formatted((int) it.group().charAt(0)));
  }
}
