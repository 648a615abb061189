package io.serai.modeling.vault.export.sheet;

import com.google.common.base.Utf8;
import io.serai.catalog.Attribute;
import io.serai.catalog.Relation;
import io.serai.modeling.vault.propose.Wish;
import io.serai.modeling.vault.propose.Wish.Topic;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sets what a sheet says of one table against a proposal, and asks for what differs. */
final class Comparison {
  private static final int NAME_BYTES = 63;
  private static final Pattern SPREADSHEET_ERROR =
      Pattern.compile("(hub_|link_)?#(n/a|[a-z/0]+[!?])");

  private final TableRows rows;
  private final Relation table;
  private final Map<Attribute, Placement> columns = new LinkedHashMap<>();
  private final List<Placement> links = new ArrayList<>();

  /** A wish, and the row that is to blame if it cannot be met. */
  record Edit(Wish wish, SheetRow row) {}

  Comparison(TableRows rows, List<Placement> proposed) {
    this.rows = rows;
    this.table = rows.table();
    for (Placement placement : proposed) {
      if (placement.role() == Role.LINK) {
        links.add(placement);
      } else {
        columns.put(placement.columns().get(0), placement);
      }
    }
  }

  Stream<Edit> businessKey() {
    List<Attribute> key = rows.with(Role.BUSINESS_KEY);
    Map<Integer, SheetRow> positions = new HashMap<>();
    for (Attribute column : key) {
      SheetRow row = rows.row(column);
      SheetRow other = positions.put(row.position(), row);
      if (other != null && !row.text(Heading.POSITION).isEmpty()) {
        throw row.error("the position in the business key is that of " + other.place());
      }
    }
    return key.isEmpty() || key.equals(proposed(Role.BUSINESS_KEY, null))
        ? Stream.of()
        : Stream.of(edit(Topic.BUSINESS_KEYS, key, "", rows.row(key.get(0))));
  }

  Stream<Edit> leftOut() {
    return rows.with(Role.LEFT_OUT).stream()
        .filter(it -> columns.containsKey(it) && placed(it).role() != Role.LEFT_OUT)
        .map(it -> edit(Topic.EXCLUDE_COLUMNS, List.of(it), "", rows.row(it)));
  }

  /** The name of the hub or of the many-to-many link, as the sheet or else the proposal has it. */
  String target() {
    SheetRow row = targetRow();
    String proposed = proposedTarget();
    return row == null || Spelling.asksFor(whole(row), proposed) ? proposed : name(row, whole(row));
  }

  /** A hub is shared only by the tables that all ask for it. */
  Stream<Edit> target(boolean isShared) {
    SheetRow row = Objects.requireNonNullElse(targetRow(), rows.first());
    if (!proposed(Role.BUSINESS_KEY, null).isEmpty()) {
      return isShared || !target().equals(proposedTarget())
          ? Stream.of(edit(Topic.HUBS, List.of(), target(), row))
          : Stream.of();
    }
    return proposed(Role.LINK_KEY, null).isEmpty() || target().equals(proposedTarget())
        ? Stream.of()
        : Stream.of(edit(Topic.LINK_NAMES, List.of(), target(), row));
  }

  boolean isHub() {
    return !proposed(Role.BUSINESS_KEY, null).isEmpty();
  }

  Stream<Edit> satellites() {
    Map<String, List<Attribute>> wanted = new LinkedHashMap<>();
    for (Attribute column : rows.with(Role.ATTRIBUTE)) {
      SheetRow row = rows.row(column);
      if (hasRole(column) && namesTable(row)) {
        String cell = row.text(Heading.VAULT_TABLE);
        String proposed = placed(column).table();
        String name = Spelling.asksFor(cell, proposed) ? proposed : name(row, cell);
        wanted.computeIfAbsent(name, first -> new ArrayList<>()).add(column);
      }
    }
    return wanted.entrySet().stream()
        .filter(it -> !isInOrder(it.getValue(), proposed(Role.ATTRIBUTE, it.getKey())))
        .map(
            it ->
                edit(Topic.SATELLITES, it.getValue(), it.getKey(), rows.row(it.getValue().get(0))));
  }

  Stream<Edit> linkNames() {
    List<Edit> edits = new ArrayList<>();
    for (SheetRow row : rows.links()) {
      List<Placement> same = linksOf(row);
      if (!same.isEmpty()
          && namesTable(row)
          && same.stream().noneMatch(it -> Spelling.asksFor(whole(row), it.table()))) {
        edits.add(edit(Topic.LINK_NAMES, same.get(0).columns(), name(row, whole(row)), row));
      }
    }
    return edits.stream();
  }

  /** A cell that has the source column's own name asks for nothing. */
  Stream<Edit> columnNames() {
    List<Edit> edits = new ArrayList<>();
    for (Attribute column : rows.where(row -> row.role() != Role.LEFT_OUT)) {
      SheetRow row = rows.row(column);
      String cell = row.cell(Heading.VAULT_COLUMN);
      if (hasRole(column)
          && !row.text(Heading.VAULT_COLUMN).isEmpty()
          && !cell.equals(column.name())
          && !Spelling.asksFor(cell, column.name())
          && !Spelling.asksFor(cell, placed(column).column())) {
        edits.add(edit(Topic.COLUMN_NAMES, List.of(column), name(row, cell), row));
      }
    }
    return edits.stream();
  }

