package io.serai.modeling.vault.evolve;

import static java.util.Objects.requireNonNull;

import io.serai.catalog.Attribute;
import io.serai.catalog.IndexNames;
import io.serai.catalog.VaultTable;
import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.table.Edit;
import io.serai.core.table.Layout;
import io.serai.core.table.Selection;
import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.maintenance.timeline.Changeset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A stored table of a vault while it takes the shape of the proposed one. It loses no value. */
final class Reshaping {
  private final VaultTable stored;
  private final String name;
  private final int version;
  private final List<Attribute> columns;

  /** The ids of the columns that no source fills, whose names give way to the others'. */
  private final Set<Integer> former = new HashSet<>();

  private final Map<Integer, Value> fill = new HashMap<>();

  /** By the id of each column whose values are converted. */
  private final Map<Integer, Origin> origins = new HashMap<>();

  /** The id of the stored column that the values come from, and what is done to each. */
  private record Origin(int column, UnaryOperator<Value> conversion) {}

  /** Takes the version of the model that the table is leaving. */
  Reshaping(VaultTable stored, String name, int version) {
    this.stored = stored;
    this.name = name;
    this.version = version;
    this.columns = new ArrayList<>(stored.columns());
  }

  VaultTable stored() {
    return stored;
  }

  String name() {
    return name;
  }

  /** The column that has a number now. */
  Attribute column(int number) {
    return columns.get(number - 1);
  }

  void rename(int number, String newName) {
    columns.set(number - 1, column(number).withName(newName));
  }

  int width() {
    return columns.size();
  }

  void add(Attribute like, @Nullable Value held) {
    int id = freeId();
    columns.add(Attribute.of(id, like.name(), like.type()).withNumber(columns.size() + 1));
    if (held != null) {
      fill.put(id, new Conversion(held.type(), like.type()).apply(held));
    }
  }

  void retire(int number) {
    former.add(column(number).id());
  }

  /** A value that the type does not hold becomes NULL. */
  void convert(int number, Type type) {
    Attribute old = column(number);
    if (Domains.holds(type, old.type()) && Domains.keepsBytes(old.type(), type)) {
      columns.set(number - 1, old.withType(type));
    } else {
      convert(number, type, new Conversion(old.type(), type)::apply);
    }
  }

  void convert(int number, Type type, UnaryOperator<Value> conversion) {
    Attribute old = column(number);
    int id = freeId();
    columns.set(number - 1, Attribute.of(id, old.name(), type).withNumber(number));
    origins.put(id, new Origin(old.id(), conversion));
  }

  /** Converts a column, and keeps its values as they were in another. */
  void convertBeside(int number, Type type) {
    Attribute old = column(number);
    convert(number, type);
    columns.add(old.withNumber(columns.size() + 1));
    former.add(old.id());
  }

  VaultTable result() {
    Set<String> taken =
        columns.stream()
            .filter(it -> !former.contains(it.id()))
            .map(Attribute::name)
            .collect(Collectors.toCollection(HashSet::new));
    List<Attribute> named = new ArrayList<>();
    for (Attribute column : columns) {
      String free = column.name();
      if (former.contains(column.id()) && taken.contains(free)) {
        free = IndexNames.choose(free, "", "v" + version, taken::contains);
      }
      taken.add(free);
      named.add(column.withName(free));
    }
    return stored.withName(stored.schema(), name).withColumns(named);
  }

  /** Freezes the stored table under the id of its copy, and reshapes it. */
  void writeTo(Changeset commit, long copy) {
    commit.apply(new Edit.Freeze(stored.id(), copy, stored.layout().columnIds()));
    Layout layout = result().layout();
    if (origins.isEmpty()) {
      if (!layout.equals(stored.layout())) {
        commit.apply(new Edit.Reshape(stored.id(), layout, fill));
      }
      return;
    }
    commit.apply(new Edit.Truncate(stored.id()));
    commit.apply(new Edit.Reshape(stored.id(), layout, Map.of()));
    requireNonNull(commit.table(copy))
        .scan(
            Selection.of(stored.layout().columnIds()),
            rows -> commit.apply(Edit.append(stored.id(), converted(rows))));
  }

  private Batch converted(Batch rows) {
    List<Integer> ids = stored.layout().columnIds();
    Column[] values = new Column[columns.size()];
    for (int i = 0; i < values.length; i++) {
      Attribute column = columns.get(i);
      Origin origin = origins.get(column.id());
      int from = ids.indexOf(origin == null ? column.id() : origin.column());
      if (origin == null && from >= 0 && rows.column(from).type().equals(column.type())) {
        values[i] = rows.column(from);
        continue;
      }
      values[i] = new Column(column.type(), rows.size());
      Value held = fill.getOrDefault(column.id(), Value.nullOf(column.type()));
      for (int row = 0; row < rows.size(); row++) {
        if (origin != null) {
          origin.conversion().apply(Value.of(rows.column(from), row)).appendTo(values[i]);
        } else if (from >= 0) {
          values[i].append(rows.column(from), row);
        } else {
          held.appendTo(values[i]);
        }
      }
    }
    return new Batch(values, rows.weights(), rows.size());
  }

  /** The greatest id stays in the table or gives way to a greater, so none is used twice. */
  private int freeId() {
    int greatest = columns.stream().mapToInt(Attribute::id).max().orElse(0);
    return Math.max(greatest + 1, VaultTable.FIRST_PAYLOAD);
  }
}
