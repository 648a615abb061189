package io.serai.benchmarks.tpch;

import io.serai.core.source.SourceTable;
import io.trino.tpch.Customer;
import io.trino.tpch.LineItem;
import io.trino.tpch.Nation;
import io.trino.tpch.Order;
import io.trino.tpch.Part;
import io.trino.tpch.PartSupplier;
import io.trino.tpch.Region;
import io.trino.tpch.Supplier;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** The TPC-H tables, in the order in which the stream fills them. */
@SuppressWarnings("ImmutableEnumChecker") // The generator's types are immutable, but do not say so.
enum Table {
  REGION(TpchTable.REGION, Region.class, "r_regionkey"),
  NATION(TpchTable.NATION, Nation.class, "n_nationkey"),
  SUPPLIER(TpchTable.SUPPLIER, Supplier.class, "s_suppkey"),
  CUSTOMER(TpchTable.CUSTOMER, Customer.class, "c_custkey"),
  PART(TpchTable.PART, Part.class, "p_partkey"),
  PARTSUPP(TpchTable.PART_SUPPLIER, PartSupplier.class, "ps_partkey", "ps_suppkey"),
  ORDERS(TpchTable.ORDERS, Order.class, "o_orderkey"),
  LINEITEM(TpchTable.LINE_ITEM, LineItem.class, "l_orderkey", "l_linenumber");

  private final TpchTable<?> generator;
  private final List<Field> fields;
  private final List<String> key;

  <E extends TpchEntity> Table(TpchTable<E> generator, Class<E> rows, String... key) {
    this.generator = generator;
    this.fields = generator.getColumns().stream().map(column -> Field.of(column, rows)).toList();
    this.key = List.of(key);
  }

  String sqlName() {
    return generator.getTableName();
  }

  List<Field> fields() {
    return fields;
  }

  /** The names of the primary key's columns. */
  List<String> key() {
    return key;
  }

  @SuppressWarnings("EnumOrdinal") // The workload lists the tables in this order.
  int position() {
    return ordinal();
  }

  /** With column ids that are their positions, counted from 1. */
  SourceTable describe() {
    List<SourceTable.Attribute> columns = new ArrayList<>();
    List<Integer> keyIds = new ArrayList<>();
    for (Field field : fields) {
      int id = columns.size() + 1;
      columns.add(new SourceTable.Attribute(id, field.name(), field.type(), null));
      if (key.contains(field.name())) {
        keyIds.add(id);
      }
    }
    return new SourceTable(name(), sqlName(), columns, keyIds, null);
  }

  static List<SourceTable> describeAll() {
    return Arrays.stream(values()).map(Table::describe).toList();
  }

  Iterable<? extends TpchEntity> rows(double scale) {
    return generator.createGenerator(scale, 1, 1);
  }

  /** As CREATE TABLE lists them. */
  String columns() {
    return fields.stream()
        .map(field -> field.name() + " " + field.type() + " NOT NULL")
        .collect(Collectors.joining(", "));
  }

  /** Writes a line for each row, with a bar between its values. */
  void write(double scale, Writer out) throws IOException {
    for (TpchEntity row : rows(scale)) {
      // A line ends with one more delimiter.
      String line = row.toLine();
      out.append(line, 0, line.length() - 1).append('\n');
    }
  }
}