  /** Refuses a sheet that lacks a column, or says what no wish can bring about. */
  void requireAgreement() {
    for (Attribute column : columns.keySet()) {
      if (!rows.has(column)) {
        throw rows.first()
            .error(
                "table \"%s\" has no row for its column \"%s\""
                    .formatted(table.qualifiedName(), column.name()))
            .hint("Add one, with the role \"left out\" if the vault is not to keep it.");
      }
    }
    for (Attribute column : rows.where(row -> row.role() != Role.LEFT_OUT)) {
      SheetRow row = rows.row(column);
      if (!hasRole(column) && (columns.containsKey(column) || table.isStarred(column))) {
        String role = columns.containsKey(column) ? placed(column).role().toString() : "generated";
        throw row.error(
                "column \"%s\" cannot have the role \"%s\", as it is: %s"
                    .formatted(column.name(), row.role(), role))
            .hint("A table needs a business key, unless it is many-to-many or part of a record.");
      }
    }
    for (SheetRow row : rows.links()) {
      if (linksOf(row).isEmpty() && !isForeignKey(row)) {
        throw row.error(
                "table \"%s\" has no foreign key (%s)"
                    .formatted(table.qualifiedName(), row.text(Heading.COLUMN)))
            .hint("Links come from the source's foreign keys.");
      }
    }
  }

  /** The names that the proposal does not have. A satellite's may be only its ending. */
  Stream<Edit> unmet() {
    return Stream.of(
            target(false),
            satellites().filter(it -> it.wish().name().matches("(?s)l?sat_.+")),
            linkNames(),
            columnNames())
        .flatMap(edits -> edits);
  }

  private @Nullable SheetRow targetRow() {
    SheetRow named = null;
    for (Attribute column : rows.with(isHub() ? Role.BUSINESS_KEY : Role.LINK_KEY)) {
      SheetRow row = rows.row(column);
      if (namesTable(row) && hasRole(column)) {
        if (named != null && !Spelling.isAlike(whole(named), whole(row))) {
          throw row.error("the rest of this key goes to another table, in " + named.place());
        }
        named = row;
      }
    }
    return named;
  }

  private String proposedTarget() {
    return columns.values().stream()
        .filter(it -> it.role() != Role.ATTRIBUTE && it.role() != Role.LEFT_OUT)
        .map(Placement::table)
        .findFirst()
        .orElse("");
  }

  /** A name of another kind of table is left over from the role that the row had before. */
  private boolean namesTable(SheetRow row) {
    String name = Spelling.newName(row.cell(Heading.VAULT_TABLE));
    String others =
        switch (row.role()) {
          case ATTRIBUTE -> proposed(Role.LINK_KEY, null).isEmpty() ? "hub|link|lsat" : "hub|link";
          case BUSINESS_KEY -> "link|l?sat";
          default -> "hub|l?sat";
        };
    return !name.isEmpty() && !name.matches("(?s)(" + others + ")_.*");
  }

  /** The cell of a hub or a link, with the prefix that a person may leave off. */
  private static String whole(SheetRow row) {
    String prefix = row.role() == Role.BUSINESS_KEY ? "hub_" : "link_";
    String cell = row.text(Heading.VAULT_TABLE);
    String name = Spelling.newName(cell);
    return name.startsWith(prefix) ? cell : Spelling.cell(prefix + name);
  }

  private static String name(SheetRow row, String cell) {
    String name = Spelling.newName(cell);
    if (SPREADSHEET_ERROR.matcher(name).matches()) {
      throw row.error("a name is the spreadsheet's error " + Spelling.trim(cell));
    }
    if (Utf8.encodedLength(name) > NAME_BYTES || name.indexOf(0) >= 0) {
      throw row.error("a name has at most " + NAME_BYTES + " bytes, and no zero byte");
    }
    return name;
  }

  private List<Placement> linksOf(SheetRow row) {
    return Spelling.matches(row.cell(Heading.COLUMN), links, it -> Placement.names(it.columns()));
  }

  /** One has no link if the sheet leaves out its parent or one of its columns. */
  private boolean isForeignKey(SheetRow row) {
    return table.foreignKeys().stream()
        .map(key -> table.columns().stream().filter(it -> key.columns().contains(it.number())))
        .anyMatch(it -> Spelling.isAlike(Placement.names(it.toList()), row.cell(Heading.COLUMN)));
  }

  private static boolean isInOrder(List<Attribute> wanted, List<Attribute> proposed) {
    Set<Attribute> among = Set.copyOf(wanted);
    return proposed.stream().filter(among::contains).toList().equals(wanted);
  }

  private List<Attribute> proposed(Role role, @Nullable String vaultTable) {
    return columns.values().stream()
        .filter(it -> it.role() == role && (vaultTable == null || it.table().equals(vaultTable)))
        .sorted(Comparator.comparingInt(Placement::position))
        .map(it -> it.columns().get(0))
        .toList();
  }

  private boolean hasRole(Attribute column) {
    return columns.containsKey(column) && placed(column).role() == rows.row(column).role();
  }

  private Placement placed(Attribute column) {
    return Objects.requireNonNull(columns.get(column));
  }

  private Edit edit(Topic topic, List<Attribute> of, String name, SheetRow row) {
    List<String> names = of.stream().map(Attribute::name).toList();
    return new Edit(new Wish(topic, table.schema(), table.name(), names, name), row);
  }
}
