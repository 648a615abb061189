package io.serai.warehouse.table;

import io.serai.catalog.Attribute;
import io.serai.catalog.LocalTable;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.sql.bind.Binder;
import io.serai.sql.syntax.Name;
import io.serai.sql.syntax.Statement;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.schema.NewRelation;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** CREATE TABLE with a list of columns. */
final class CreateTable implements Handler<Statement.CreateTable> {
  private static final String COMMAND = "CREATE TABLE";
  private static final int MAX_COLUMNS = 1600;

  @Override
  public CommandTag run(Statement.CreateTable create, Execution execution) {
    execution.requireWritable(COMMAND);
    NewRelation target = NewRelation.of(create.name(), execution);
    if (target.isFree(create.ifNotExists(), execution)) {
      List<String> names = columnNames(create);
      List<Integer> key = key(create.primaryKey(), names);
      Binder binder = execution.binder();
      List<Attribute> columns = new ArrayList<>();
      for (Statement.ColumnDefinition column : create.columns()) {
        int id = columns.size() + 1;
        columns.add(attribute(id, column, key.contains(id), binder));
      }
      LocalTable table =
          new LocalTable(execution.engine().newId(), target.schema(), target.name(), columns, key);
      execution.transaction().define(catalog -> catalog.withRelation(table));
    }
    return CommandTag.of(COMMAND);
  }

  private static List<String> columnNames(Statement.CreateTable create) {
    if (create.columns().size() > MAX_COLUMNS) {
      throw SqlState.TOO_MANY_COLUMNS.error("tables can have at most " + MAX_COLUMNS + " columns");
    }
    Set<String> names = new LinkedHashSet<>();
    for (Statement.ColumnDefinition column : create.columns()) {
      if (!names.add(column.name().text())) {
        throw SqlState.DUPLICATE_COLUMN.error(
            "column \"" + column.name() + "\" specified more than once");
      }
    }
    return List.copyOf(names);
  }

  private static List<Integer> key(Statement.@Nullable PrimaryKey declared, List<String> names) {
    List<Integer> key = new ArrayList<>();
    if (declared == null) {
      return key;
    }
    for (Name column : declared.columns()) {
      int id = names.indexOf(column.text()) + 1;
      if (id == 0) {
        throw SqlState.UNDEFINED_COLUMN
            .error("column \"" + column + "\" named in key does not exist")
            .at(declared.position());
      }
      if (key.contains(id)) {
        throw SqlState.DUPLICATE_COLUMN
            .error("column \"" + column + "\" appears twice in primary key constraint")
            .at(declared.position());
      }
      key.add(id);
    }
    return key;
  }

  private static Attribute attribute(
      int id, Statement.ColumnDefinition column, boolean inKey, Binder binder) {
    Type type = binder.type(column.type());
    if (inKey && !type.hasOrder()) {
      throw SqlState.UNDEFINED_OBJECT
          .error("data type json has no default operator class for access method \"btree\"")
          .hint("Use jsonb for a column of a primary key.");
    }
    String defaultSql =
        column.defaultValue() == null
            ? null
            : binder.columnDefault(column.name(), type, column.defaultValue());
    return new Attribute(
        id, column.name().text(), type, inKey || column.notNull(), defaultSql, null);
  }
}
